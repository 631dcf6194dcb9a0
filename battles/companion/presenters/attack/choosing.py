"""Which attack a selection of both sides' units most likely means, and which others it could."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from battles.companion.presenters.attack.melee import melee_panel
from battles.companion.presenters.attack.panel import Panel
from battles.companion.presenters.attack.volley import volley_panel
from battles.companion.presenters.selection import Selection
from battles.companion.rules.combat import engagements, forecast, troops
from battles.companion.rules.state import enemy


@dataclass(frozen=True)
class Aim:
    kinds: dict[str, str]
    kind: str
    panel: Panel


def aim_of(selection: Selection, actor: int, names: Sequence[str]) -> Aim:
    board, options, kinds = selection.board, selection.options, _kinds(selection)
    kind = asked if (asked := options.get("kind", "")) in kinds else _likely(selection, kinds)
    if kind == "melee":
        return Aim(kinds, kind, melee_panel(board, actor, selection.units, options, names))
    side = board.active if kind == "volley" else enemy(board.active)
    shooter, target = selection.on(side)[0], selection.on(enemy(side))[0]
    return Aim(kinds, kind, volley_panel(board, actor, shooter, target, options, closing=kind == "closing"))


def _kinds(selection: Selection) -> dict[str, str]:
    board, kinds = selection.board, {}
    if len(selection.units) == 2:
        (mover,), (other,) = selection.on(board.active), selection.on(enemy(board.active))
        engaged = engagements.engaged(board)
        if forecast.can_shoot(mover) and mover.id not in engaged:
            kinds["volley"] = _("Shoot")
        has_guns = forecast.can_shoot(other) and troops.standing(other).weapon != "bow"
        if has_guns and not {mover.id, other.id} & engaged:
            kinds["closing"] = _("Closing fire")
    return kinds | {"melee": _("Melee")}


def _likely(selection: Selection, kinds: dict[str, str]) -> str:
    """Whoever was tapped first shoots if it can, unless it has, or its target is in a melee."""
    board, first, second = selection.board, *selection.units[:2]
    kind = "volley" if selection.side == board.active else "closing"
    is_free = first.id not in board.shot and second.id not in engagements.engaged(board)
    return kind if kind in kinds and is_free else "melee"

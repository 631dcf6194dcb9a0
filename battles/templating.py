"""Functions and filters for this app's templates."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from markupsafe import Markup

from battles.companion import starting
from battles.companion.presenters.armies import Row
from battles.companion.rematch import allows_rematch
from core.engine.game import digest
from core.engine.log import Line
from core.engine.models import Game
from core.engine.rematches import rematch_of
from core.engine.running import view_of
from core.ui.jinja import render_part, template_filter, template_global
from pregame.records import CAMPAIGN_WORD
from pregame.rules.game import PREGAME
from pregame.rules.terms import Occasion


@template_global
@lru_cache(maxsize=2048)
def unit_row(row: Row) -> str:
    """A tap changes one unit's row at most, so each is drawn once and remembered."""
    drawn = render_part("battles/parts/unit.html", {"row": row, "unit": row.unit, "version": digest(row)})
    return Markup("\n".join(filter(None, map(str.strip, drawn.split("\n")))))


@template_global
def confirm_first(
    form: str,
    id: int | str,
    label: str,
    yes: str,
    other: int | None = None,
    field: str = "tap",
    *,
    caller: Callable[[], str],
) -> str:
    """A final tap, behind a first that only asks. `form` names a tap, or is empty inside a move's form."""
    value = id if other is None else f"{id} {other}"
    parts = {"form": form, "field": field, "value": value, "label": label, "yes": yes, "warning": caller()}
    return render_part("battles/parts/confirmed.html", parts | {"id": digest(form, value, label)})


@template_filter
def last_event(log: list[Line]) -> list[Line]:
    """Of a log that runs newest first: the last line, after the roll or misreading that led to it."""
    # A lapse has a notice of its own.
    log = [line for line in log[:4] if line.kind != "report-lapsed"]
    kinds = [line.kind for line in log[:3]]
    if kinds == ["released", "order", "misread"]:
        return log[2::-1]
    earned = len(log) > 1 and kinds[0] in ("claim", "honour") and log[1].dice
    misread = kinds[:2] in (["order", "misread"], ["order-kept", "misread"])
    return log[1::-1] if earned or misread else log[:1]


template_global(starting.sequel_to)


@template_global
def may_rematch(game: Game) -> bool:
    return allows_rematch(game)


template_global(rematch_of)


@dataclass(frozen=True)
class Before:
    game: Game
    occasion: Occasion | None

    @cached_property
    def campaign_word(self) -> str:
        latest = self.game.log.filter(kind=CAMPAIGN_WORD).last()
        return latest.text if latest else ""


@template_global
def pregame_before(battle: Game) -> Before | None:
    pregame = Game.objects.filter(sequel__battle=battle).first()
    return Before(pregame, view_of(PREGAME, pregame, None).board.terms.occasion) if pregame else None

"""A unit's line in its army. A tap draws up to 60 of them, so what they share is worked out once."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from markupsafe import Markup

from battles.companion.rules.combat import engagements
from battles.companion.rules.state import Board, Command, Unit
from core.engine.game import digest

MOST_PIPS = 5


class UnitLine(NamedTuple):
    unit: Unit
    classes: str
    state: str  # What is wrong with it.
    note: str  # What it is doing.
    label: str  # Of its casualty mark.


def lines_by_command(board: Board) -> dict[int, list[UnitLine]]:
    words = {
        "destroyed": _("Destroyed"),
        "absent": _("Off the table"),
        "shaken": _("Shaken"),
        "disordered": _("Disordered"),
        "death-bound": _("Death-bound"),
    }
    in_melee, has_shot, silenced = _("In melee"), _("Has shot"), _("Out of action")
    label = _("%(unit)s: %(casualties)s of %(stamina)s. Add a casualty")
    engaged = engagements.engaged(board)
    lines = defaultdict(list)
    for unit in board.units:
        marks, note = _marks(unit), ""
        if not (unit.destroyed or unit.absent):
            doing = (
                (unit.id in engaged, in_melee),
                (unit.out_of_action, silenced),
                (unit.id in board.shot, has_shot),
            )
            note = next((text for applies, text in doing if applies), "")
        lines[unit.command].append(
            UnitLine(
                unit,
                " ".join(["troop", *marks]),
                " ".join([words[mark] for mark in marks]),
                note,
                label % {"unit": unit.name, "casualties": unit.casualties, "stamina": unit.stamina},
            )
        )
    return lines


def clan_stamp(command: Command, lines: list[UnitLine], *reader: object) -> str:
    """Changes with anything that a clan's lines show, but for the selection."""
    shown = [(line.unit.id, line.classes, line.note, line.label) for line in lines]
    return digest(command, shown, *reader)[:10]


def _marks(unit: Unit) -> list[str]:
    if unit.destroyed or unit.absent:
        return ["destroyed" if unit.destroyed else "absent"]
    marks = (
        ("shaken", unit.shaken),
        ("disordered", unit.disordered),
        ("death-bound", unit.death_bound != "no"),
    )
    return [mark for mark, on in marks if on]


@lru_cache(maxsize=256)
def pips(casualties: int, stamina: int) -> Markup:
    """A dot for each point of stamina, filled for a casualty. Too many to count are given as a figure."""
    if stamina > MOST_PIPS:
        return Markup('<span class="of">/{}</span>').format(stamina)
    dots = [Markup('<i class="on"></i>' if pip < casualties else "<i></i>") for pip in range(stamina)]
    return Markup('<span class="pips">{}</span>').format(Markup().join(dots))

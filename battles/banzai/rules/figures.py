"""The figures that the weaker side removes (R81)."""

from collections.abc import Sequence

from battles.banzai.rules import tables
from battles.banzai.rules.clash import NAMES, SIDES, Clash
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.troops import Unit


def remove(clash: Clash, units: Sequence[Unit], context: TableContext) -> tuple[int, ...]:
    """Returns the number of figures that each unit loses."""
    side = min(SIDES, key=clash.lead)
    owed, own = -clash.lead(side), [number for number, unit in enumerate(units) if unit.side == side]
    if not owed or not own:
        context.log("banzai.figures.none")
        return (0,) * len(units)
    context.log("banzai.figures.owed", army=NAMES[side], count=owed)
    due = min(owed, len(own) * (clash.figures - 1))
    each, remainder = divmod(due, len(own))
    if each:
        context.log("banzai.figures.each", count=each)
    if due < owed:
        context.log("banzai.figures.capped", due=due)
    hit = _uneven({number: units[number] for number in own}, remainder, context)
    return tuple((each + (number in hit)) * (number in own) for number in range(len(units)))


def _uneven(units: dict[int, Unit], owed: int, context: TableContext) -> set[int]:
    hit: set[int] = set()
    while len(hit) < owed:
        type = context.pick_until(tables.CHECKED_FOR_LOSS, bool)
        checked = [number for number, unit in units.items() if unit.type == type and number not in hit]
        before = len(hit)
        for number in checked:
            if len(hit) < owed and context.face() % 2:
                hit.add(number)
        code = "banzai.figures.lost" if checked else "banzai.figures.no-unit"
        context.log(code, type=tables.term(type), count=len(hit) - before)
    return hit

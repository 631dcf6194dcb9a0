"""The figures that the weaker side removes (R81)."""

from collections.abc import Sequence

from battles.banzai.rules import tables
from battles.banzai.rules.clash import NAMES, SIDES, Clash
from battles.banzai.rules.rolling import Roller, counted
from battles.banzai.rules.troops import Unit


def remove(clash: Clash, units: Sequence[Unit], roller: Roller) -> tuple[int, ...]:
    """How many each unit loses."""
    side = min(SIDES, key=clash.lead)
    owed, own = -clash.lead(side), [number for number, unit in enumerate(units) if unit.side == side]
    if not owed or not own:
        roller.note("No figure is removed.")
        return (0,) * len(units)
    roller.note(f"{NAMES[side]} has {counted(owed, 'counter')} fewer, and removes as many figures.")
    due = min(owed, len(own) * (clash.figures - 1))
    each, remainder = divmod(due, len(own))
    if each:
        roller.note(f"Every one of its units loses {counted(each, 'figure')}.")
    if due < owed:
        roller.note(f"Each unit keeps its last figure, so only {due} can go.")
    hit = _uneven({number: units[number] for number in own}, remainder, roller)
    return tuple((each + (number in hit)) * (number in own) for number in range(len(units)))


def _uneven(units: dict[int, Unit], owed: int, roller: Roller) -> set[int]:
    hit: set[int] = set()
    while len(hit) < owed:
        type = roller.pick_until(tables.CHECKED_FOR_LOSS, bool)
        checked = [number for number, unit in units.items() if unit.type == type and number not in hit]
        before = len(hit)
        for number in checked:
            if len(hit) < owed and roller.roll() % 2:
                hit.add(number)
        result = f"{counted(len(hit) - before, 'figure')} lost" if checked else "no unit to check"
        roller.note(f"{type.capitalize()}: {result}.")
    return hit

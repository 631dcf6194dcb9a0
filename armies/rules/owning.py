"""A list beside the figures that its player owns."""

from collections import Counter
from collections.abc import Mapping

from armies.rules.army import Army, Clan, General, Unit
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.quotas import guards_for


def counts_of(force: Army | Clan | General) -> Counter[str]:
    counts = Counter[str]()
    for unit in force.units:
        counts[unit.type] += unit.count
    return counts


def lacking(army: Army, catalogue: Catalogue, owned: Mapping[str, int]) -> list[tuple[int, UnitType]]:
    """Returns how many more of each type it takes to field the list."""
    short = counts_of(army) - Counter(owned)
    return [(short[entry.id], entry) for entry in catalogue.units if entry.id in short]


def owned_guard(army: Army, catalogue: Catalogue, owned: Mapping[str, int]) -> tuple[Unit, UnitType] | None:
    """Returns the list's hatamoto and another kind to stand in, if the player owns only the other.

    A new list begins with one kind, which its player never chose.
    """
    lines = [unit for unit in army.units if catalogue.unit[unit.type].troops == "hatamoto"]
    if len(lines) != 1 or owned.get(lines[0].type):
        return None
    return next(((lines[0], entry) for entry in guards_for(army, catalogue) if owned.get(entry.id)), None)

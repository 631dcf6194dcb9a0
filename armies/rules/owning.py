"""A list beside the figures that its player owns."""

from collections import Counter
from collections.abc import Mapping

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue, UnitType


def counts_of(army: Army) -> Counter[str]:
    counts = Counter[str]()
    for unit in army.units:
        counts[unit.type] += unit.count
    return counts


def lacking(army: Army, catalogue: Catalogue, owned: Mapping[str, int]) -> list[tuple[int, UnitType]]:
    """How many more of each type it takes to field the list."""
    short = counts_of(army) - Counter(owned)
    return [(short[entry.id], entry) for entry in catalogue.units if entry.id in short]


def owned_guard(army: Army, catalogue: Catalogue, owned: Mapping[str, int]) -> tuple[Unit, UnitType] | None:
    """The list's hatamoto and another kind to stand in, if the player owns only the other.

    A new list begins with one kind, which its player never chose.
    """
    guards = [entry for entry in catalogue.units if entry.troops == "hatamoto"]
    lines = [unit for unit in army.units if catalogue.unit[unit.type] in guards]
    if len(lines) != 1 or owned.get(lines[0].type) or not catalogue.faction[army.faction].daimyo:
        return None
    return next(((lines[0], entry) for entry in guards if owned.get(entry.id)), None)

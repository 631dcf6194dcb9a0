"""A list cut down to the figures that its player owns."""

from collections import Counter
from dataclasses import dataclass, replace

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.edits import change_type
from armies.rules.quotas import guards_for, quotas_of
from armies.rules.stock import Stock


@dataclass(frozen=True)
class Cut:
    army: Army
    # How many units of each type go.
    dropped: tuple[tuple[int, UnitType], ...]
    # How many clans go with their last unit.
    clans: int
    # The owned kind of hatamoto that takes the place of the list's.
    guard: UnitType | None = None


def cut_to(army: Army, catalogue: Catalogue, owned: Stock) -> Cut | None:
    """Returns None if nothing would change.

    Hatamoto are changed for a kind that is owned, and otherwise stay, since a daimyo must have them.
    """
    guards = [unit for unit in army.units if catalogue.unit[unit.type].troops == "hatamoto"]
    cuts = [_cut(army, catalogue, owned)]
    if len(guards) == 1 and not owned.more(guards[0].type, {}):
        cuts = [
            replace(_cut(change_type(army, guards[0].id, entry.id, catalogue), catalogue, owned), guard=entry)
            for entry in guards_for(army, catalogue)
            if owned.more(entry.id, {})
        ] or cuts
    best = max(cuts, key=lambda cut: cut.army.unit_count)
    return None if best.army == army else best


def _cut(army: Army, catalogue: Catalogue, owned: Stock) -> Cut:
    """Figures go to the hatamoto, then to the faction's minimums, and then down the list."""
    kept, fielded = Counter[int](), Counter[str]()

    def keep(unit: Unit, most: int) -> None:
        count = max(0, min(most, unit.count - kept[unit.id], owned.more(unit.type, fielded)))
        kept[unit.id] += count
        fielded[unit.type] += count

    for unit in army.units:
        if catalogue.unit[unit.type].troops == "hatamoto":
            keep(unit, unit.count)
            kept[unit.id] = max(kept[unit.id], unit.count * (catalogue.faction[army.faction].daimyo))
    for quota in quotas_of(army, catalogue):
        for unit in army.units:
            if unit.type in quota.types:
                keep(unit, quota.short(fielded))
    gone = Counter[str]()
    for unit in army.units:
        keep(unit, unit.count)
        gone[unit.type] += unit.count - kept[unit.id]

    def lines(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(replace(unit, count=kept[unit.id]) for unit in units if kept[unit.id])

    cut = [replace(clan, units=lines(clan.units)) for clan in army.clans]
    clans = [after for before, after in zip(army.clans, cut, strict=True) if after.units or not before.units]
    clans = clans or cut[:1]
    return Cut(
        replace(army, general=replace(army.general, units=lines(army.general.units)), clans=tuple(clans)),
        tuple((count, catalogue.unit[type]) for type, count in gone.items() if count),
        len(army.clans) - len(clans),
    )

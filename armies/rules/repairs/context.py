"""A list under repair, and the steps that repairs are made of."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from armies.rules import edits
from armies.rules.army import Army, Clan, Unit
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.owning import counts_of
from armies.rules.points import points_each
from armies.rules.quotas import Quota, guards_for, most_of, quotas_of
from core.text.messages import Message

# More buttons than this, of one kind, are more to read than they save.
MOST_ALIKE = 3


@dataclass(frozen=True)
class Repair:
    label: Message
    # Called only for the repair that is taken, so that offering many costs little.
    make: Callable[[], Army]


@dataclass(frozen=True)
class RepairContext:
    army: Army
    catalogue: Catalogue
    new_id: int

    @cached_property
    def unit(self) -> dict[int, Unit]:
        return {unit.id: unit for unit in self.army.units}

    @cached_property
    def clan_of(self) -> dict[int, Clan]:
        return {unit.id: clan for clan in self.army.clans for unit in clan.units}

    @cached_property
    def held(self) -> Counter[str]:
        return counts_of(self.army)

    @cached_property
    def quotas(self) -> list[Quota]:
        return quotas_of(self.army, self.catalogue)

    @cached_property
    def guards(self) -> list[UnitType]:
        return guards_for(self.army, self.catalogue)

    @cached_property
    def _most(self) -> dict[str, int | None]:
        faction = self.catalogue.faction[self.army.faction]
        return {entry.id: most_of(entry, faction, self.catalogue) for entry in self.catalogue.units}

    @cached_property
    def barred(self) -> dict[str, list[int]]:
        """For each option, the units that have it and may not."""
        units, faction = self.army.units, self.army.faction
        return {
            id: [unit.id for unit in units if id in unit.options and not option.open_to(unit.type, faction)]
            for id, option in self.catalogue.option.items()
        }

    def has_room(self, type: str, count: int) -> bool:
        return (most := self._most[type]) is None or self.held[type] + count <= most

    def addable(self, count: int) -> list[UnitType]:
        """Returns the types of which a clan of this army may take `count` more."""
        units = self.catalogue.units
        return [entry for entry in units if entry.troops != "hatamoto" and self.has_room(entry.id, count)]

    @cached_property
    def default_unit(self) -> UnitType | None:
        """The unit to fill a gap with: one that the army is short of, or else plain spears."""
        short = {type for quota in self.quotas if quota.short(self.held) > 0 for type in quota.types}
        return min(
            self.addable(1),
            key=lambda entry: (entry.id not in short, entry.troops != "ashigaru", bool(entry.shoot)),
            default=None,
        )

    def entry(self, unit: Unit) -> UnitType:
        return self.catalogue.unit[unit.type]

    def stand_in(self, entry: UnitType, count: int) -> UnitType | None:
        """Returns the unit most like this one that the army may have instead."""
        return min(
            (other for other in self.addable(count) if other.id != entry.id),
            key=lambda other: (
                other.type != entry.type,
                self._most[other.id] is not None,
                bool(other.shoot) != bool(entry.shoot),
                other.weapons[:1] != entry.weapons[:1],
                abs(other.melee - entry.melee),
                abs(other.points - entry.points),
            ),
            default=None,
        )

    def addition(self, entry: UnitType, command: int) -> Repair:
        points = points_each(Unit(0, entry.id), self.army, self.catalogue)
        label = Message("army.repair.add", unit=entry.name, points=points)
        return Repair(label, partial(self.with_units, entry.id, 1, command))

    def without(self, cuts: Mapping[int, int]) -> Army:
        """Takes so many units off each line. A clan that this empties goes too, if another is left."""

        def kept(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
            fewer = (replace(unit, count=unit.count - cuts.get(unit.id, 0)) for unit in units)
            return tuple(unit for unit in fewer if unit.count > 0)

        army = self.army
        clans = [(clan, replace(clan, units=kept(clan.units))) for clan in army.clans]
        staying = [after for before, after in clans if after.units or not before.units]
        return replace(
            army,
            general=replace(army.general, units=kept(army.general.units)),
            clans=tuple(staying or [after for _, after in clans[:1]]),
        )

    def removal(self, label: Message, cuts: Mapping[int, int]) -> Repair:
        touched = {clan.id: clan for id in cuts if (clan := self.clan_of.get(id))}.values()
        emptied = sum(all(cuts.get(unit.id, 0) >= unit.count for unit in clan.units) for clan in touched)
        gone = min(emptied, len(self.army.clans) - 1)
        if gone > 0:
            label = Message("army.repair.emptying", repair=label, count=gone)
        return Repair(label, lambda: self.without(cuts))

    def with_units(self, type: str, count: int, clan_id: int | None) -> Army:
        """Adds units to a clan, or to a new clan if `clan_id` is None."""
        army = self.army
        if clan_id is None:
            clan_id = self.new_id + 1
            army = edits.add_clan(army, clan_id, self.catalogue)
        return edits.add_unit(army, clan_id, type, self.new_id, self.catalogue, count)

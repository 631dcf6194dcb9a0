"""A list laid out for editing: each command, unit and choice, with the broken rules beside it.

Each class holds only what it depends on, and works out the rest when it is drawn. Two that are equal are
drawn alike, which is how the builder finds what an edit has changed.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from armies import values
from armies.rules import points
from armies.rules.army import GENERAL, Army, Clan, General, Unit, command_labels, highest_id
from armies.rules.catalogue import Catalogue, Faction, Option
from armies.rules.perks import perks_of
from armies.rules.phrases import Label
from armies.rules.profiles import Profile, is_compulsory, profile_of
from armies.rules.quotas import quotas_of
from armies.rules.repairs import RepairContext, repair_key, repairs_for
from armies.rules.restrictions import Violation, judge

# Without these, each row of a huge list would grow with the list.
MOST_ROWS_FLAGGED = 10
MOST_DESTINATIONS = 12

Destinations = tuple[tuple[int, Label], ...]


@dataclass(frozen=True, eq=False)
class Fault:
    """A broken rule, with its repairs."""

    violation: Violation
    context: RepairContext

    @cached_property
    def repairs(self) -> list[tuple[str, Label]]:
        offered = repairs_for(self.context, self.violation)
        return [(repair_key(self.violation, repair), repair.label) for repair in offered]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Fault) and self.violation == other.violation and self.repairs == other.repairs
        )


@dataclass(frozen=True)
class Pricing:
    """What prices and profiles depend on. Its army has only a faction and house rules."""

    army: Army
    catalogue: Catalogue

    @property
    def faction(self) -> Faction:
        return self.catalogue.faction[self.army.faction]

    def is_hatamoto(self, type: str) -> bool:
        return self.catalogue.unit[type].troops == "hatamoto"

    def profile(self, unit: Unit) -> Profile:
        return profile_of(unit, self.army, self.catalogue)

    def points_each(self, unit: Unit) -> int:
        return points.points_each(unit, self.army, self.catalogue)


@dataclass(frozen=True)
class Heading:
    """The top of the builder. Its army has only a name, a faction, a house and a limit."""

    army: Army
    catalogue: Catalogue
    faults: tuple[Fault, ...]

    @property
    def faction(self) -> Faction:
        return self.catalogue.faction[self.army.faction]

    @property
    def perks(self) -> Label:
        return perks_of(self.faction, self.catalogue)

    @property
    def fields(self) -> dict[str, values.Value]:
        return values.list_values(self.army, self.catalogue)


class Tick(NamedTuple):
    option: Option
    taken: bool
    fixed: bool
    allowed: bool


@dataclass(frozen=True)
class Row:
    unit: Unit
    pricing: Pricing
    faults: tuple[Fault, ...]
    first: bool
    last: bool
    destinations: Destinations

    @property
    def unique(self) -> bool:
        return self.pricing.is_hatamoto(self.unit.type) and self.unit.count == 1

    @property
    def name(self) -> values.Value:
        return values.unit_value(self.unit)

    @cached_property
    def ticks(self) -> list[Tick]:
        """The options open to the unit, and any barred one that it has, so that it can be dropped."""
        unit, army, ticks = self.unit, self.pricing.army, []
        for option in self.pricing.catalogue.options:
            allowed, fixed = option.open_to(unit.type, army.faction), is_compulsory(option, unit.type, army)
            if allowed or option.id in unit.options:
                ticks.append(Tick(option, fixed or option.id in unit.options, fixed, allowed))
        return ticks


@dataclass(frozen=True)
class Offer:
    """A type of unit that a command may add, and how many of it the command has."""

    type: str
    pricing: Pricing
    command: int
    held: int
    replaces: int | None

    @property
    def unit(self) -> Unit:
        return Unit(0, self.type)

    @property
    def notes(self) -> list[tuple[str, str | None]]:
        """Each limit on the unit, with its ruling."""
        pricing, notes = self.pricing, []
        for cap in pricing.catalogue.caps:
            if cap.unit == self.type and (most := cap.most_for(pricing.faction)) is not None:
                note = _("At most %(most)s in the army.") if most else _("This catalogue bans it.")
                notes.append((note % {"most": most}, cap.ruling))
        for quota in quotas_of(pricing.army, pricing.catalogue):
            if self.type in quota.types:
                if len(quota.types) > 1:
                    note = _("At least %(least)s in the army, of either kind.")
                else:
                    note = _("At least %(least)s in the army.")
                notes.append((note % {"least": quota.least}, quota.ruling))
        if pricing.is_hatamoto(self.type):
            notes.append((_("The price is already halved."), "R1"))
        return notes


@dataclass(frozen=True)
class Command:
    """The general's own command, or a clan."""

    id: int
    number: int
    name: Label
    head: General | Clan
    pricing: Pricing
    faults: tuple[Fault, ...]
    unit_faults: dict[int, tuple[Fault, ...]]
    clans_near: Destinations

    @property
    def leader(self) -> values.Value:
        head = self.head
        return (
            values.leader_value(head, self.number)
            if isinstance(head, Clan)
            else values.general_value(head.name)
        )

    @property
    def rating(self) -> values.Value | None:
        head, catalogue = self.head, self.pricing.catalogue
        return values.rating_value(head, catalogue, self.number) if isinstance(head, Clan) else None

    @property
    def points(self) -> int:
        army, catalogue = self.pricing.army, self.pricing.catalogue
        if isinstance(self.head, Clan):
            return points.clan_points(self.head, army, catalogue)
        return points.general_points(replace(army, general=self.head), catalogue)

    @property
    def unit_count(self) -> int:
        return sum(unit.count for unit in self.head.units)

    @property
    def rows(self) -> list[Row]:
        units, general = self.head.units, () if self.id == GENERAL else ((GENERAL, _("the general")),)
        return [
            Row(
                unit,
                self.pricing,
                self.unit_faults.get(unit.id, ()),
                first=unit is units[0],
                last=unit is units[-1],
                destinations=general if self.pricing.is_hatamoto(unit.type) else self.clans_near,
            )
            for unit in units
        ]

    @cached_property
    def replaces(self) -> int | None:
        """The id of the general's hatamoto, if he has any: he may not have a second unit of them."""
        guards = (unit.id for unit in self.head.units if self.pricing.is_hatamoto(unit.type))
        return next(guards, None) if self.id == GENERAL else None

    @property
    def offers(self) -> list[Offer]:
        pricing, held = self.pricing, Counter[str]()
        for unit in self.head.units:
            held[unit.type] += unit.count
        return [
            Offer(entry.id, pricing, self.id, held[entry.id], self.replaces)
            for entry in pricing.catalogue.units
            if entry.open_to(pricing.faction) and pricing.is_hatamoto(entry.id) == (self.id == GENERAL)
        ]


class Layout:
    def __init__(self, army: Army, catalogue: Catalogue) -> None:
        self.army, self.catalogue, self.verdict = army, catalogue, judge(army, catalogue)
        self.pricing = Pricing(Army("", army.faction, house_rules=army.house_rules), catalogue)
        self.stratagem_points = points.stratagem_points(army, catalogue)
        context = RepairContext(army, catalogue, highest_id(army) + 1)
        self.broken = [Fault(violation, context) for violation in self.verdict.violations]
        # By the id of the unit or clan at fault, or else by the part of the list.
        self.faults = defaultdict[int | str, tuple[Fault, ...]](tuple)
        for fault in self.broken:
            for cause in fault.violation.ids[-MOST_ROWS_FLAGGED:] or (fault.violation.part or "",):
                self.faults[cause] += (fault,)
        labels = command_labels(army)
        self._clans = tuple(labels.items())[1:]
        self.commands = [
            self._command(GENERAL, 0, army.general.name or labels[GENERAL], army.general),
            *(self._command(clan.id, n, labels[clan.id], clan) for n, clan in enumerate(army.clans, 1)),
        ]

    def _command(self, id: int, number: int, name: Label, head: General | Clan) -> Command:
        faults = self.faults["general" if id == GENERAL else id]
        unit_faults = {unit.id: self.faults[unit.id] for unit in head.units if unit.id in self.faults}
        others = self._clans[: max(0, number - 1)] + self._clans[number:]
        first = max(0, min(number - 1 - MOST_DESTINATIONS // 2, len(others) - MOST_DESTINATIONS))
        near = others[first : first + MOST_DESTINATIONS]
        return Command(id, number, name, head, self.pricing, faults, unit_faults, near)

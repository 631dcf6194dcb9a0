"""A list laid out for editing: each command, unit and choice, with the broken rules beside it.

Under one `Pricing`, two commands or rows that are equal are drawn alike, which is how the builder finds what
an edit has changed. Each holds only what it depends on, and the rest is worked out when it is drawn.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from armies.rules import points
from armies.rules.army import GENERAL, Army, Clan, General, Unit, command_labels, highest_id
from armies.rules.catalogue import Catalogue, Faction, Option, UnitType
from armies.rules.owning import counts_of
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


class Tick(NamedTuple):
    option: Option
    taken: bool
    fixed: bool
    allowed: bool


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

    @property
    def guards(self) -> list[Unit]:
        """One of each type of hatamoto that the faction may field."""
        return [Unit(0, entry.id) for entry in self.open_types if entry.troops == "hatamoto"]

    @property
    def open_types(self) -> list[UnitType]:
        return [entry for entry in self.catalogue.units if entry.open_to(self.faction)]

    def profile(self, unit: Unit) -> Profile:
        return profile_of(unit, self.army, self.catalogue)

    def points_each(self, unit: Unit) -> int:
        return points.points_each(unit, self.army, self.catalogue)

    def ticks(self, unit: Unit) -> list[Tick]:
        """Returns the options open to a unit, and any barred one that it has, so that it can be dropped."""
        army, ticks = self.army, []
        for option in self.catalogue.options:
            allowed, fixed = option.open_to(unit.type, army.faction), is_compulsory(option, unit.type, army)
            if allowed or option.id in unit.options:
                ticks.append(Tick(option, fixed or option.id in unit.options, fixed, allowed))
        return ticks

    def notes(self, type: str) -> list[tuple[str, str | None]]:
        """Returns each limit on a type of unit, with its ruling."""
        notes = []
        for cap in self.catalogue.caps:
            if cap.unit == type and (most := cap.most_for(self.faction)) is not None:
                note = _("At most %(most)s in the army.") if most else _("This catalogue bans it.")
                notes.append((note % {"most": most}, cap.ruling))
        for quota in quotas_of(self.army, self.catalogue):
            if type in quota.types:
                if len(quota.types) > 1:
                    note = _("At least %(least)s in the army, of either kind.")
                else:
                    note = _("At least %(least)s in the army.")
                notes.append((note % {"least": quota.least}, quota.ruling))
        return notes


class Row(NamedTuple):
    unit: Unit
    faults: tuple[Fault, ...]
    first: bool
    last: bool
    destinations: Destinations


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
    last: bool

    @property
    def points(self) -> int:
        army, catalogue = self.pricing.army, self.pricing.catalogue
        if isinstance(self.head, Clan):
            return points.clan_points(self.head, army, catalogue)
        return points.general_points(replace(army, general=self.head), catalogue)

    @property
    def rows(self) -> list[Row]:
        units, general = self.head.units, () if self.id == GENERAL else ((GENERAL, _("the general")),)
        return [
            Row(
                unit,
                self.unit_faults.get(unit.id, ()),
                first=unit is units[0],
                last=unit is units[-1],
                destinations=general if self.pricing.is_hatamoto(unit.type) else self.clans_near,
            )
            for unit in units
        ]

    @property
    def guarded(self) -> bool:
        """Whether this is the general, and has his hatamoto: he may not have a second unit of them."""
        return self.id == GENERAL and any(self.pricing.is_hatamoto(unit.type) for unit in self.head.units)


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
        self.clans = tuple(labels.items())[1:]
        self.commands = [
            self._command(GENERAL, 0, army.general.name or labels[GENERAL], army.general),
            *(self._command(clan.id, n, labels[clan.id], clan) for n, clan in enumerate(army.clans, 1)),
        ]

    @cached_property
    def offers(self) -> list[Unit]:
        """Each type of unit that a clan may add. Its count is how many the army has already."""
        held, types = counts_of(self.army), self.pricing.open_types
        return [Unit(0, entry.id, held[entry.id]) for entry in types if entry.troops != "hatamoto"]

    @property
    def last_clan(self) -> int | None:
        return self.clans[-1][0] if self.clans else None

    def clan_named(self, text: str | None) -> int | None:
        """Returns the id of the clan that an address names, if the list has it."""
        return next((id for id, _name in self.clans if str(id) == text), None)

    def _command(self, id: int, number: int, name: Label, head: General | Clan) -> Command:
        faults = self.faults["general" if id == GENERAL else id]
        unit_faults = {unit.id: self.faults[unit.id] for unit in head.units if unit.id in self.faults}
        others = self.clans[: max(0, number - 1)] + self.clans[number:]
        first = max(0, min(number - 1 - MOST_DESTINATIONS // 2, len(others) - MOST_DESTINATIONS))
        near = others[first : first + MOST_DESTINATIONS]
        return Command(
            id, number, name, head, self.pricing, faults, unit_faults, near, number == len(self.clans)
        )

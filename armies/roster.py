"""A list laid out for the builder: each command, unit and choice, with the broken rules beside it.

Each part holds just what it depends on, and works out the rest when it is drawn. An edit changes few of
them, and the page remembers the others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from armies import values
from armies.rules import points
from armies.rules.army import GENERAL, Army, Clan, General, Unit, clan_name, highest_id
from armies.rules.catalogue import Catalogue, Faction, Option, Stratagem
from armies.rules.makeup import makeup_of
from armies.rules.profiles import Profile, is_compulsory, profile_of
from armies.rules.quotas import quotas_of
from armies.rules.repairs import RepairContext, repair_key, repairs_for
from armies.rules.restrictions import Violation, judge

# Without these, each row of a huge list would grow with the list.
MOST_ROWS_FLAGGED = 10
MOST_DESTINATIONS = 12


@dataclass(frozen=True)
class Fault:
    violation: Violation
    # The key and the words of each.
    repairs: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Tick:
    option: Option
    taken: bool
    fixed: bool
    allowed: bool


@dataclass(frozen=True)
class Offer:
    """A unit that a command may add."""

    type: str
    profile: Profile
    points: int
    note: str
    ruling: str | None


@dataclass(frozen=True)
class Banner:
    """What a row depends on beyond its own unit. Its army has only a faction and house rules."""

    army: Army
    catalogue: Catalogue

    @property
    def fingerprint(self) -> object:
        return self.army.faction, self.army.house_rules, self.catalogue.fingerprint

    @property
    def faction(self) -> Faction:
        return self.catalogue.faction[self.army.faction]

    def is_hatamoto(self, type: str) -> bool:
        return self.catalogue.unit[type].troops == "hatamoto"

    def open_types(self, command: int) -> list[str]:
        open_to_faction = (entry.id for entry in self.catalogue.units if entry.open_to(self.faction))
        return [type for type in open_to_faction if self.is_hatamoto(type) == (command == GENERAL)]

    def offer(self, type: str) -> Offer:
        unit = Unit(0, type)
        price = points.points_each(unit, self.army, self.catalogue)
        return Offer(type, profile_of(unit, self.army, self.catalogue), price, *self._note(type))

    def _note(self, type: str) -> tuple[str, str | None]:
        notes: list[tuple[str, str | None]] = []
        for cap in self.catalogue.caps:
            if cap.unit == type and (most := cap.most_for(self.faction)) is not None:
                notes.append(
                    (f"At most {most} in the army." if most else "This catalogue bans it.", cap.ruling)
                )
        for quota in quotas_of(self.army, self.catalogue):
            if type in quota.types:
                either = ", of either kind" if len(quota.types) > 1 else ""
                notes.append((f"At least {quota.least} in the army{either}.", quota.ruling))
        if self.is_hatamoto(type):
            notes.append(("The price is already halved.", "R1"))
        return " ".join(note for note, _ in notes), next((ruling for _, ruling in notes if ruling), None)


@dataclass(frozen=True)
class Line:
    """A unit's row."""

    unit: Unit
    banner: Banner
    faults: tuple[Fault, ...]
    first: bool
    last: bool
    destinations: tuple[tuple[int, str], ...]
    mistake: values.Mistake | None

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.unit, self.banner.army, self.banner.catalogue)

    @cached_property
    def each(self) -> int:
        return points.points_each(self.unit, self.banner.army, self.banner.catalogue)

    @property
    def points(self) -> int:
        return self.each * self.unit.count

    @property
    def unique(self) -> bool:
        return self.banner.is_hatamoto(self.unit.type) and self.unit.count == 1

    @property
    def name(self) -> values.Value:
        return values.unit_value(self.banner.army, self.unit)

    @cached_property
    def ticks(self) -> tuple[Tick, ...]:
        """The options open to the unit, and any barred one that it has, so that it can be dropped."""
        unit, army, ticks = self.unit, self.banner.army, []
        for option in self.banner.catalogue.options:
            allowed, fixed = option.open_to(unit.type, army.faction), is_compulsory(option, unit.type, army)
            if allowed or option.id in unit.options:
                ticks.append(Tick(option, fixed or option.id in unit.options, fixed, allowed))
        return tuple(ticks)


@dataclass(frozen=True)
class Choice:
    """A row of a command's picker."""

    banner: Banner
    command: int
    type: str
    held: int
    replaces: int | None

    @cached_property
    def offer(self) -> Offer:
        return self.banner.offer(self.type)


@dataclass(frozen=True)
class Command:
    """The general's own, or a clan."""

    id: int
    number: int
    name: str
    units: tuple[Unit, ...]
    banner: Banner
    faults: tuple[Fault, ...]
    unit_faults: dict[int, tuple[Fault, ...]]
    clans_near: tuple[tuple[int, str], ...]
    mistake: values.Mistake | None
    leader: values.Value
    rating: values.Value | None = None

    @property
    def points(self) -> int:
        army, catalogue = self.banner.army, self.banner.catalogue
        if self.rating is None:
            return points.general_points(replace(army, general=General(units=self.units)), catalogue)
        return points.clan_points(Clan(self.id, "", int(self.rating.text), self.units), army, catalogue)

    @property
    def unit_count(self) -> int:
        return sum(unit.count for unit in self.units)

    @cached_property
    def lines(self) -> list[Line]:
        general = () if self.id == GENERAL else ((GENERAL, "the general"),)
        return [
            Line(
                unit,
                self.banner,
                self.unit_faults.get(unit.id, ()),
                first=unit is self.units[0],
                last=unit is self.units[-1],
                destinations=general if self.banner.is_hatamoto(unit.type) else self.clans_near,
                mistake=_among(self.mistake, [f"unit-{unit.id}"]),
            )
            for unit in self.units
        ]

    @cached_property
    def replaces(self) -> int | None:
        """The hatamoto, if the general has one: he may not have a second."""
        guards = (unit.id for unit in self.units if self.banner.is_hatamoto(unit.type))
        return next(guards, None) if self.id == GENERAL else None

    @cached_property
    def choices(self) -> list[Choice]:
        held = Counter[str]()
        for unit in self.units:
            held[unit.type] += unit.count
        return [
            Choice(self.banner, self.id, type, held[type], self.replaces)
            for type in self.banner.open_types(self.id)
        ]


@dataclass(frozen=True)
class Bought:
    stratagem: Stratagem
    count: int


@dataclass(frozen=True)
class Purse:
    """The list's stratagems. Its army has nothing else."""

    army: Army
    catalogue: Catalogue

    @property
    def points(self) -> int:
        return points.stratagem_points(self.army, self.catalogue)

    @property
    def stratagems(self) -> list[Bought]:
        return [Bought(each, self.army.stratagems.count(each.id)) for each in self.catalogue.stratagems]


@dataclass
class Roster:
    army: Army
    catalogue: Catalogue
    mistake: values.Mistake | None = None
    faults: defaultdict[int | str, list[Fault]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        army, catalogue = self.army, self.catalogue
        self.banner = Banner(Army("", army.faction, house_rules=army.house_rules), catalogue)
        self.purse = Purse(Army("", army.faction, stratagems=army.stratagems), catalogue)
        self.verdict = judge(army, catalogue)
        context = RepairContext(army, catalogue, highest_id(army) + 1)
        self.broken = [
            Fault(broken, tuple((repair_key(broken, way), way.label) for way in repairs_for(context, broken)))
            for broken in self.verdict.violations
        ]
        for fault in self.broken:
            for cause in fault.violation.ids[-MOST_ROWS_FLAGGED:] or (fault.violation.part or "",):
                self.faults[cause].append(fault)
        self.makeup = makeup_of(army, catalogue)
        self.values = values.list_values(army, catalogue)
        self.clan_names = tuple((clan.id, clan_name(army, clan)) for clan in army.clans)
        self.general = self._command(
            GENERAL, 0, army.general.name or "the general", army.general.units, self.values["general"]
        )
        self.clans = [
            self._command(
                clan.id,
                number,
                name,
                clan.units,
                values.leader_value(army, clan),
                values.rating_value(army, clan, catalogue),
            )
            for number, (clan, (_, name)) in enumerate(zip(army.clans, self.clan_names, strict=True), 1)
        ]

    @property
    def points_left(self) -> int | None:
        return None if self.army.limit is None else self.army.limit - self.verdict.points

    def _command(
        self, id: int, number: int, name: str, units: tuple[Unit, ...], *own: values.Value
    ) -> Command:
        return Command(
            id,
            number,
            name,
            units,
            self.banner,
            tuple(self.faults["general" if id == GENERAL else id]),
            {unit.id: tuple(self.faults[unit.id]) for unit in units if unit.id in self.faults},
            self._clans_near(id),
            _among(self.mistake, chain((value.id for value in own), (f"unit-{unit.id}" for unit in units))),
            *own,
        )

    def _clans_near(self, command: int) -> tuple[tuple[int, str], ...]:
        place = next((at for at, (id, _) in enumerate(self.clan_names) if id == command), 0)
        others = [named for named in self.clan_names if named[0] != command]
        first = max(0, min(place - MOST_DESTINATIONS // 2, len(others) - MOST_DESTINATIONS))
        return tuple(others[first : first + MOST_DESTINATIONS])


def _among(mistake: values.Mistake | None, ids: Iterable[str]) -> values.Mistake | None:
    return mistake if mistake and mistake.id in ids else None

"""A list laid out for the builder: each command, unit and choice, with the broken rules beside it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from armies import values
from armies.rules import points
from armies.rules.army import GENERAL, Army, Clan, Unit, clan_name, highest_id
from armies.rules.catalogue import Catalogue, Option, Stratagem, UnitType
from armies.rules.makeup import makeup_of
from armies.rules.profiles import Profile, is_compulsory, profile_of
from armies.rules.repairs import Bench, repair_key, repairs_for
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
class Line:
    """All that a unit's row shows, so that equal lines need drawing only once."""

    unit: Unit
    profile: Profile
    each: int
    ticks: tuple[Tick, ...]
    faults: tuple[Fault, ...]
    first: bool
    last: bool
    unique: bool
    destinations: tuple[tuple[int, str], ...]
    # All that it shows is in `unit`.
    name: values.Value = field(compare=False, repr=False)

    @property
    def points(self) -> int:
        return self.each * self.unit.count


@dataclass(frozen=True)
class Offer:
    """A unit that a command may add."""

    type: str
    profile: Profile
    points: int
    held: int
    note: str
    ruling: str | None


@dataclass(frozen=True)
class Picker:
    command: int
    offers: tuple[Offer, ...]
    replaces: int | None  # The hatamoto, if the general has one: he may not have a second.


@dataclass(frozen=True)
class Command:
    id: int
    name: str
    points: int
    lines: tuple[Line, ...]
    picker: Picker
    faults: list[Fault]
    leader: values.Value
    rating: values.Value | None = None

    @property
    def unit_count(self) -> int:
        return sum(line.unit.count for line in self.lines)


@dataclass(frozen=True)
class Bought:
    stratagem: Stratagem
    count: int


@dataclass
class Roster:
    army: Army
    catalogue: Catalogue
    faults: defaultdict[int | str, list[Fault]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        army, catalogue = self.army, self.catalogue
        self.faction = catalogue.faction[army.faction]
        self.verdict = judge(army, catalogue)
        bench = Bench(army, catalogue, highest_id(army) + 1)
        self.broken = [
            Fault(broken, tuple((repair_key(broken, way), way.words) for way in repairs_for(bench, broken)))
            for broken in self.verdict.violations
        ]
        for fault in self.broken:
            for cause in fault.violation.ids[-MOST_ROWS_FLAGGED:] or (fault.violation.part or "",):
                self.faults[cause].append(fault)
        self.quotas = bench.quotas
        self.makeup = makeup_of(army, catalogue)
        self.values = values.list_values(army, catalogue)
        self.clan_names = tuple((clan.id, clan_name(army, clan)) for clan in army.clans)
        self.general = Command(
            GENERAL,
            army.general.name or "the general",
            points.general_points(army, catalogue),
            self._lines(GENERAL, army.general.units),
            self._picker(GENERAL, army.general.units),
            self.faults["general"],
            self.values["general"],
        )
        self.clans = [self._clan(clan) for clan in army.clans]
        self.stratagems = [Bought(each, army.stratagems.count(each.id)) for each in catalogue.stratagems]
        self.stratagem_points = points.stratagem_points(army, catalogue)

    @property
    def points_left(self) -> int | None:
        return None if self.army.limit is None else self.army.limit - self.verdict.points

    def _clan(self, clan: Clan) -> Command:
        return Command(
            clan.id,
            clan_name(self.army, clan),
            points.clan_points(clan, self.army, self.catalogue),
            self._lines(clan.id, clan.units),
            self._picker(clan.id, clan.units),
            self.faults[clan.id],
            values.leader_value(self.army, clan),
            values.rating_value(self.army, clan, self.catalogue),
        )

    def _lines(self, command: int, units: tuple[Unit, ...]) -> tuple[Line, ...]:
        other_clans = self._clans_near(command)
        general = () if command == GENERAL else ((GENERAL, "the general"),)
        return tuple(
            Line(
                unit,
                profile_of(unit, self.army, self.catalogue),
                points.points_each(unit, self.army, self.catalogue),
                self._ticks(unit),
                tuple(self.faults[unit.id]),
                first=unit is units[0],
                last=unit is units[-1],
                unique=self._is_hatamoto(unit) and unit.count == 1,
                destinations=general if self._is_hatamoto(unit) else other_clans,
                name=values.unit_value(self.army, unit),
            )
            for unit in units
        )

    def _clans_near(self, command: int) -> tuple[tuple[int, str], ...]:
        place = next((at for at, (id, _) in enumerate(self.clan_names) if id == command), 0)
        others = [named for named in self.clan_names if named[0] != command]
        first = max(0, min(place - MOST_DESTINATIONS // 2, len(others) - MOST_DESTINATIONS))
        return tuple(others[first : first + MOST_DESTINATIONS])

    def _is_hatamoto(self, unit: Unit) -> bool:
        return self.catalogue.unit[unit.type].troops == "hatamoto"

    def _ticks(self, unit: Unit) -> tuple[Tick, ...]:
        """The options open to a unit, and any barred one that it has, so that it can be dropped."""
        ticks = []
        for option in self.catalogue.options:
            allowed = option.open_to(unit.type, self.army.faction)
            fixed = is_compulsory(option, unit.type, self.army)
            if allowed or option.id in unit.options:
                ticks.append(Tick(option, fixed or option.id in unit.options, fixed, allowed))
        return tuple(ticks)

    def _picker(self, command: int, units: tuple[Unit, ...]) -> Picker:
        held: Counter[str] = Counter()
        for unit in units:
            held[unit.type] += unit.count
        return Picker(
            command,
            tuple(
                self._offer(entry, held[entry.id])
                for entry in self.catalogue.units
                if entry.open_to(self.faction) and (entry.troops == "hatamoto") == (command == GENERAL)
            ),
            next((unit.id for unit in units if command == GENERAL and self._is_hatamoto(unit)), None),
        )

    def _offer(self, entry: UnitType, held: int) -> Offer:
        unit = Unit(0, entry.id)
        profile = profile_of(unit, self.army, self.catalogue)
        price = points.points_each(unit, self.army, self.catalogue)
        return Offer(entry.id, profile, price, held, *self._note(entry))

    def _note(self, entry: UnitType) -> tuple[str, str | None]:
        notes: list[tuple[str, str | None]] = []
        for cap in self.catalogue.caps:
            if cap.unit == entry.id and (most := cap.most_for(self.faction)) is not None:
                notes.append(
                    (f"At most {most} in the army." if most else "This catalogue bans it.", cap.ruling)
                )
        for quota in self.quotas:
            if entry.id in quota.types:
                either = ", of either kind" if len(quota.types) > 1 else ""
                notes.append((f"At least {quota.least} in the army{either}.", quota.ruling))
        if entry.troops == "hatamoto":
            notes.append(("The price is already halved.", "R1"))
        return " ".join(note for note, _ in notes), next((ruling for _, ruling in notes if ruling), None)

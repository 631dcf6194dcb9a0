"""Everything that may be added to a list, as slots from which a search picks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.limits import MOST_CLANS, MOST_UNITS
from armies.rules.owning import counts_of
from armies.rules.points import points_each
from armies.rules.profiles import is_compulsory
from armies.rules.quotas import guards_for, most_of, quotas_of
from core.engine.game import Refused
from core.text.messages import Message

Owned = Mapping[str, int]

WAYS = 3
MOST_OUTFITS = 300


@dataclass(frozen=True)
class Pick:
    """One thing to buy: a unit with its options, more options for a unit, or a leader."""

    points: int
    type: str = ""
    options: tuple[str, ...] = ()
    rating: int = 0


@dataclass(frozen=True)
class Slot:
    """From `least` to `most` purchases, each any one of `picks`, which run from cheap to dear."""

    kind: Literal["units", "hatamoto", "options", "leaders"]
    picks: tuple[Pick, ...]
    least: int
    most: int
    # The list's lines, all alike, that an "options" slot equips.
    lines: tuple[Unit, ...] = ()

    @property
    def type(self) -> str:
        return self.picks[0].type

    @cached_property
    def prices(self) -> tuple[int, ...]:
        return tuple(sorted({pick.points for pick in self.picks}))


@dataclass(frozen=True)
class Additions:
    # The leaders come last, since each needs one of the new units.
    slots: tuple[Slot, ...]
    # How many units the clans can still take, and how many of the clans have none.
    room: int
    empty_clans: int
    # A minimum that several types share: the first `sharing` slots must give `shared` units between them.
    sharing: int
    shared: int

    def extreme(self, dearest: bool) -> tuple[int, list[int]]:
        """Returns the price of the dearest or cheapest legal additions, and their count in each slot."""
        end = -1 if dearest else 0
        counts = [slot.least for slot in self.slots]
        units = [index for index, slot in enumerate(self.slots) if slot.kind == "units"]
        units.sort(key=lambda index: self.slots[index].prices[end], reverse=dearest)
        for among, wanted in (
            ([index for index in units if index < self.sharing], self.shared),
            (units, self.room if dearest else self.empty_clans + counts[-1]),
        ):
            wanted -= sum(counts[index] for index in among)
            for index in among:
                more = max(0, min(wanted, self.slots[index].most - counts[index]))
                counts[index] += more
                wanted -= more
        if dearest:
            counts[-1] = min(self.slots[-1].most, sum(counts[index] for index in units) - self.empty_clans)
        return sum(slot.prices[end] * count for slot, count in zip(self.slots, counts, strict=True)), counts

    def within(self, points: int) -> "Additions":
        """Drops whatever can have no part in the highest total up to `points`."""
        highest, counts = self.extreme(dearest=True)
        if highest > points:
            return self
        taken = [
            slot.prices[-1]
            for slot, count in zip(self.slots, counts, strict=True)
            if slot.kind == "units" and count > slot.least
        ]
        slots = []
        for slot in self.slots:
            outbid = slot.kind == "units" and slot.prices[-1] < min(taken, default=0)
            picks = tuple(pick for pick in slot.picks if pick.points == slot.prices[-1])
            slots.append(replace(slot, picks=picks, most=slot.least if outbid else slot.most))
        return replace(self, slots=tuple(slots))


def additions_to(army: Army, catalogue: Catalogue, owned: Owned | None) -> Additions:
    """Lists what may be added. Raises `Refused` if nothing at any price would make the list legal."""
    stock = _Stock(army, catalogue, owned)
    guard = stock.hatamoto()
    have = stock.have + Counter(slot.type for slot in guard)
    sharers, shared, least = set[str](), 0, Counter[str]()
    for quota in quotas_of(army, catalogue):
        short = max(0, quota.short(have))
        entries = [catalogue.unit[id] for id in quota.types]
        stock.require(short, entries, "army.fill.minimum-banned", "army.fill.minimum-unowned")
        if len(quota.types) > 1:
            sharers, shared = set(quota.types), short
        else:
            least[quota.types[0]] = max(least[quota.types[0]], short)

    empty, leaders = sum(not clan.units for clan in army.clans), int(not army.clans)
    stock.require(empty + leaders, list(catalogue.units), "army.fill.clans-banned", "army.fill.clans-unowned")
    room = MOST_UNITS - army.unit_count - len(guard)
    if max(empty + leaders, shared + least.total()) > room:
        raise Refused("army.fill.no-room", most=MOST_UNITS)

    units = [
        Slot("units", stock.new(entry), least[entry.id], min(room, stock.left(entry)))
        for entry in sorted(catalogue.units, key=lambda entry: (entry.id not in sharers, -entry.points))
        if entry.troops != "hatamoto" and stock.left(entry)
    ]
    ratings = [Pick(points, rating=rating) for rating, points in catalogue.leader_points.items()]
    ratings.sort(key=lambda pick: (pick.points, -pick.rating))
    clans = Slot("leaders", tuple(ratings), leaders, max(0, MOST_CLANS - len(army.clans)))
    sharing = sum(slot.type in sharers for slot in units)
    return Additions((*units, *guard, *stock.options(), clans), room, empty, sharing, shared)


class _Stock:
    """What the rules and the collection leave open to one list."""

    def __init__(self, army: Army, catalogue: Catalogue, owned: Owned | None) -> None:
        self.army, self.catalogue, self.owned = army, catalogue, owned
        self.faction = catalogue.faction[army.faction]
        self.have = counts_of(army)

    def allowed(self, entry: UnitType) -> int:
        most = most_of(entry, self.faction, self.catalogue)
        return max(0, (MOST_UNITS if most is None else most) - self.have[entry.id])

    def left(self, entry: UnitType) -> int:
        if self.owned is None:
            return self.allowed(entry)
        return max(0, min(self.allowed(entry), self.owned.get(entry.id, 0) - self.have[entry.id]))

    def require(self, count: int, entries: list[UnitType], if_banned: str, if_unowned: str) -> None:
        """Refuses with one of the two codes unless the clans can be given `count` more of these types."""
        names = tuple(entry.name for entry in entries) if len(entries) <= 3 else ()
        units = Message("army.more-units-of" if names else "army.more-units", count=count, units=names)
        entries = [entry for entry in entries if entry.troops != "hatamoto"]
        if sum(map(self.allowed, entries)) < count:
            raise Refused(if_banned, units=units)
        if (left := sum(map(self.left, entries))) < count:
            raise Refused(
                if_unowned,
                units=units,
                left=Message("army.only-more" if left else "army.no-more", count=left),
            )

    def hatamoto(self) -> list[Slot]:
        guards = [entry for entry in self.catalogue.units if entry.troops == "hatamoto"]
        if not self.faction.daimyo or any(self.have[entry.id] for entry in guards):
            return []
        guards = guards_for(self.army, self.catalogue)
        if not guards:
            raise Refused("army.fill.hatamoto-banned")
        picks = [pick for entry in guards if self.left(entry) for pick in self.new(entry)]
        if not picks:
            raise Refused("army.fill.hatamoto-unowned")
        return [Slot("hatamoto", tuple(sorted(picks, key=lambda pick: pick.points)), 1, 1)]

    def options(self) -> list[Slot]:
        alike: dict[tuple[str, frozenset[str]], list[Unit]] = {}
        for unit in self.army.units:
            alike.setdefault((unit.type, frozenset(unit.options)), []).append(unit)
        slots = []
        for lines in alike.values():
            picks, count = self._outfits(lines[0], 0), sum(unit.count for unit in lines)
            if any(pick.options for pick in picks):
                slots.append(Slot("options", picks, count, count, tuple(lines)))
        return slots

    def new(self, entry: UnitType) -> tuple[Pick, ...]:
        unit = Unit(0, entry.id)
        return self._outfits(unit, points_each(unit, self.army, self.catalogue))

    def _outfits(self, unit: Unit, base: int) -> tuple[Pick, ...]:
        """Returns the legal sets of further options for a unit: at each price, the few simplest."""
        options = {
            option.id: option
            for option in self.catalogue.options
            if option.open_to(unit.type, self.faction.id)
        }
        entry = self.catalogue.unit[unit.type]
        horse = entry.type == "Horse"
        needs = {id: option.horse_need for id, option in options.items() if horse and option.horse_need}
        needed = set(needs.values())
        paid = {*unit.options, *(id for id in options if is_compulsory(options[id], unit.type, self.army))}

        def with_needs(id: str) -> frozenset[str]:
            chain = [id]
            while chain[-1] in needs and needs[chain[-1]] not in chain:
                chain.append(needs[chain[-1]])
            return frozenset(chain).difference(unit.options)

        def price(outfit: frozenset[str]) -> int:
            return base + sum(options[id].points for id in outfit - paid)

        first = frozenset[str]().union(*map(with_needs, unit.options))
        if closed := sorted(first - set(options)):
            raise Refused(
                "army.fill.option-closed", unit=entry.name, needed=self.catalogue.option[closed[0]].name
            )
        # Outfits of one price are as good as each other, unless a later option needs something in them.
        outfits = {(price(first), first & needed): [first]}
        for more in (with_needs(id) for id in options if id not in paid):
            if more <= options.keys():
                for outfit in [each | more for same in outfits.values() for each in same]:
                    same = outfits.setdefault((price(outfit), outfit & needed), [])
                    if outfit not in same:
                        same[:] = sorted([*same, outfit], key=len)[:WAYS]
            if sum(map(len, outfits.values())) > MOST_OUTFITS:
                raise Refused("army.fill.too-many-options", unit=entry.name)
        picks = [
            Pick(points, unit.type, tuple(id for id in options if id in outfit))
            for (points, _), same in outfits.items()
            for outfit in same
        ]
        return tuple(sorted(picks, key=lambda pick: (pick.points, len(pick.options))))

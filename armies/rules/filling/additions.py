"""Everything that may be added to a list, as slots from which a search picks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.filling.clans import most_leaders
from armies.rules.filling.menus import Listed, Menu, Outfits, Pick
from armies.rules.limits import MOST_CLANS, MOST_UNITS
from armies.rules.owning import counts_of
from armies.rules.quotas import guards_for, most_of, quotas_of
from armies.rules.stock import Stock
from core.engine.game import Refused
from core.text.messages import Message

# A type of skirmishers takes at most one in this many of the figures that it shares.
SKIRMISHERS_SHARE = 4


@dataclass(frozen=True)
class Draw:
    """How a slot uses figures that other slots want too."""

    pool: int
    # The pool's figures that the list leaves, a unit's figures, and those left that are this type's alone.
    spare: int
    size: int
    own: int

    def of(self, count: int) -> int:
        return max(0, count * self.size - self.own)


@dataclass(frozen=True)
class Slot:
    """From `least` to `most` purchases, each any one from the menu."""

    kind: Literal["units", "hatamoto", "options", "leaders"]
    menu: Menu
    least: int
    most: int
    type: str = ""
    draw: Draw | None = None
    # Whether it counts towards a minimum that several types share.
    sharing: bool = False
    # The list's lines, all alike, that an "options" slot equips.
    lines: tuple[Unit, ...] = ()


@dataclass(frozen=True)
class Additions:
    """The "hatamoto" slots, if there are any, give exactly one unit between them."""

    # Those of one pool stand together. The leaders come last, since each needs some of the new units.
    slots: tuple[Slot, ...]
    empty_clans: int
    # How many units the `sharing` slots must give between them.
    shared: int
    # For each number of new units that the clans can take, how many leaders may be added.
    leaders: tuple[int, ...]

    @property
    def room(self) -> int:
        return len(self.leaders) - 1

    def extreme(self, dearest: bool) -> tuple[int, list[int]]:
        """Returns the price of the dearest or cheapest additions, and their count in each slot.

        It lets a figure serve twice, so where figures are shared the price is only a bound.
        """
        prices = [slot.menu.dearest if dearest else slot.menu.cheapest for slot in self.slots]
        counts = [slot.least for slot in self.slots]
        order = sorted(range(len(prices)), key=prices.__getitem__, reverse=dearest)
        units = [index for index in order if self.slots[index].kind == "units"]
        for among, wanted in (
            ([index for index in order if self.slots[index].kind == "hatamoto"], 1),
            ([index for index in units if self.slots[index].sharing], self.shared),
            (units, self.room if dearest else self.empty_clans + counts[-1]),
        ):
            wanted -= sum(counts[index] for index in among)
            for index in among:
                more = max(0, min(wanted, self.slots[index].most - counts[index]))
                counts[index] += more
                wanted -= more
        if dearest:
            counts[-1] = self.leaders[sum(counts[index] for index in units)]
        return sum(map(int.__mul__, prices, counts)), counts

    @property
    def ceiling(self) -> int:
        """No additions cost more. Where no figures are shared, some cost just this."""
        leaders = self.leaders[min(self.room, self._at_most(lambda slot: int(slot.kind == "units")))]
        bought = self._at_most(lambda slot: slot.menu.dearest * (slot.kind != "leaders"))
        return min(self.extreme(dearest=True)[0], bought + leaders * self.slots[-1].menu.dearest)

    def _at_most(self, worth: Callable[[Slot], int]) -> int:
        """Bounds a sum over the purchases: a shared figure is worth no more than in its best use."""
        total, best = 0, Counter[int]()
        for slot in self.slots:
            if draw := slot.draw:
                total += worth(slot) * min(slot.most, -(-draw.own // draw.size))
                best[draw.pool] = max(best[draw.pool], worth(slot) * -(-draw.spare // draw.size))
            else:
                total += worth(slot) * slot.most
        return total + best.total()

    def within(self, points: int) -> "Additions":
        """Drops whatever can have no part in the highest total up to `points`."""
        wanted: dict[int, list[Slot]] = {}
        for slot in self.slots:
            if slot.draw:
                wanted.setdefault(slot.draw.pool, []).append(slot)
        scarce = {pool for pool, slots in wanted.items() if _may_run_out(slots, points)}
        slots = [
            replace(slot, draw=None) if slot.draw and slot.draw.pool not in scarce else slot
            for slot in self.slots
        ]
        if self.ceiling > points:
            return replace(self, slots=tuple(slots))
        counts = zip(slots, self.extreme(dearest=True)[1], strict=True)
        taken = [slot.menu.dearest for slot, count in counts if slot.kind == "units" and count > slot.least]
        worst = 0 if any(slot.draw for slot in self.slots) else min(taken, default=0)
        for index, slot in enumerate(slots):
            outbid = slot.kind == "units" and slot.menu.dearest < worst
            slots[index] = replace(
                slot, menu=slot.menu.only_dearest(), most=slot.least if outbid else slot.most
            )
        return replace(self, slots=tuple(slots))


def _may_run_out(slots: list[Slot], points: int) -> bool:
    """Whether the slots of one pool could ask for more figures than it has."""
    draws = [(slot, slot.draw) for slot in slots if slot.draw]
    spare = draws[0][1].spare
    return sum(draw.of(slot.most) for slot, draw in draws) > spare and any(
        draw.size * points > spare * slot.menu.cheapest or not slot.menu.cheapest for slot, draw in draws
    )


def additions_to(army: Army, catalogue: Catalogue, owned: Stock | None) -> Additions:
    """Lists what may be added. Raises `Refused` if it is plain that nothing would make the list legal."""
    supply = _Supply(army, catalogue, owned)
    guards = supply.hatamoto()
    have = supply.have + Counter(slot.type for slot in guards[:1])
    sharers, shared, least = set[str](), 0, Counter[str]()
    for quota in quotas_of(army, catalogue):
        short = max(0, quota.short(have))
        entries = [catalogue.unit[id] for id in quota.types]
        supply.require(short, entries, "army.fill.minimum-banned", "army.fill.minimum-unowned")
        if len(quota.types) > 1:
            sharers, shared = set(quota.types), short
        else:
            least[quota.types[0]] = max(least[quota.types[0]], short)

    empty, first = sum(not clan.units for clan in army.clans), int(not army.clans)
    supply.require(empty + first, list(catalogue.units), "army.fill.clans-banned", "army.fill.clans-unowned")
    room = MOST_UNITS - army.unit_count - bool(guards)
    if max(empty + first, shared + least.total()) > room:
        raise Refused("army.fill.no-room", most=MOST_UNITS)

    units = [
        replace(supply.new("units", entry, room), least=least[entry.id], sharing=entry.id in sharers)
        for entry in sorted(catalogue.units, key=lambda entry: -entry.points)
        if entry.troops != "hatamoto" and supply.left[entry.id]
    ]
    groups: dict[int | str, list[Slot]] = {}
    for slot in (*guards, *sorted(units, key=lambda slot: not slot.sharing)):
        groups.setdefault(slot.draw.pool if slot.draw else slot.type, []).append(slot)

    ratings = sorted(catalogue.leaders, key=lambda leader: -leader.rating)
    menu = Listed(tuple(Pick(leader.points, rating=leader.rating) for leader in ratings))
    clans = Slot("leaders", menu, first, max(0, MOST_CLANS - len(army.clans)))
    leaders = tuple(min(clans.most, most) for most in most_leaders(army, room, sparing=owned is not None))
    slots = (*(slot for group in groups.values() for slot in group), *supply.options(), clans)
    return Additions(slots, empty, shared, leaders)


class _Supply:
    """What the rules and the collection leave open to one list."""

    def __init__(self, army: Army, catalogue: Catalogue, owned: Stock | None) -> None:
        self.army, self.catalogue, self.owned = army, catalogue, owned
        self.faction = catalogue.faction[army.faction]
        self.have = counts_of(army)
        self.allowed = {entry.id: self._allowed(entry) for entry in catalogue.units}
        self.left = {entry.id: self._left(entry) for entry in catalogue.units}

    def _left(self, entry: UnitType) -> int:
        if self.owned is None:
            return self.allowed[entry.id]
        most, pool = (
            min(self.allowed[entry.id], self.owned.more(entry.id, self.have)),
            self.owned.pool[entry.id],
        )
        if entry.type == "Skirmishers" and len(pool.sizes) > 1:
            # They cost the most for each figure, so the highest total would break up every formed unit.
            fair = (pool.own[entry.id] + pool.shared // SKIRMISHERS_SHARE) // pool.sizes[entry.id]
            return min(most, max(0, max(1, fair) - self.have[entry.id]))
        return most

    def _allowed(self, entry: UnitType) -> int:
        most = most_of(entry, self.faction, self.catalogue)
        return max(0, (MOST_UNITS if most is None else most) - self.have[entry.id])

    def require(self, count: int, entries: list[UnitType], if_banned: str, if_unowned: str) -> None:
        """Refuses with one of the two codes unless the clans can be given `count` more of these types."""
        names = tuple(entry.name for entry in entries) if len(entries) <= 3 else ()
        units = Message("army.more-units-of" if names else "army.more-units", count=count, units=names)
        ids = [entry.id for entry in entries if entry.troops != "hatamoto"]
        if sum(self.allowed[id] for id in ids) < count:
            raise Refused(if_banned, units=units)
        if (left := sum(self.left[id] for id in ids)) < count:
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
        if not (slots := [self.new("hatamoto", entry, 1) for entry in guards if self.left[entry.id]]):
            raise Refused("army.fill.hatamoto-unowned")
        return slots

    def options(self) -> list[Slot]:
        alike: dict[tuple[str, frozenset[str]], list[Unit]] = {}
        for unit in self.army.units:
            alike.setdefault((unit.type, frozenset(unit.options)), []).append(unit)
        slots = []
        for lines in alike.values():
            menu = Outfits(lines[0], self.army, self.catalogue, new=False)
            if menu.first or menu.branches:
                count = sum(unit.count for unit in lines)
                slots.append(Slot("options", menu, count, count, lines[0].type, lines=tuple(lines)))
        return slots

    def new(self, kind: Literal["units", "hatamoto"], entry: UnitType, room: int) -> Slot:
        menu = Outfits(Unit(0, entry.id), self.army, self.catalogue, new=True)
        return Slot(kind, menu, 0, min(room, self.left[entry.id]), entry.id, self._draw(entry.id))

    def _draw(self, type: str) -> Draw | None:
        if self.owned is None or len((pool := self.owned.pool[type]).sizes) == 1:
            return None
        size = pool.sizes[type]
        own = max(0, pool.own[type] - self.have[type] * size)
        return Draw(self.owned.pools.index(pool), max(0, pool.spare(self.have)), size, own)

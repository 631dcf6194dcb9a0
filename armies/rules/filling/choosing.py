"""Among the additions that reach the best total, those nearest to a style's wishes.

A beam search, slot by slot. The knapsack offers only moves that can still reach that total, so a narrow
beam may cost some taste, but never a point.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from armies.rules.army import Army
from armies.rules.filling.additions import WAYS, Pick
from armies.rules.filling.knapsack import Knapsack, lowest
from armies.rules.filling.styles import LARGEST_CLAN, SMALLEST_CLAN, clans_wanted

BEAM = 30
# Above this many points there are ways enough for a narrow beam, and each move is dearer to try.
LARGE, NARROW_BEAM = 3_000, 6

# What was bought from each slot.
Basket = tuple[tuple[Pick, ...], ...]


class Way(NamedTuple):
    # How far it is from the wishes. One unit more or fewer than was wished is about 1.
    fault: float
    units: int
    spent: int
    # For each slot so far: how many were bought, and what they cost above their lowest price.
    moves: tuple[tuple[int, int], ...]


def best_ways(knapsack: Knapsack, army: Army, wished: list[int], keen: set[str]) -> list[Way]:
    """Returns the best ways first. Units of the `keen` types are the last to be given up."""
    slots = knapsack.slots
    prices = [slot.prices[0] for slot in slots[:-1]] + [(slots[-1].prices[0] + 2 * slots[-1].prices[-1]) // 3]
    unit_prices = [slot.prices[0] for slot in slots if slot.kind == "units"]
    a_unit = max(1, sum(unit_prices) / max(1, len(unit_prices)))
    ways = [Way(0, 0, knapsack.slack, ())]
    for index in range(len(slots)):
        # Points that are off the plan will have to be made up by the slots to come.
        planned = knapsack.budget - sum(map(int.__mul__, wished[index + 1 :], prices[index + 1 :]))
        scale = a_unit / 2 * max(0.7, len(unit_prices) - index - 1) ** 0.5
        wish, eager = wished[index], slots[index].type in keen
        ways = [further for way in ways for further in _further(knapsack, army, way, index, wish, eager)]
        ways.sort(key=lambda way: way.fault + ((way.spent - planned) / scale) ** 2)
        if index < len(slots) - 1:
            ways = list(islice(_varied(ways), BEAM if knapsack.budget <= LARGE else NARROW_BEAM))
    return ways


def every_way(knapsack: Knapsack) -> Iterator[Way]:
    """Yields the ways in no order of merit, for when the beam finds too few that differ."""

    def onward(way: Way) -> Iterator[Way]:
        index = len(way.moves)
        slot = knapsack.slots[index]
        for count in knapsack.counts(index, way.units, way.spent):
            units = way.units + count * (slot.kind == "units")
            extras = knapsack.extras(index, count, units, way.spent)
            while extras:
                extra, extras = lowest(extras), extras & extras - 1
                yield Way(0, units, way.spent + count * slot.prices[0] + extra, (*way.moves, (count, extra)))

    stack = [onward(Way(0, 0, knapsack.slack, ()))]
    while stack:
        if (way := next(stack[-1], None)) is None:
            stack.pop()
        elif len(way.moves) == len(knapsack.slots):
            yield way
        else:
            stack.append(onward(way))


def baskets(knapsack: Knapsack, way: Way, most: int) -> Iterator[Basket]:
    """A way fixes what each slot costs, which different options may do alike."""
    splits = (islice(knapsack.splits(index, *move), most) for index, move in enumerate(way.moves))
    return islice(product(*splits), most)


def _varied(ways: list[Way]) -> Iterator[Way]:
    seen = Counter[tuple[int, int]]()
    for way in ways:
        seen[way.units, way.spent] += 1
        if seen[way.units, way.spent] <= WAYS:
            yield way


def _further(knapsack: Knapsack, army: Army, way: Way, index: int, wish: int, keen: bool) -> Iterator[Way]:
    slot = knapsack.slots[index]
    base, tried = slot.prices[0], 0
    for count in _outwards(wish, knapsack.counts(index, way.units, way.spent)):
        units = way.units + count * (slot.kind == "units")
        extras = knapsack.extras(index, count, units, way.spent)
        if not extras:
            continue
        alike = [count * (price - base) for price in slot.prices[:6]]
        if slot.kind == "leaders":
            fault = _clan_fault(army, units, count)
        else:
            fault = (count - wish) ** 2 * (1.5 / (1 + wish / 2)) + 2 * (keen and count < wish)
        for extra in _few(extras, alike):
            if slot.kind == "leaders":
                more = 0.3 * (alike[-1] - extra) / max(1, slot.prices[-1] - base)
            else:
                more = 0.04 * extra + 0.7 * (extra not in alike)
            yield Way(
                way.fault + fault + more,
                units,
                way.spent + count * base + extra,
                (*way.moves, (count, extra)),
            )
        tried += 1
        if tried == WAYS:
            return


def _outwards(wish: int, counts: range) -> Iterator[int]:
    if counts:
        wish = min(max(wish, counts[0]), counts[-1])
        yield wish
        for step in range(1, len(counts)):
            yield from (count for count in (wish + step, wish - step) if count in counts)


def _few(extras: int, alike: list[int]) -> list[int]:
    """Picks the smallest of the extras, and those that equip every unit alike."""
    few = [extra for extra in dict.fromkeys(alike) if extras >> extra & 1]
    for _ in range(WAYS):
        if extras:
            if lowest(extras) not in few:
                few.append(lowest(extras))
            extras &= extras - 1
    return few


def _clan_fault(army: Army, units: int, clans: int) -> float:
    too_few = max(0, clans_wanted(army, units, LARGEST_CLAN) - clans)
    fresh = clans + sum(not clan.units for clan in army.clans)
    short = max(0, fresh * SMALLEST_CLAN - units) if clans else 0
    return 8 * too_few + 4 * short + 0.7 * abs(clans - clans_wanted(army, units))

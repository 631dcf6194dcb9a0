"""Among the additions that reach the best total, those nearest to a style's wishes.

A beam search, slot by slot. The knapsack offers only moves that can still reach that total, so a narrow
beam may cost some taste, but never a point.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from armies.rules.army import Army
from armies.rules.filling.clans import LARGEST_CLAN, SMALLEST_CLAN, USUAL_CLAN, clans_wanted, places_in
from armies.rules.filling.knapsack import Knapsack, State
from armies.rules.filling.menus import WAYS, Pick, each_of

BEAM, NARROW_BEAM = 30, 6
# Above this many points there are ways enough for a narrow beam, and each move is dearer to try.
LARGE = 3_000
# The beam narrows so that it has at most about this many ways over all the slots.
MOST_WAYS = 450

# What was bought from each slot.
Basket = tuple[tuple[Pick, ...], ...]


class Way(NamedTuple):
    # How far it is from the wishes. One unit more or fewer than was wished is about 1.
    fault: float
    state: State
    # For each slot so far: how many were bought, and what they cost above their lowest price.
    moves: tuple[tuple[int, int], ...]


def best_ways(knapsack: Knapsack, army: Army, wished: list[int], keen: set[str]) -> list[Way]:
    """Returns the best ways first. Units of the `keen` types are the last to be given up."""
    slots, leaders = knapsack.slots, knapsack.slots[-1].menu
    prices = [slot.menu.cheapest for slot in slots[:-1]] + [(leaders.cheapest + 2 * leaders.dearest) // 3]
    unit_prices = [slot.menu.cheapest for slot in slots if slot.kind == "units"]
    a_unit = max(1, sum(unit_prices) / max(1, len(unit_prices)))
    beam = max(WAYS, min(BEAM if knapsack.budget <= LARGE else NARROW_BEAM, MOST_WAYS // len(slots)))
    ways, to_come = _first(knapsack), len(unit_prices)
    for index, slot in enumerate(slots):
        # Points that are off the plan will have to be made up by the slots to come.
        planned = knapsack.budget - sum(map(int.__mul__, wished[index + 1 :], prices[index + 1 :]))
        to_come -= slot.kind == "units"
        scale = a_unit / 2 * max(0.7, to_come) ** 0.5
        ways = list(_further(knapsack, army, ways, index, wished[index], slot.type in keen))
        ways.sort(key=lambda way: way.fault + ((way.state.spent - planned) / scale) ** 2)
        if index < len(slots) - 1:
            ways = list(islice(_varied(ways), beam))
    return ways


def every_way(knapsack: Knapsack) -> Iterator[Way]:
    """Yields the ways in no order of merit, for when the beam finds too few that differ."""

    def onward(way: Way) -> Iterator[Way]:
        index = len(way.moves)
        for count in knapsack.counts(index, way.state):
            (units, spent, tab), extras = knapsack.buy(index, way.state, count)
            for extra in each_of(extras):
                yield Way(0, State(units, spent + extra, tab), (*way.moves, (count, extra)))

    stack: list[Iterator[Way]] = [iter(_first(knapsack))]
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


def _first(knapsack: Knapsack) -> list[Way]:
    return [Way(0, knapsack.start, ())] if knapsack.start else []


def _varied(ways: list[Way]) -> Iterator[Way]:
    seen = Counter[State]()
    for way in ways:
        seen[way.state] += 1
        if seen[way.state] <= WAYS:
            yield way


def _further(
    knapsack: Knapsack, army: Army, ways: list[Way], index: int, wish: int, keen: bool
) -> Iterator[Way]:
    slot = knapsack.slots[index]
    simplest, dearest = list(islice(each_of(slot.menu.extras), 6)), slot.menu.dearest - slot.menu.cheapest

    @cache
    def moves(state: State) -> list[tuple[float, State, tuple[int, int]]]:
        found, counts = [], _outwards(wish, knapsack.counts(index, state))
        bought = ((count, *knapsack.buy(index, state, count)) for count in counts)
        for count, (units, spent, tab), extras in islice((each for each in bought if each[2]), WAYS):
            alike = [count * extra for extra in simplest]
            if slot.kind == "leaders":
                fault = _clan_fault(army, units, count)
            elif slot.kind == "hatamoto":
                fault = 0.3 * abs(count - wish)
            else:
                fault = (count - wish) ** 2 * (1.5 / (1 + wish / 2)) + 2 * (keen and count < wish)
            for extra in _few(extras, alike):
                if slot.kind == "leaders":
                    more = 0.3 * (count * dearest - extra) / max(1, dearest)
                else:
                    more = 0.04 * extra + 0.7 * (extra not in alike)
                found.append((fault + more, State(units, spent + extra, tab), (count, extra)))
        return found

    for way in ways:
        for fault, state, move in moves(way.state):
            yield Way(way.fault + fault, state, (*way.moves, move))


def _outwards(wish: int, counts: range) -> Iterator[int]:
    if counts:
        wish = min(max(wish, counts[0]), counts[-1])
        yield wish
        for step in range(1, len(counts)):
            yield from (count for count in (wish + step, wish - step) if count in counts)


def _few(extras: int, alike: list[int]) -> list[int]:
    """Picks the smallest of the extras, and those that equip every unit alike."""
    few = [extra for extra in alike if extras >> extra & 1]
    return list(dict.fromkeys((*few, *islice(each_of(extras), WAYS))))


def _clan_fault(army: Army, units: int, clans: int) -> float:
    fewest, usual = (clans_wanted(units, places_in(army, size), size) for size in (LARGEST_CLAN, USUAL_CLAN))
    short = max(0, (clans + places_in(army, 1)) * SMALLEST_CLAN - units) if clans else 0
    return 8 * max(0, fewest - clans) + 4 * short + 0.7 * abs(clans - usual)

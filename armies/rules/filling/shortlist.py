"""A large catalogue or collection is searched in part first, since nothing betters spending every point."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import gcd

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.filling.additions import Additions, Slot
from armies.rules.filling.knapsack import Knapsack
from armies.rules.filling.styles import liking, role_of
from armies.rules.owning import counts_of

# How many types of unit to try. An army of a few kinds also looks better than one of each.
SIZES = (21, 42)
# A pool with figures for more units than this is first tried shared out among its types.
LARGE_POOL = 40


def searches(additions: Additions, army: Army, catalogue: Catalogue, points: int) -> Iterator[Knapsack]:
    """Yields searches that each find the highest total. The last is of everything."""
    prices = [*(option.points for option in catalogue.options), *catalogue.leader_points.values()]

    def highest(among: Additions) -> int:
        """No total is higher, since every one is a multiple of what divides all the prices."""
        return points - points % (gcd(*prices, *(slot.menu.cheapest for slot in among.slots)) or 1)

    for part in _parts(additions, army, catalogue, points):
        if part.ceiling >= points and highest(part) == highest(additions):
            knapsack = Knapsack(part.within(points), points)
            if knapsack.start and knapsack.gain == highest(additions):
                yield knapsack
    yield Knapsack(additions.within(points), points)


def _parts(additions: Additions, army: Army, catalogue: Catalogue, points: int) -> Iterator[Additions]:
    ranked, shared_out = _ranked(additions, army, catalogue), _shared_out(additions.slots)
    for size in SIZES:
        if len(ranked) > size:
            left_out = {slot.type for slot in ranked[size:] if not (slot.least or slot.sharing)}
            slots = tuple(slot for slot in shared_out if slot.kind != "units" or slot.type not in left_out)
            # With less to choose from, every style would take the same.
            if (part := replace(additions, slots=slots)).ceiling >= 2 * points:
                yield part
    if shared_out != additions.slots:
        yield replace(additions, slots=shared_out)


def _shared_out(slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
    """Gives each type its own share of a large pool. What one cannot use goes to those after it."""
    pooled = [(slot, slot.draw) for slot in slots if slot.draw]
    left = {draw.pool: draw.spare for _, draw in pooled if draw.spare > LARGE_POOL * draw.size}
    for slot, draw in pooled:
        if slot.least:
            left.pop(draw.pool, None)
    waiting, shares = Counter(draw.pool for _, draw in pooled), {}
    for slot, draw in sorted(pooled, key=lambda each: each[1].of(each[0].most)):
        if draw.pool in left:
            most = min(slot.most, (draw.own + left[draw.pool] // waiting[draw.pool]) // draw.size)
            shares[slot] = replace(slot, most=most, draw=None)
            left[draw.pool] -= draw.of(most)
            waiting[draw.pool] -= 1
    return tuple(shares.get(slot, slot) for slot in slots)


def _ranked(additions: Additions, army: Army, catalogue: Catalogue) -> list[Slot]:
    """The roles take turns. In each, the list's own types come first, and then the faction's."""
    have, places = counts_of(army), {entry.id: place for place, entry in enumerate(catalogue.units)}

    def merit(slot: Slot) -> tuple[bool, bool, float, int]:
        entry = catalogue.unit[slot.type]
        return not have[entry.id], entry.factions is None, -liking(entry, army, catalogue), places[entry.id]

    taken, turns = Counter[str](), {}
    units = sorted((slot for slot in additions.slots if slot.kind == "units"), key=merit)
    for slot in units:
        role = role_of(catalogue.unit[slot.type])
        turns[slot.type] = taken[role]
        taken[role] += 1
    return sorted(units, key=lambda slot: turns[slot.type])

"""A large catalogue is searched in part first. A part that spends every point cannot be bettered."""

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


def searches(additions: Additions, army: Army, catalogue: Catalogue, points: int) -> Iterator[Knapsack]:
    """Yields searches that each find the highest total. The last is of everything."""
    prices = [*(option.points for option in catalogue.options), *catalogue.leader_points.values()]

    def highest(among: Additions) -> int:
        """No total is higher, since every one is a multiple of what divides all the prices."""
        return points - points % (gcd(*prices, *(slot.menu.cheapest for slot in among.slots)) or 1)

    best, ranked = highest(additions), _ranked(additions, army, catalogue)
    for size in SIZES:
        if len(ranked) > size:
            left_out = {slot.type for slot in ranked[size:] if not (slot.least or slot.sharing)}
            slots = tuple(
                slot for slot in additions.slots if slot.kind != "units" or slot.type not in left_out
            )
            part = replace(additions, slots=slots)
            if part.ceiling >= 2 * points and highest(part) == best:
                knapsack = Knapsack(part.within(points), points)
                if knapsack.start and knapsack.gain == best:
                    yield knapsack
    yield Knapsack(additions.within(points), points)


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

"""How many clans a number of units is worth."""

from armies.rules.army import Army

SMALLEST_CLAN, USUAL_CLAN, LARGEST_CLAN = 3, 5, 6


def places_in(army: Army, size: int) -> int:
    """Returns how many units it takes to bring every clan up to that size."""
    return sum(max(0, size - clan.unit_count) for clan in army.clans)


def clans_wanted(units: int, places: int, size: int) -> int:
    """Returns how many clans it takes for the units that find no place, with none above `size`."""
    return max(0, -((places - units) // size))


def most_leaders(army: Army, room: int, sparing: bool) -> list[int]:
    """Returns how many leaders may be added with each number of new units, up to `room`.

    The rules ask for one unit to a leader. When figures run out before points, the highest total would give
    each its own. So, `sparing`, a clan is added only if the others are full and none is then left small.
    """
    empty, needed, places = (places_in(army, size) for size in (1, SMALLEST_CLAN, USUAL_CLAN))
    legal = [max(0, units - empty) for units in range(room + 1)]
    if not sparing:
        return legal
    first = int(not army.clans)
    return [
        min(most, max(first, min(clans_wanted(units, places, USUAL_CLAN), (units - needed) // SMALLEST_CLAN)))
        for units, most in enumerate(legal)
    ]

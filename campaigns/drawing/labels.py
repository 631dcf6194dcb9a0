"""Finds room beside each city for its name and for the banners of its armies."""

import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from campaigns.drawing.coast import Points

FONT_SIZE = 17  # As in map.css.
LONGEST = 18
CITY = 22  # Half the width of a city with its walls.
CAMP = (52, 42)  # Room for two banners.
# Across and down from the city, the best first.
ASKEW = tuple((across, down) for across in (0.5, -0.5, 1, -1) for down in (-1, 1))
NAME_SIDES = ((0, 1), (1, 0), (-1, 0), (0, -1), *ASKEW)
CAMP_SIDES = ((0, -1), (1, 0), (-1, 0), (0, 1), *ASKEW)
COLLISION = 10**6  # More than all other costs together.
TRIES = 40


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST else name[: LONGEST - 1].rstrip() + "…"


def width_of(text: str) -> float:
    """Estimates a name's width generously, since the reader's serif is not known."""
    return FONT_SIZE * sum(map(_ems, text)) + 4


def _ems(letter: str) -> float:
    if letter in "mwMW…@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return 0.42 if letter in "fijltI .,'-" else 0.8 if letter.isupper() else 0.63


def arrange(points: Points, names: Sequence[str], roads: Points) -> tuple[Points, Points] | None:
    """The centre of each name and of each camp, or None if some overlap. `roads` has points along each."""
    count = len(points)
    sizes = [(width_of(name), FONT_SIZE + 4) for name in names]
    options = np.array(
        [_boxes(point, size, NAME_SIDES) for point, size in zip(points, sizes, strict=True)]
        + [_boxes(point, CAMP, CAMP_SIDES) for point in points]
    )
    costs = _costs(options, points, roads)
    # Whoever chooses first gets the best place, so a small map tries several orders.
    chance = np.random.RandomState(0)
    orders = [chance.permutation(2 * count) for _ in range(min(TRIES, 1 + 16_000 // count**2))]
    cost, chosen = min((_choose(options, costs, order) for order in orders), key=lambda tried: tried[0])
    centres = (chosen[:, :2] + chosen[:, 2:]) / 2
    return (centres[:count], centres[count:]) if cost < COLLISION else None


def _costs(options: Points, points: Points, roads: Points) -> Points:
    """The cost of each place for each name and camp, before the others have chosen."""
    boxes = np.asarray(shapely.box(*options.reshape(-1, 4).T))
    cities = shapely.STRtree(np.asarray(shapely.points(points)))
    lines = shapely.STRtree(np.asarray(shapely.linestrings(roads)))

    def near(tree: shapely.STRtree, distance: float) -> NDArray[np.intp]:
        found = tree.query(boxes, "dwithin", distance)[0]
        return np.bincount(found, minlength=len(boxes)).reshape(options.shape[:2])

    costs = np.tile(np.arange(options.shape[1]) * 0.6, (len(options), 1))
    costs += COLLISION * near(cities, CITY - 1)
    # Each box is near its own city. One that is near another too would be taken for that city's.
    costs += 20 * near(cities, CITY + 14) + 4 * near(cities, CITY + 24)
    # A banner on a road is worse than a name, as it would hide the head of an arrow.
    costs += near(lines, 1).clip(0, 2) * np.repeat([6, 10], len(points))[:, None]
    return costs


def _choose(options: Points, costs: Points, order: Iterable[int]) -> tuple[float, Points]:
    is_camp, city = np.divmod(np.arange(len(options)), len(options) // 2)
    chosen, paid = np.full((len(options), 4), np.nan), np.zeros(len(options))
    for item in [*order] * 3:
        boxes, chosen[item] = options[item], np.nan
        gaps = np.maximum(boxes[:, None, :2] - chosen[:, 2:], chosen[:, :2] - boxes[:, None, 2:])
        gaps = np.maximum(gaps[..., 0], gaps[..., 1])
        # A name close to another city's name or banners would be read with them.
        crowding = (gaps < 14) @ (np.where(is_camp & is_camp[item], 1, 22) * (city != city[item]))
        cost = costs[item] + COLLISION * (gaps < 0).sum(axis=1) + crowding
        chosen[item], paid[item] = boxes[cost.argmin()], cost.min()
    return float(paid.sum()), chosen


def _boxes(city: Points, size: tuple[float, float], sides: Sequence[tuple[float, float]]) -> Points:
    half, towards = np.array(size) / 2, np.array(sides)
    # A corner can come closer, as the city is round.
    reach = np.where((abs(towards) == 1).all(axis=1), CITY * 0.72, CITY)[:, None]
    centres = city + towards * (half + reach)
    return np.hstack([centres - half, centres + half])

"""Squares and straight lines. The computer asks thousands of times a game, so this is plain arithmetic."""

import math
from functools import lru_cache
from itertools import pairwise

from battles.sonae.rules.state import SIZE, Face, Spot
from pregame.rules.shapes import RIVER_WIDTH, Box, Ellipse, Point, Shape

HALF = SIZE / 2
ROUNDING = 1e-6
NEVER = math.inf


@lru_cache(maxsize=1024)
def heading(degrees: float) -> Point:
    return (math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360


def along(start: Point, way: Point, length: float) -> Point:
    return (start[0] + way[0] * length, start[1] + way[1] * length)


def direction(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1, 0)


def _in_axes(x: float, y: float, axis: Point) -> Point:
    return (x * axis[0] + y * axis[1], y * axis[0] - x * axis[1])


def seen_from(spot: Spot, point: Point) -> Point:
    """How far a point is ahead of a sonae's centre, and how far to its left."""
    return _in_axes(point[0] - spot.x, point[1] - spot.y, heading(spot.facing))


def beside(spot: Spot, ahead: float, left: float) -> Point:
    cos, sin = heading(spot.facing)
    return (spot.x + ahead * cos - left * sin, spot.y + ahead * sin + left * cos)


def corners(spot: Spot) -> list[Point]:
    """Lists a sonae's corners: front left, front right, rear right and rear left."""
    return [beside(spot, ahead * HALF, left * HALF) for ahead, left in ((1, 1), (1, -1), (-1, -1), (-1, 1))]


def quarter(spot: Spot, point: Point) -> int:
    """R78: the side of a sonae that a point lies off, in degrees from its facing.

    R78c: a point on a line through a corner belongs to the side that is nearer the front.
    """
    ahead, left = seen_from(spot, point)
    if ahead >= abs(left) - ROUNDING:
        return 0
    if -ahead > abs(left) + ROUNDING:
        return 180
    return 90 if left > 0 else 270


def face_towards(spot: Spot, point: Point) -> Face:
    side = quarter(spot, point)
    return "front" if side == 0 else "rear" if side == 180 else "flank"


def gap(one: Spot, other: Spot) -> float:
    """The widest straight strip between two squares that runs along a side. Negative if they overlap."""
    x, y = other.x - one.x, other.y - one.y
    (a, b), (c, d) = heading(one.facing), heading(other.facing)
    apart = max(abs(x * a + y * b), abs(y * a - x * b), abs(x * c + y * d), abs(y * c - x * d))
    return apart - HALF * (1 + abs(a * c + b * d) + abs(a * d - b * c))


def distance(one: Spot, other: Spot) -> float:
    """Measures between the nearest points of two squares that do not overlap."""
    offsets = (seen_from(a, corner) for a, b in ((one, other), (other, one)) for corner in corners(b))
    return min(math.hypot(max(abs(u) - HALF, 0), max(abs(v) - HALF, 0)) for u, v in offsets)


def overhang(facing: float) -> float:
    """How far a square reaches from its centre along the table's axes."""
    cos, sin = heading(facing)
    return HALF * (abs(cos) + abs(sin))


def within(spot: Spot, box: Box) -> bool:
    margin = overhang(spot.facing) - ROUNDING
    return (
        box.left + margin <= spot.x <= box.right - margin and box.near + margin <= spot.y <= box.far - margin
    )


def run_to_square(start: Point, way: Point, spot: Spot, margin: float = 0) -> float:
    """How far a line runs before it comes within a margin of a sonae."""
    start, way = seen_from(spot, start), _in_axes(*way, heading(spot.facing))
    if not margin:
        return _run_to_box(start, way, HALF, HALF)
    if _run_to_box(start, way, HALF + margin, HALF + margin) == NEVER:
        return NEVER
    return min(
        _run_to_box(start, way, HALF + margin, HALF),
        _run_to_box(start, way, HALF, HALF + margin),
        *(
            _run_to_disc((start[0] - u, start[1] - v), way, margin)
            for u in (-HALF, HALF)
            for v in (-HALF, HALF)
        ),
    )


def run_to_shape(start: Point, way: Point, shape: Shape) -> float:
    """How far a line runs before it meets a piece of terrain: 0 if it starts there."""
    if isinstance(shape, Ellipse):
        axis = heading(shape.angle)
        (x, y), (u, v) = _in_axes(start[0] - shape.x, start[1] - shape.y, axis), _in_axes(*way, axis)
        return _run_to_disc((x / shape.width, y / shape.height), (u / shape.width, v / shape.height), 0.5)
    bank = RIVER_WIDTH / 2
    runs = [_run_to_disc((start[0] - x, start[1] - y), way, bank) for x, y in shape.points]
    for a, b in pairwise(shape.points):
        axis = direction(a, b)
        offset = _in_axes(start[0] - (a[0] + b[0]) / 2, start[1] - (a[1] + b[1]) / 2, axis)
        runs.append(_run_to_box(offset, _in_axes(*way, axis), math.dist(a, b) / 2, bank))
    return min(runs)


def stands_in(point: Point, shape: Shape) -> bool:
    return run_to_shape(point, (1, 0), shape) == 0


def run_inside(start: Point, way: Point, box: Box, margin: float) -> float:
    """How far a line runs before it comes within a margin of a box's edge."""
    run = NEVER
    for at, pace, low, high in (
        (start[0], way[0], box.left, box.right),
        (start[1], way[1], box.near, box.far),
    ):
        if abs(pace) > ROUNDING:
            run = min(run, ((high - margin if pace > 0 else low + margin) - at) / pace)
    return max(run, 0)


def _run_to_box(start: Point, way: Point, half_width: float, half_depth: float) -> float:
    enters, leaves = 0.0, NEVER
    for at, pace, half in ((start[0], way[0], half_width), (start[1], way[1], half_depth)):
        if abs(pace) < ROUNDING:
            if abs(at) >= half:
                return NEVER
        else:
            middle, spread = -at / pace, half / abs(pace)
            enters, leaves = max(enters, middle - spread), min(leaves, middle + spread)
    return enters if enters < leaves else NEVER


def _run_to_disc(start: Point, way: Point, radius: float) -> float:
    outside = start[0] ** 2 + start[1] ** 2 - radius**2
    if outside < 0:
        return 0
    closing, pace = -(start[0] * way[0] + start[1] * way[1]), way[0] ** 2 + way[1] ** 2
    square = closing**2 - pace * outside
    return (closing - math.sqrt(square)) / pace if closing > 0 and square > 0 else NEVER

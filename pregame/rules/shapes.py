"""The table and the shapes on it, in inches. Side 0's long edge is y = 0."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, Literal

import shapely
from shapely.geometry.base import BaseGeometry

Point = tuple[float, float]
Edge = Literal["near", "far", "left", "right"]

RIVER_WIDTH = 3
ZONE_DEPTH = 12
OUTLINE_POINTS = 180  # Within 0.001″ of the true curve at the largest size.
SLIVER = 1e-9  # An area so small is rounding in floating point, where two things only touch.


@dataclass(frozen=True)
class Box:
    left: float
    near: float
    right: float
    far: float

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.near <= point[1] <= self.far

    @property
    def area(self) -> BaseGeometry:
        return shapely.box(self.left, self.near, self.right, self.far)


@dataclass(frozen=True)
class Table:
    width: int = 72
    depth: int = 48
    # Of each side's deployment zone. Only a scenario changes them.
    zone_depths: tuple[int, int] = field(default=(ZONE_DEPTH, ZONE_DEPTH), repr=False)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.depth)

    def half(self, side: int) -> Box:
        return self.turned_box(Box(0, 0, self.width, self.depth / 2), side)

    def turned_point(self, point: Point, side: int) -> Point:
        """Converts between the table's axes and a side's, which run from its left hand and long edge."""
        return (self.width - point[0], self.depth - point[1]) if side else point

    def turned_box(self, box: Box, side: int) -> Box:
        if not side:
            return box
        return Box(self.width - box.right, self.depth - box.far, self.width - box.left, self.depth - box.near)

    def gaps(self, box: Box) -> dict[Edge, float]:
        """The distance to each edge, which is negative where the box overhangs."""
        return {
            "near": box.near,
            "far": self.depth - box.far,
            "left": box.left,
            "right": self.width - box.right,
        }

    def point_gaps(self, point: Point) -> dict[Edge, float]:
        return self.gaps(Box(*point, *point))


@dataclass(frozen=True)
class Ellipse:
    """A centre, two full axes, and the first axis's angle in degrees from +x towards +y."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0

    @property
    def centre(self) -> Point:
        return (self.x, self.y)

    @property
    def box(self) -> Box:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        across = math.hypot(self.width * cos, self.height * sin) / 2
        up = math.hypot(self.width * sin, self.height * cos) / 2
        return Box(self.x - across, self.y - up, self.x + across, self.y + up)


@dataclass(frozen=True)
class River:
    """The line down its middle: an end, up to three bends, and the other end."""

    points: tuple[Point, ...]
    width: ClassVar[int] = RIVER_WIDTH


Shape = Ellipse | River


def turned(shape: Shape, table: Table, side: int) -> Shape:
    """The shape in a side's axes, or back again. Half a turn leaves an ellipse's angle as it was."""
    if isinstance(shape, River):
        return River(tuple(table.turned_point(point, side) for point in shape.points))
    x, y = table.turned_point(shape.centre, side)
    return replace(shape, x=x, y=y)


@lru_cache(maxsize=256)
def footprint(shape: Shape) -> BaseGeometry:
    if isinstance(shape, River):
        return shapely.LineString(shape.points).buffer(RIVER_WIDTH / 2, quad_segs=24)
    cos, sin = math.cos(math.radians(shape.angle)), math.sin(math.radians(shape.angle))
    turns = (math.tau * step / OUTLINE_POINTS for step in range(OUTLINE_POINTS))
    rim = ((shape.width / 2 * math.cos(turn), shape.height / 2 * math.sin(turn)) for turn in turns)
    return shapely.polygons([(shape.x + u * cos - v * sin, shape.y + u * sin + v * cos) for u, v in rim])


def overlap(one: BaseGeometry, other: BaseGeometry) -> bool:
    """Touching is not overlapping."""
    return bool(one.intersects(other)) and one.intersection(other).area > SLIVER

"""The table from one long edge, as its picture and its forms have it."""

from dataclasses import dataclass

import shapely

from battles.sonae.rules.state import Spot
from pregame.rules.shapes import Point, Shape, Table, footprint


@dataclass(frozen=True)
class Pose:
    """A spot in the picture, where y runs down and a bearing runs clockwise from straight up."""

    x: float
    y: float
    bearing: float


@dataclass(frozen=True)
class Axes:
    table: Table
    near: int  # The side whose edge is at the foot of the picture.

    def own(self, point: Point) -> Point:
        """Converts between the rules' axes and a form's, which run from the left and the near edge."""
        return self.table.turned_point(point, self.near)

    def drawn(self, point: Point) -> Point:
        across, up = self.own(point)
        return (round(across, 2), round(self.table.depth - up, 2))

    def outline(self, shape: Shape) -> list[Point]:
        """Returns a shape's outline in a form's axes."""
        return [
            self.own((x, y)) for x, y in shapely.get_coordinates(footprint(shape).simplify(0.02)).tolist()
        ]

    def turned(self, angle: float) -> float:
        """Converts between a facing and a bearing."""
        return (90 + 180 * self.near - angle) % 360

    def pose(self, spot: Spot) -> Pose:
        return Pose(*self.drawn(spot.centre), round(self.turned(spot.facing), 1))

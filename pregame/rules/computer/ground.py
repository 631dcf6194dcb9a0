"""What a piece of terrain is worth to the computer, by where it lies."""

import math
from dataclasses import dataclass

import shapely

from pregame.rules.computer.troops import horse_share
from pregame.rules.figures import PIECES
from pregame.rules.shapes import RIVER_WIDTH, Point, River, Shape, Table, footprint
from pregame.rules.state import Board, Piece, enemy
from pregame.rules.zones import DEPLOYMENT_DEPTH, rolled_zone

HILLS = ("steep-hill", "gentle-hill")
# How much each kind slows horse.
ROUGH = {
    "steep-hill": 0.8,
    "gentle-hill": 0,
    "forest": 1,
    "river": 1,
    "built-up": 1,
    "rice-paddy": 0.9,
    "field": 0.4,
    "marsh": 1,
}
RIVER_SAMPLES = 12


@dataclass(frozen=True)
class Taste:
    table: Table
    side: int
    rides: bool  # It wants open ground, where otherwise it wants a position to hold.
    hides: bool  # It has a stratagem that needs cover.

    def worth(self, kind: str, shape: Shape) -> float:
        if isinstance(shape, River):
            line = shapely.LineString(shape.points)
            shares = [(n + 0.5) / RIVER_SAMPLES for n in range(RIVER_SAMPLES)]
            points = shapely.get_coordinates(shapely.line_interpolate_point(line, shares, normalized=True))
            average = sum(self.worth_at(kind, (x, y)) for x, y in points.tolist()) / RIVER_SAMPLES
            return average * line.length * RIVER_WIDTH
        return self.worth_at(kind, shape.centre) * math.pi * shape.width * shape.height / 4

    def worth_at(self, kind: str, point: Point) -> float:
        """The worth of one square inch of that terrain at a point."""
        x, y = self.table.turned_point(point, self.side)
        depth = self.table.depth
        central = 1 - abs(2 * x / self.table.width - 1)
        front = min(DEPLOYMENT_DEPTH, depth / 3)
        # Whoever has a hill or a village at the front of their zone will stand on it.
        strongpoint = (0.2 + central) * (_near(y, front, 8) - _near(y, depth - front, 8))
        worth = strongpoint * (0.4 if self.rides else 1) if kind in (*HILLS, "built-up") else 0
        if self.rides:
            # Its horse must form up in its own zone, and ride from there across the middle.
            ridden = 1 if y < depth / 2 else _near(y, depth / 2, depth / 3)
            worth -= ROUGH[kind] * (0.05 + central) * (0.5 + ridden)
        elif kind not in HILLS:
            # A wood guards a flank, but before the centre it would mask the guns.
            across = _near(central, 0.45, 0.3) if kind == "forest" else 0.2 + central
            obstacle = _near(y, front + 5, 7) - 0.6 * _near(y, 0, 8) - 0.5 * _near(y, depth - front, 7)
            worth += ROUGH[kind] * across * obstacle
        if self.hides and PIECES[kind].hides:
            worth += 2 * _near(central, 0.35, 0.35) * _near(y, depth / 2 - 5, 10)
        return worth


def taste_of(board: Board, side: int, stratagems: tuple[str, ...]) -> Taste:
    own, theirs = horse_share(board, side), horse_share(board, enemy(side))
    hides = not {"ambush", "woodpecker"}.isdisjoint(stratagems)
    return Taste(board.terms.table, side, own > 0.5 or own > theirs + 0.15, hides)


def centre_of(board: Board, piece: Piece) -> Point:
    """On the real table, the middle of the rolled half is all that it knows."""
    centre = (
        footprint(piece.final) if piece.final else board.terms.table.half(rolled_zone(piece).side).area
    ).centroid
    return (centre.x, centre.y)


def _near(value: float, best: float, spread: float) -> float:
    return math.exp(-(((value - best) / spread) ** 2))

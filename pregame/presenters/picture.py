"""The table as one player sees it: their long edge at the foot of the picture, an inch to a unit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely
from django.utils.functional import cached_property
from shapely.geometry.base import BaseGeometry

from core.text.messages import Message
from pregame.presenters.laying import Laying
from pregame.rules import cover
from pregame.rules.placement import REACH
from pregame.rules.shapes import Box, Edge, Ellipse, Point, River, Shape, turned
from pregame.rules.state import SIDES, Ambush, Piece, View
from pregame.rules.zones import deployment_zone, maku_zone, rolled_zone

EDGE_GLOW = 2  # How thick a lit stretch of edge is drawn.
LARGEST_SCALE = 2
# The rings of a piece, as shares of its size. A hill's are its contours.
RINGS = {"steep-hill": (1, 0.78, 0.56, 0.34), "gentle-hill": (1, 0.6)}

Rectangle = tuple[float, float, float, float]  # x, y, width and height.


@dataclass(frozen=True)
class Drawn:
    kind: str
    number: int
    centre: Point
    turn: float = 0
    rings: tuple[tuple[float, float, float], ...] = ()  # A share, and its two radii.
    course: tuple[Point, ...] = ()


class Picture:
    def __init__(self, seen: View, names: Sequence[str]) -> None:
        self.seen, self.board, self.table = seen, seen.board, seen.board.terms.table
        self.side = seen.viewer or 0
        self.names = names
        self.across = range(12, self.table.width, 12)
        self.up = [(mark, self.table.depth - mark) for mark in range(12, self.table.depth, 12)]
        # Figures grow with the table, so as to stay legible, until a number would hide its piece.
        self.scale = round(min(max(self.table.width / 72, self.table.depth / 48), LARGEST_SCALE), 2)

    @cached_property
    def pieces(self) -> list[Drawn]:
        shapes = ((piece, piece.final) for piece in self.board.pieces if piece.final)
        return [self.drawn(piece, turned(shape, self.table, self.side)) for piece, shape in shapes]

    @cached_property
    def laying(self) -> Laying:
        return Laying(self.board, self.side, self.names, self.scale)

    @property
    def lit(self) -> list[Rectangle]:
        if self.board.step in ("placement", "discard"):
            return [self._rectangle(box) for box in rolled_zone(self.board.pieces[-1]).boxes(self.table)]
        if self.board.step == "maku" and self.seen.viewer in self.board.awaited:
            return [self._rectangle(maku_zone(self.table, self.side))]
        return []

    @property
    def zone(self) -> dict[str, Message | str]:
        """The rolled zone of the piece in hand, from this side."""
        zone = rolled_zone(self.board.pieces[-1])
        words = zone.described("your" if zone.side == self.seen.viewer else "named", self.names[zone.side])
        half = "near" if zone.side == self.side else "far"
        return {"part": zone.part, "half": half, "words": words}

    @property
    def reach(self) -> list[tuple[Point, int]]:
        """The centre and radius of each circle within which the piece in hand may be moved."""
        piece = self.board.pieces[-1] if self.board.step == "reply" else None
        if not (piece and piece.placed and piece.reply in REACH):
            return []
        points = piece.placed.points if isinstance(piece.placed, River) else [piece.placed.centre]
        return [(self._point(point), REACH[piece.reply]) for point in points]

    @property
    def deployment_zones(self) -> list[Rectangle]:
        shown = self.board.reached("plans")
        return [self._rectangle(deployment_zone(self.table, side)) for side in SIDES if shown]

    @property
    def makus(self) -> list[tuple[Point, str]]:
        return [(self._point(force.maku), force.army.faction) for force in self.board.sides if force.maku]

    @property
    def ambushes(self) -> list[Point]:
        """The spots of the viewer's own ambushes, which are secret."""
        plans = self.seen.secrets.plans or ()
        return [self._point(plan.spot) for plan in plans if isinstance(plan, Ambush) and plan.spot]

    @property
    def ambush_grounds(self) -> Iterator[tuple[str, str, Point]]:
        """Each place for an ambush: its value in the form, its outline, and a spot in the player's axes."""
        for piece, how in cover.ambush_places(self.board, self.side):
            if spot := cover.usual_spot(self.board, self.side, piece, how):
                outline = self._outline(cover.ambush_ground(self.board, self.side, piece, how))
                yield f"{piece.number}-{how}", outline, self.table.turned_point(spot, self.side)

    def gaps(self, point: Point) -> dict[Edge, float]:
        """The distance to each edge, as this player sees the table."""
        return self.table.point_gaps(self.table.turned_point(point, self.side))

    def in_hand(self, shape: Shape) -> Drawn:
        return self.drawn(self.board.pieces[-1], shape)

    def drawn(self, piece: Piece, shape: Shape) -> Drawn:
        """`shape` is in this player's own axes."""
        if isinstance(shape, Ellipse):
            rings = tuple((s, shape.width * s / 2, shape.height * s / 2) for s in RINGS.get(piece.kind, (1,)))
            return Drawn(piece.kind, piece.number, self._flipped(shape.centre), -shape.angle, rings)
        course = tuple(map(self._flipped, shape.points))
        middle = shapely.LineString(course).interpolate(0.5, normalized=True)
        return Drawn(piece.kind, piece.number, (middle.x, middle.y), course=course)

    def _flipped(self, point: Point) -> Point:
        return (round(float(point[0]), 2), round(float(self.table.depth - point[1]), 2))

    def _point(self, point: Point) -> Point:
        return self._flipped(self.table.turned_point(point, self.side))

    def _rectangle(self, box: Box) -> Rectangle:
        box = self.table.turned_box(box, self.side)
        x, y = self._flipped((box.left, box.far))
        width, height = box.right - box.left, box.far - box.near
        # A stretch of edge is drawn astride it, and the table clips away the outer half.
        if not width:
            return x - EDGE_GLOW, y, 2 * EDGE_GLOW, height
        return (x, y, width, height) if height else (x, y - EDGE_GLOW, width, 2 * EDGE_GLOW)

    def _outline(self, ground: BaseGeometry) -> str:
        rings = shapely.get_rings(shapely.get_parts(ground.simplify(0.03)))
        return "".join(
            "M" + "L".join("{},{}".format(*self._point(p)) for p in ring.coords) + "Z" for ring in rings
        )

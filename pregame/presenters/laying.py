"""How to lay the table out for real: what to fetch, and what to measure, as one player stands."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from django.utils.functional import cached_property

from core.text.messages import Message
from pregame.rules.figures import KINDS
from pregame.rules.shapes import RIVER_WIDTH, Edge, Point, River, Shape
from pregame.rules.state import Board, Piece

AXES: tuple[tuple[Edge, Edge], ...] = (("left", "right"), ("near", "far"))
FIGURE_ROOM = 3.2  # What a figure takes of the frame, in inches of a 72″ table.


@dataclass(frozen=True)
class Gap:
    edge: Edge
    inches: int

    @property
    def words(self) -> Message:
        return Message(f"pregame.gap.{'from' if self.inches else 'on'}.{self.edge}", inches=self.inches)


@dataclass(frozen=True)
class Mark:
    """A point to measure to: a piece's centre, a point of a river, or a maku."""

    label: Message | None
    # In the picture, whose y runs down from the far edge.
    at: Point
    gaps: tuple[Gap, ...]
    letter: str = ""  # Only a river's points have one.


@dataclass(frozen=True)
class Placed:
    label: Message
    size: Message | None
    marks: list[Mark]


@dataclass(frozen=True)
class Tape:
    """A line from a mark to an edge, with its length written on the frame.

    It runs square to the edge as far as `bend`, and only then turns aside to a figure that was crowded out.
    """

    start: Point
    bend: Point
    end: Point
    figure_at: Point
    inches: int


@dataclass(frozen=True)
class Stock:
    kind: str
    counted: Message
    sizes: list[Message]


class Laying:
    def __init__(self, board: Board, side: int, names: Sequence[str], scale: float = 1) -> None:
        self.board, self.table, self.side, self.names = board, board.terms.table, side, names
        self.room = FIGURE_ROOM * scale

    @cached_property
    def shelf(self) -> list[Stock]:
        kinds = {kind: [each for each in self.board.standing if each.kind == kind] for kind in KINDS}
        return [
            Stock(kind, KINDS[kind].several(len(pieces)), _sizes(pieces))
            for kind, pieces in kinds.items()
            if pieces
        ]

    @cached_property
    def pieces(self) -> list[Placed]:
        letters = itertools.cycle(ascii_lowercase)
        return [
            Placed(piece.label, _size(piece.final), self._marks(piece.final, letters))
            for piece in self.board.standing
            if piece.final
        ]

    @property
    def makus(self) -> list[Placed]:
        return [
            Placed(Message("pregame.maku-of", name=name), None, [self._mark(force.maku)])
            for name, force in zip(self.names, self.board.sides, strict=True)
            if force.maku
        ]

    @property
    def river_points(self) -> list[Mark]:
        return [mark for piece in self.pieces for mark in piece.marks if mark.letter]

    @cached_property
    def tapes(self) -> list[Tape]:
        return list(self._tapes())

    def _tapes(self) -> Iterator[Tape]:
        """Those of the pieces. A river's and a maku's would run along the water and the zones."""
        centres = [mark for piece in self.pieces for mark in piece.marks if not mark.letter]
        width, depth, out = self.table.width, self.table.depth, self.room / 2
        frames: dict[Edge, tuple[float, float]] = {
            "left": (0, -out),
            "right": (width, out),
            "far": (0, -out),
            "near": (depth, out),
        }
        for edge, (line, outward) in frames.items():
            along = int(edge in AXES[0])
            found = [(mark.at, gap.inches) for mark in centres for gap in mark.gaps if gap.edge == edge]
            found.sort(key=lambda each: each[0][along])
            places = _spread([at[along] for at, _ in found], self.room, depth if along else width)
            for (at, inches), place in zip(found, places, strict=True):
                short = round(line - math.copysign(min(out, inches), outward), 2)
                points = (short, at[along]), (line, place), (line + outward, place)
                bend, end, figure = points if along else ((y, x) for x, y in points)
                yield Tape(at, bend, end, figure, inches)

    def _marks(self, shape: Shape, letters: Iterator[str]) -> list[Mark]:
        if not isinstance(shape, River):
            return [self._mark(shape.centre)]
        parts = ["starts", *["bends"] * (len(shape.points) - 2), "ends"]
        return [
            self._mark(point, Message(f"pregame.course.{part}"), next(letters))
            for point, part in zip(shape.points, parts, strict=True)
        ]

    def _mark(self, spot: Point, label: Message | None = None, letter: str = "") -> Mark:
        point = self.table.turned_point(spot, self.side)
        gaps = self.table.point_gaps(point)
        nearest = (min(edges, key=gaps.__getitem__) for edges in AXES)
        at = (round(point[0], 2), round(self.table.depth - point[1], 2))
        return Mark(label, at, tuple(Gap(edge, whole_inches(gaps[edge])) for edge in nearest), letter)


def whole_inches(inches: float) -> int:
    """Scenery is laid by eye and tape, so a tenth of an inch is noise."""
    return math.floor(inches + 0.5)


def _sizes(pieces: list[Piece]) -> list[Message]:
    sizes = [_size(piece.final) for piece in pieces if piece.final]
    return [Message("pregame.size-each", size=sizes[0])] if sizes[1:] and len(set(sizes)) == 1 else sizes


def _size(shape: Shape) -> Message:
    if isinstance(shape, River):
        length = sum(itertools.starmap(math.dist, itertools.pairwise(shape.points)))
        return Message("pregame.size", long=whole_inches(length), wide=RIVER_WIDTH)
    wide, long = sorted((shape.width, shape.height))
    return Message("pregame.size", long=whole_inches(long), wide=whole_inches(wide))


def _spread(places: list[float], room: float, length: float) -> list[float]:
    """Moves sorted places apart until each has room, keeping them within the length."""
    spread = list(itertools.accumulate(places, lambda before, place: max(place, before + room)))
    for index in reversed(range(len(spread))):
        length = min(spread[index], length)
        spread[index] = round(length, 2)
        length -= room
    return spread

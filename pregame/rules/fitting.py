"""Judges where a piece of terrain may lie (R23 to R27), and says why not.

Each check returns the shape as it will stand: one that misses an edge by less than the eye can
see is set exactly on it, since nobody can type the position of a turned ellipse to the last digit.
"""

import itertools
import math
from dataclasses import astuple, replace

import shapely

from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.shapes import RIVER_WIDTH, Edge, Ellipse, Point, River, Shape, Table, footprint, overlap
from pregame.rules.state import Board
from pregame.rules.zones import CLEAR_OF_EDGES, Zone, rolled_zone

SMALLEST, LARGEST = 2, 12
MOST_BENDS = 3
SNAP = 0.06
SLACK = 1e-6  # For rounding in floating point alone.
INWARDS: dict[Edge, Point] = {"near": (0, 1), "far": (0, -1), "left": (1, 0), "right": (-1, 0)}


def check_placement(board: Board, side: int, shape: Shape | None) -> Shape:
    """Judges the piece in hand as placed by `side`, which is its owner or, under R28, the opponent."""
    zone, table = rolled_zone(board.pieces[-1]), board.terms.table
    where = zone.described("your" if zone.side == side else "your-opponent")
    shape = _well_formed(board, shape)
    if isinstance(shape, River):
        _check_river_zone(shape, zone, table, where)
    else:
        shape = _in_zone(shape, zone, table, where)
    _check_clear(board, shape)
    return shape


def check_move(board: Board, shape: Shape | None, reach: int) -> Shape:
    placed = board.pieces[-1].placed
    shape = _well_formed(board, shape)
    if isinstance(shape, River) and isinstance(placed, River):
        if len(shape.points) != len(placed.points):
            raise Refused("pregame.move-changes-bends", ruling="R27")
        distance = max(map(math.dist, shape.points, placed.points))
    else:
        assert isinstance(shape, Ellipse) and isinstance(placed, Ellipse)
        if (shape.width, shape.height) != (placed.width, placed.height):
            raise Refused("pregame.move-changes-size", ruling="R26")
        distance = math.dist(shape.centre, placed.centre)
    if distance > reach + SLACK:
        raise Refused("pregame.moved-too-far", ruling="R26", over=_over(distance - reach), reach=reach)
    _check_clear(board, shape)
    return shape


def _well_formed(board: Board, shape: Shape | None) -> Shape:
    is_river = board.pieces[-1].kind == "river"
    if shape is None or isinstance(shape, River) != is_river:
        raise Refused("pregame.needs-course" if is_river else "pregame.needs-position")
    numbers = itertools.chain(*shape.points) if isinstance(shape, River) else astuple(shape)
    if not all(abs(number) < 1e6 for number in numbers):
        raise Refused("pregame.bad-position")
    if isinstance(shape, River):
        return _river_on_table(shape, board.terms.table)
    return _ellipse_on_table(shape, board.terms.table)


def _ellipse_on_table(ellipse: Ellipse, table: Table) -> Ellipse:
    for part, size in (("width", ellipse.width), ("height", ellipse.height)):
        if not SMALLEST <= size <= LARGEST:
            raise Refused("pregame.bad-size", part, "R24", least=SMALLEST, most=LARGEST)
    for edge, gap in table.gaps(ellipse.box).items():
        if gap < -SNAP:
            raise Refused("pregame.overhangs", ruling="R25", over=_over(-gap))
        if gap < 0:
            ellipse = _onto(ellipse, edge, gap)
    return replace(ellipse, angle=ellipse.angle % 180)


def _in_zone(ellipse: Ellipse, zone: Zone, table: Table, where: Message) -> Ellipse:
    gaps = table.gaps(ellipse.box)
    if zone.part == "middle":
        if (nearest := min(gaps.values())) < CLEAR_OF_EDGES - SLACK:
            raise Refused(
                "pregame.too-near-edge", ruling="R25", where=where, by=_over(CLEAR_OF_EDGES - nearest)
            )
    else:
        edge = min(_edges(zone), key=gaps.__getitem__)
        if gaps[edge] > SNAP:
            raise Refused("pregame.short-of-edge", ruling="R25", where=where, by=_over(gaps[edge]))
        ellipse = _onto(ellipse, edge, gaps[edge])
    if not table.half(zone.side).holds(ellipse.centre):
        raise Refused("pregame.wrong-half", ruling="R25", where=where)
    return ellipse


def _river_on_table(river: River, table: Table) -> River:
    if not 2 <= len(river.points) <= MOST_BENDS + 2:
        raise Refused("pregame.river-bends", ruling="R27", count=MOST_BENDS)
    first, *bends, last = river.points
    (first, source), (last, mouth) = _river_end(first, table), _river_end(last, table)
    if source == mouth:
        raise Refused("pregame.river-one-edge", ruling="R27")
    if any(min(table.point_gaps(bend).values()) < RIVER_WIDTH / 2 - SLACK for bend in bends):
        raise Refused("pregame.bend-near-edge", ruling="R27a", clear=RIVER_WIDTH / 2)
    points = (first, *bends, last)
    if min(itertools.starmap(math.dist, itertools.pairwise(points))) < 1 - SLACK:
        raise Refused("pregame.bends-too-close", ruling="R27a")
    if not shapely.LineString(points).is_simple:
        raise Refused("pregame.river-crosses-itself", ruling="R27a")
    return River(points)


def _river_end(point: Point, table: Table) -> tuple[Point, Edge]:
    (edge, gap), (_, next_gap), *_ = sorted(table.point_gaps(point).items(), key=lambda item: item[1])
    if abs(gap) > SNAP:
        raise Refused("pregame.river-end-off-edge", ruling="R27")
    if next_gap < RIVER_WIDTH / 2 - SLACK:
        raise Refused("pregame.river-end-near-corner", ruling="R27a", clear=RIVER_WIDTH / 2)
    x, y = point
    return {"near": (x, 0), "far": (x, table.depth), "left": (0, y), "right": (table.width, y)}[edge], edge


def _check_river_zone(river: River, zone: Zone, table: Table, where: Message) -> None:
    boxes = zone.boxes(table)
    if zone.part == "middle":
        if not shapely.LineString(river.points).intersects(boxes[0].area):
            raise Refused("pregame.river-misses-zone", ruling="R27", where=where)
    elif not any(box.holds(end) for box in boxes for end in (river.points[0], river.points[-1])):
        raise Refused("pregame.river-ends-miss-zone", ruling="R27", where=where)


def _check_clear(board: Board, shape: Shape) -> None:
    for other in board.pieces[:-1]:
        if other.final and overlap(footprint(shape), footprint(other.final)):
            raise Refused("pregame.overlaps", ruling="R25", piece=other.label)


def _edges(zone: Zone) -> list[Edge]:
    return ["left", "right"] if zone.part == "short-edge" else ["far" if zone.side else "near"]


def _onto(ellipse: Ellipse, edge: Edge, gap: float) -> Ellipse:
    return replace(ellipse, x=ellipse.x - gap * INWARDS[edge][0], y=ellipse.y - gap * INWARDS[edge][1])


def _over(distance: float) -> float:
    """Rounds up, so that a small fault never reads as 0″."""
    return math.ceil(distance * 10 - SLACK) / 10

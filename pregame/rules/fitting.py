"""Judges where a piece of terrain may lie (R23 to R27), and says why not.

Each check returns the shape as it will stand: one that misses an edge by less than the eye can
see is set exactly on it, since nobody can type the position of a turned ellipse to the last digit.
"""

import itertools
import math
from dataclasses import astuple, replace

import shapely

from core.engine.game import Refused
from core.text.words import inches
from pregame.rules.shapes import RIVER_WIDTH, Edge, Ellipse, Point, River, Shape, Table, footprint, overlap
from pregame.rules.state import Board
from pregame.rules.zones import CLEAR_OF_EDGES, Zone, rolled_zone

SMALLEST, LARGEST = 2, 12
MOST_BENDS = 3
SNAP = 0.06
SLACK = 1e-6  # For rounding in floating point alone.
INWARDS: dict[Edge, Point] = {"near": (0, 1), "far": (0, -1), "left": (1, 0), "right": (-1, 0)}


def check_placement(board: Board, seat: int, shape: Shape | None) -> Shape:
    """The piece in hand, placed by `seat`: its owner, or the opponent under R28."""
    zone, table = rolled_zone(board.pieces[-1]), board.terms.table
    where = zone.in_words("your" if zone.seat == seat else "your opponent's")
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
            raise Refused("A move cannot add or remove a bend.", ruling="R27")
        distance = max(map(math.dist, shape.points, placed.points))
    else:
        assert isinstance(shape, Ellipse) and isinstance(placed, Ellipse)
        if (shape.width, shape.height) != (placed.width, placed.height):
            raise Refused("A move keeps the piece's size.", ruling="R26")
        distance = math.dist(shape.centre, placed.centre)
    if distance > reach + SLACK:
        raise Refused(
            f"That moves it {_over(distance - reach)} further than the {reach}″ allowed.", ruling="R26"
        )
    _check_clear(board, shape)
    return shape


def _well_formed(board: Board, shape: Shape | None) -> Shape:
    is_river = board.pieces[-1].kind == "river"
    if shape is None or isinstance(shape, River) != is_river:
        raise Refused(
            "Give the river's ends and bends." if is_river else "Give the piece's position and size."
        )
    numbers = itertools.chain(*shape.points) if isinstance(shape, River) else astuple(shape)
    if not all(abs(number) < 1e6 for number in numbers):
        raise Refused("A position must be a number of inches on the table.")
    if isinstance(shape, River):
        return _river_on_table(shape, board.terms.table)
    return _ellipse_on_table(shape, board.terms.table)


def _ellipse_on_table(ellipse: Ellipse, table: Table) -> Ellipse:
    for part, size in (("width", ellipse.width), ("height", ellipse.height)):
        if not SMALLEST <= size <= LARGEST:
            raise Refused(f"A piece is {SMALLEST}″ to {LARGEST}″ on each axis.", part, "R24")
    for edge, gap in table.gaps(ellipse.box).items():
        if gap < -SNAP:
            raise Refused(f"It hangs {_over(-gap)} over the edge of the table.", ruling="R25")
        if gap < 0:
            ellipse = _onto(ellipse, edge, gap)
    return replace(ellipse, angle=ellipse.angle % 180)


def _in_zone(ellipse: Ellipse, zone: Zone, table: Table, where: str) -> Ellipse:
    gaps = table.gaps(ellipse.box)
    if zone.part == "middle":
        if (nearest := min(gaps.values())) < CLEAR_OF_EDGES - SLACK:
            raise Refused(
                f"It must lie {where}. It is {_over(CLEAR_OF_EDGES - nearest)} too near one.", ruling="R25"
            )
    else:
        edge = min(_edges(zone), key=gaps.__getitem__)
        if gaps[edge] > SNAP:
            raise Refused(f"It must lie {where}. It is {_over(gaps[edge])} short of touching.", ruling="R25")
        ellipse = _onto(ellipse, edge, gaps[edge])
    if not table.half(zone.seat).holds(ellipse.centre):
        raise Refused(f"It must lie {where}. Its centre is in the other half.", ruling="R25")
    return ellipse


def _river_on_table(river: River, table: Table) -> River:
    if not 2 <= len(river.points) <= MOST_BENDS + 2:
        raise Refused(f"A river has two ends and up to {MOST_BENDS} bends.", ruling="R27")
    first, *bends, last = river.points
    (first, source), (last, mouth) = _river_end(first, table), _river_end(last, table)
    if source == mouth:
        raise Refused("A river joins two different edges.", ruling="R27")
    if any(min(table.point_gaps(bend).values()) < RIVER_WIDTH / 2 - SLACK for bend in bends):
        raise Refused(f"A bend must be {inches(RIVER_WIDTH / 2)} or more inside the table.", ruling="R27a")
    points = (first, *bends, last)
    if min(itertools.starmap(math.dist, itertools.pairwise(points))) < 1 - SLACK:
        raise Refused("A river's bends and ends must be 1″ or more apart.", ruling="R27a")
    if not shapely.LineString(points).is_simple:
        raise Refused("A river cannot cross itself.", ruling="R27a")
    return River(points)


def _river_end(point: Point, table: Table) -> tuple[Point, Edge]:
    (edge, gap), (_, next_gap), *_ = sorted(table.point_gaps(point).items(), key=lambda item: item[1])
    if abs(gap) > SNAP:
        raise Refused("Each end of a river lies on an edge of the table.", ruling="R27")
    if next_gap < RIVER_WIDTH / 2 - SLACK:
        raise Refused(f"A river ends {inches(RIVER_WIDTH / 2)} or more from a corner.", ruling="R27a")
    x, y = point
    return {"near": (x, 0), "far": (x, table.depth), "left": (0, y), "right": (table.width, y)}[edge], edge


def _check_river_zone(river: River, zone: Zone, table: Table, where: str) -> None:
    boxes = zone.boxes(table)
    if zone.part == "middle":
        if not shapely.LineString(river.points).intersects(boxes[0].area):
            raise Refused(f"The river must pass through the ground {where}.", ruling="R27")
    elif not any(box.holds(end) for box in boxes for end in (river.points[0], river.points[-1])):
        raise Refused(f"One end of the river must lie {where}.", ruling="R27")


def _check_clear(board: Board, shape: Shape) -> None:
    for other in board.pieces[:-1]:
        if other.final and overlap(footprint(shape), footprint(other.final)):
            raise Refused(f"It overlaps {other.name}.", ruling="R25")


def _edges(zone: Zone) -> list[Edge]:
    return ["left", "right"] if zone.part == "short-edge" else ["far" if zone.seat else "near"]


def _onto(ellipse: Ellipse, edge: Edge, gap: float) -> Ellipse:
    return replace(ellipse, x=ellipse.x - gap * INWARDS[edge][0], y=ellipse.y - gap * INWARDS[edge][1])


def _over(distance: float) -> str:
    """Rounded up, so that a small fault never reads as 0″."""
    return inches(math.ceil(distance * 10 - SLACK) / 10)

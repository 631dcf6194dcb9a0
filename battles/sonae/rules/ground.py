"""Where a sonae can go, whom it touches, and whom it can see."""

import math
from collections.abc import Callable, Iterator

from battles.sonae.rules import geometry
from battles.sonae.rules.geometry import HALF, ROUNDING, along, bearing, direction, gap, heading
from battles.sonae.rules.state import DIFFICULT_MOVE, MOVE, SIZE, Board, Sonae, Spot
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.shapes import Box, Point

CONTACT = 0.01
CLEAR = 0.25  # R78b: how far short of an enemy a plain move stops.
LANE = HALF - 0.01  # R78a. A hair under half a side, so that a sonae can slide along one that it touches.
APART = SIZE * math.sqrt(2) + CLEAR  # Centres this far apart are clear at any facing.
SLACK = 0.02  # A tapped point comes rounded.
SHIFTS = (0, 1, -1, 2, -2, 3, -3)  # R76a: how far off centre an assault may strike a face.
RAYS = 120


def spot_of(sonae: Sonae) -> Spot:
    assert sonae.spot
    return sonae.spot


def touching(board: Board, sonae: Sonae) -> list[Sonae]:
    """Lists the enemies that a sonae is in contact with."""
    here = sonae.spot
    return [each for each in board.enemies(sonae) if here and each.spot and gap(here, each.spot) <= CONTACT]


def _others(board: Board, sonae: Sonae, point: Point, radius: float) -> Iterator[tuple[Sonae, Spot]]:
    x, y = point
    for each in board.sonae:
        spot = each.spot
        if spot and each.id != sonae.id and math.hypot(spot.x - x, spot.y - y) < radius:
            yield each, spot


def why_not_there(board: Board, sonae: Sonae, spot: Spot, clear: float = CLEAR) -> Message | None:
    if not geometry.within(spot, board.table.box):
        return Message("sonae.off-the-table", lord=sonae.lord)
    for other, there in _others(board, sonae, spot.centre, APART):
        between = gap(spot, there)
        if between < -ROUNDING:
            return Message("sonae.taken", lord=other.lord)
        if other.side != sonae.side and between < clear - ROUNDING:
            return Message("sonae.too-close", lord=other.lord)
    return None


def allowance(board: Board, start: Point, way: Point) -> float:
    """The length of a move this way: 6, or up to the edge of difficult ground, or 3 across it."""
    runs = (geometry.run_to_shape(start, way, piece.shape) for piece in board.terrain if piece.difficult)
    return min(MOVE, max(DIFFICULT_MOVE, min(runs, default=MOVE)))


def _obstacle(board: Board, sonae: Sonae, way: Point, length: float) -> tuple[float, Sonae | None]:
    """Finds how far a sonae can go before another bars its lane, and which one does."""
    start, first = spot_of(sonae).centre, None
    for other, there in _others(board, sonae, along(start, way, length / 2), length / 2 + APART - 1):
        if (run := geometry.run_to_square(start, way, there, LANE)) < length:
            length, first = run, other
    return length, first


def run(board: Board, sonae: Sonae, way: Point) -> float:
    """Measures how far a sonae's centre can go one way in one move."""
    start = spot_of(sonae).centre
    length = min(allowance(board, start, way), geometry.run_inside(start, way, board.table.box, HALF))
    return _obstacle(board, sonae, way, length)[0]


def reach(board: Board, sonae: Sonae) -> list[Point]:
    """Outlines where a sonae's centre can go in one move."""
    start = spot_of(sonae).centre
    ways = (heading(360 * ray / RAYS) for ray in range(RAYS))
    return [along(start, way, run(board, sonae, way)) for way in ways]


def _why_no_path(board: Board, sonae: Sonae, point: Point) -> Message | None:
    start = spot_of(sonae).centre
    length, way = math.dist(start, point), direction(start, point)
    if length > MOVE + SLACK:
        return Message("sonae.too-far", inches=length, move=MOVE)
    if length > allowance(board, start, way) + SLACK:
        return Message("sonae.too-far-across", inches=length, move=DIFFICULT_MOVE)
    _, other = _obstacle(board, sonae, way, length)
    return Message("sonae.in-the-way", lord=other.lord) if other else None


def _facings(board: Board, sonae: Sonae, point: Point) -> Iterator[float]:
    """Yields the facing towards the nearest enemy, then those square to a neighbour or the table."""
    enemies = [each.spot.centre for each in board.enemies(sonae) if each.spot]
    nearest = min(enemies, key=lambda enemy: math.dist(point, enemy), default=None)
    wanted = round(bearing(point, nearest)) % 360 if nearest else spot_of(sonae).facing
    yield wanted
    lines = {0, spot_of(sonae).facing, *(there.facing for _, there in _others(board, sonae, point, APART))}
    turns = {(line - wanted + 45) % 90 - 45 for line in lines}
    yield from ((wanted + turn) % 360 for turn in sorted(turns, key=lambda turn: (abs(turn), turn)))


def _fitted(board: Board, sonae: Sonae, point: Point, facing: float | None) -> Spot | Message:
    reason = None
    for each in _facings(board, sonae, point) if facing is None else (facing % 360,):
        spot = Spot(*point, each)
        if not (reason := why_not_there(board, sonae, spot)):
            return spot
    assert reason
    return reason


def check_numbers(point: Point, facing: float | None) -> None:
    if not all(abs(number) < 1e6 for number in (*point, facing or 0)):
        raise Refused("sonae.not-a-place", "to")


def judge(board: Board, sonae: Sonae, point: Point, facing: float | None = None) -> Spot:
    """Returns the spot at which a move to this point ends, or refuses the move."""
    check_numbers(point, facing)
    if reason := _why_no_path(board, sonae, point):
        raise Refused(reason, "to", "R78a")
    spot = _fitted(board, sonae, point, facing)
    if isinstance(spot, Message):
        raise Refused(spot, "to", "R78b")
    return spot


def furthest(
    board: Board, sonae: Sonae, way: Point, length: float, facing: float | None = None
) -> Spot | None:
    """Finds the last place where a sonae can stop, going one way for up to `length`."""
    start = spot_of(sonae).centre
    length = min(length, run(board, sonae, way))
    while length > 0:
        x, y = along(start, way, length)
        point = (round(x, 2), round(y, 2))
        spot = _fitted(board, sonae, point, facing)
        if isinstance(spot, Spot) and not _why_no_path(board, sonae, point):
            return spot
        length -= CLEAR
    return None


def snap(board: Board, sonae: Sonae, point: Point, facing: float | None = None) -> Spot | None:
    """The legal end of a move that is nearest a tapped point."""
    check_numbers(point, facing)
    if not _why_no_path(board, sonae, point) and isinstance(
        spot := _fitted(board, sonae, point, facing), Spot
    ):
        return spot
    start = spot_of(sonae).centre
    length, towards = math.dist(start, point), bearing(start, point)
    found: list[Spot | Message | None] = [_fitted(board, sonae, start, facing)]
    for turn in range(0, 360, 10):
        wanted = max(length * heading(turn)[0], 2 * CLEAR)
        found.append(furthest(board, sonae, heading(towards + turn), wanted, facing))
    spots = (each for each in found if isinstance(each, Spot))
    return min(spots, key=lambda each: math.dist(each.centre, point), default=None)


def contact_spot(board: Board, sonae: Sonae, target: Sonae) -> Spot | None:
    """R76a: where an assault ends, square against the face that it started off, by the shortest move."""
    start, there = spot_of(sonae).centre, spot_of(target)
    if math.dist(start, there.centre) > MOVE + SIZE + 1 + SLACK:
        return None
    side = Spot(there.x, there.y, (there.facing + geometry.quarter(there, start)) % 360)
    level = min(max(geometry.seen_from(side, start)[1], min(SHIFTS)), max(SHIFTS))
    for shift in sorted((level, *SHIFTS), key=lambda shift: abs(shift - level)):
        spot = Spot(*geometry.beside(side, SIZE, shift), (side.facing + 180) % 360)
        if math.dist(start, spot.centre) > MOVE + SLACK:
            break
        if not why_not_there(board, sonae, spot, 0) and not _why_no_path(board, sonae, spot.centre):
            return spot
    return None


def hidden_by(board: Board, sonae: Sonae, target: Sonae) -> str | Message | None:
    """R76b: what blocks the line between two centres. Terrain does not hide from or for those in it."""
    start, end = spot_of(sonae).centre, spot_of(target).centre
    length, way = math.dist(start, end), direction(start, end)
    for other, there in _others(board, sonae, along(start, way, length / 2), length / 2 + SIZE):
        if other.id != target.id and geometry.run_to_square(start, way, there) < length:
            return other.lord
    for piece in board.terrain:
        crossed = piece.hides and 0 < geometry.run_to_shape(start, way, piece.shape) < length
        if crossed and not geometry.stands_in(end, piece.shape):
            return piece.title
    return None


def nearest_spot(point: Point, facing: float, box: Box, free: Callable[[Spot], bool]) -> Spot | None:
    """The free spot in a box that is nearest a point, to the half inch."""
    margin = math.ceil(geometry.overhang(facing) * 100 - ROUNDING) / 100
    x = min(max(point[0], box.left + margin), box.right - margin)
    y = min(max(point[1], box.near + margin), box.far - margin)
    if free(first := Spot(x, y, facing)):
        return first
    grid = [
        (across / 2, up / 2)
        for across in range(int(box.left * 2), int(box.right * 2))
        for up in range(int(box.near * 2), int(box.far * 2))
    ]
    spots = (Spot(*each, facing) for each in sorted(grid, key=lambda each: math.dist(each, point)))
    return next((spot for spot in spots if geometry.within(spot, box) and free(spot)), None)

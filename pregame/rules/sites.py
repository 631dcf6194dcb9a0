"""Finds somewhere legal for the piece in hand: a start for a player to drag from, or a computer's choice."""

import itertools
import math
import random
from collections.abc import Callable
from dataclasses import replace

from core.engine.game import Refused
from pregame.rules.fitting import LARGEST, SMALLEST, check_move, check_placement
from pregame.rules.placement import REACH
from pregame.rules.shapes import Ellipse, Point, River, Shape, Table
from pregame.rules.state import Board
from pregame.rules.zones import CLEAR_OF_EDGES, Zone, rolled_zone

TRIES = 120


def first_site(board: Board, side: int) -> Shape:
    """The shape that the editor starts with. It is always the same, and legal if one can be found."""
    rng = random.Random(len(board.pieces))
    sizes = itertools.chain([(10, 7, 0)] * 40, [(6, 4, 0)] * 40, itertools.repeat((3, 2, 0)))
    found = _first_legal(lambda: check_placement(board, side, _proposal(board, rng, *next(sizes))))
    return found or _proposal(board, rng, 6, 4, 0)


def random_site(board: Board, side: int, rng: random.Random) -> Shape | None:
    def attempt() -> Shape:
        width, height = (round(rng.uniform(SMALLEST, LARGEST), 1) for _ in range(2))
        return check_placement(board, side, _proposal(board, rng, width, height, rng.randrange(180)))

    return _first_legal(attempt)


def random_move(board: Board, rng: random.Random) -> Shape | None:
    piece, table = board.pieces[-1], board.terms.table
    reach = REACH[piece.reply or 0]

    def shifted(point: Point) -> Point:
        distance, turn = rng.uniform(0, reach), rng.uniform(0, math.tau)
        return (
            round(point[0] + distance * math.cos(turn), 1),
            round(point[1] + distance * math.sin(turn), 1),
        )

    def along_edge(end: Point) -> Point:
        x, y = shifted(end)
        return (end[0], y) if end[0] in (0, table.width) else (x, end[1])

    def attempt() -> Shape:
        if isinstance(piece.placed, River):
            first, *bends, last = piece.placed.points
            return check_move(
                board, River((along_edge(first), *map(shifted, bends), along_edge(last))), reach
            )
        assert piece.placed
        x, y = shifted(piece.placed.centre)
        return check_move(board, replace(piece.placed, x=x, y=y, angle=rng.randrange(180)), reach)

    return _first_legal(attempt)


def _first_legal(attempt: Callable[[], Shape]) -> Shape | None:
    for _ in range(TRIES):
        try:
            return attempt()
        except Refused:
            continue
    return None


def _proposal(board: Board, rng: random.Random, width: float, height: float, angle: float) -> Shape:
    piece, table = board.pieces[-1], board.terms.table
    zone = rolled_zone(piece)
    if piece.kind == "river":
        return River(tuple(table.turned_point(point, zone.side) for point in _course(zone, table, rng)))
    reach = Ellipse(0, 0, width, height, angle).box
    margin = CLEAR_OF_EDGES + 0.1 if zone.part == "middle" else 0
    x = round(rng.uniform(margin + reach.right, table.width - margin - reach.right), 1)
    y = round(rng.uniform(margin + reach.far, table.depth / 2 - 0.1), 1)
    if zone.part == "long-edge":
        y = reach.far
    elif zone.part == "short-edge":
        x = rng.choice([reach.right, table.width - reach.right])
    return Ellipse(*table.turned_point((x, y), zone.side), width, height, angle)


def _course(zone: Zone, table: Table, rng: random.Random) -> list[Point]:
    """A river for a zone at side 0's end of the table."""

    def between(low: float, high: float) -> float:
        return round(rng.uniform(low, high))

    half = table.depth / 2
    if zone.part == "short-edge":
        source: Point = (rng.choice([0, table.width]), between(3, half - 1))
    else:
        source = (between(4, table.width - 4), 0)
    mouths: list[Point] = [(between(4, table.width - 4), table.depth), (between(4, table.width - 4), 0)]
    mouths += [(x, between(4, table.depth - 4)) for x in (0, table.width)]
    mouth = rng.choice(mouths)
    bends = [
        (
            round(source[0] + (mouth[0] - source[0]) * share + between(-4, 4)),
            round(source[1] + (mouth[1] - source[1]) * share + between(-4, 4)),
        )
        for share in (1 / 3, 2 / 3)
    ]
    return [source, *bends, mouth]

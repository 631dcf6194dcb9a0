"""Selecting and placing terrain, and replying to the opponent's."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice, product

from core.engine.game import Refused
from pregame.rules import placement, sites
from pregame.rules.computer.ground import Taste
from pregame.rules.figures import PIECES
from pregame.rules.fitting import check_move, check_placement
from pregame.rules.selection import pieces_allowed, room_for
from pregame.rules.shapes import Ellipse, Shape, Table
from pregame.rules.state import Action, Board
from pregame.rules.zones import CLEAR_OF_EDGES, Zone, rolled_zone

# How keen it is on each kind.
FOR_HORSE = {"gentle-hill": 30, "field": 8}
FOR_FOOT = {
    "gentle-hill": 8,
    "steep-hill": 6,
    "rice-paddy": 8,
    "marsh": 6,
    "river": 4,
    "built-up": 3,
    "forest": 2,
}
SIZES = ((12, 8), (9, 6), (6, 4))
LAST_RESORT = ((2, 2),)
COLUMNS, ROWS = 12, 5
RIVERS_TRIED = 10


def select(board: Board, taste: Taste, rng: random.Random) -> tuple[str, ...]:
    """Horse want few pieces, and foot many. The draw is weighted, so that no two tables are alike."""
    allowed, keenness = pieces_allowed(board, taste.side), keenness_of(taste.rides, taste.hides)
    count = allowed[0] + (taste.hides and board.step == "selection") if taste.rides else allowed[-1]
    return draw(Counter(room_for(board, taste.side)), keenness, rng)[: min(count, allowed[-1])]


def draw(room: Counter[str], keenness: Mapping[str, float], rng: random.Random) -> tuple[str, ...]:
    """Every piece that there is room for, the most wanted tending to come first."""
    return tuple(sorted(room.elements(), key=lambda kind: rng.expovariate(keenness[kind])))


def next_piece(board: Board, taste: Taste) -> str:
    """Picks the river while there is room for it, and then the most wanted kind."""
    keenness = keenness_of(taste.rides, taste.hides)
    return max(board.sides[taste.side].to_place, key=lambda kind: (kind == "river", keenness[kind]))


def place(board: Board, taste: Taste, rng: random.Random) -> Action:
    if board.terms.real_table:
        return placement.Place(None)
    shape = _best_site(board, taste, rng)
    return placement.Place(shape) if shape else placement.AskToDiscard()


def answer_discard(board: Board, taste: Taste, rng: random.Random) -> Action:
    """R28: agrees, unless the piece fits after all, and somewhere that suits the computer."""
    shape = None if board.terms.real_table else _best_site(board, taste, rng)
    return (
        placement.Place(shape)
        if shape and taste.worth(board.pieces[-1].kind, shape) > 0
        else placement.AgreeToDiscard()
    )


def reply(board: Board, taste: Taste, rng: random.Random) -> Action:
    piece = board.pieces[-1]
    if piece.placed is None:
        # On the real table it knows only the rolled zone, and has no way to say where a piece should go.
        box = rolled_zone(piece).boxes(taste.table)[0]
        worth = taste.worth_at(piece.kind, ((box.left + box.right) / 2, (box.near + box.far) / 2))
        return (
            placement.RemovePiece()
            if piece.reply == placement.REMOVES and worth < 0
            else placement.LeavePiece()
        )
    worth = taste.worth(piece.kind, piece.placed)
    if piece.reply == placement.REMOVES:
        return placement.RemovePiece() if worth < 0 else placement.LeavePiece()
    reach = placement.REACH[piece.reply or 0]
    if isinstance(piece.placed, Ellipse):
        moves: Iterable[Shape] = _moves(piece.placed, reach, taste.table)
    else:
        moves = islice(iter(partial(sites.random_move, board, rng), None), RIVERS_TRIED)
    shape = _best(moves, piece.kind, taste, lambda shape: check_move(board, shape, reach))
    return (
        placement.MovePiece(shape)
        if shape and taste.worth(piece.kind, shape) > worth + 1
        else placement.LeavePiece()
    )


def keenness_of(rides: bool, hides: bool) -> dict[str, float]:
    liked = FOR_HORSE if rides else FOR_FOOT
    return {kind: liked.get(kind, 0.01) + 20 * (hides and kind == "forest") for kind in PIECES}


def _best_site(board: Board, taste: Taste, rng: random.Random) -> Shape | None:
    piece = board.pieces[-1]
    check = partial(check_placement, board, taste.side)
    if piece.kind == "river":
        courses = islice(iter(partial(sites.random_site, board, taste.side, rng), None), RIVERS_TRIED)
        return _best(courses, piece.kind, taste, check)
    for sizes in (SIZES, LAST_RESORT):
        if shape := _best(_sites(rolled_zone(piece), taste.table, sizes, rng), piece.kind, taste, check):
            return shape
    return None


def _best(shapes: Iterable[Shape], kind: str, taste: Taste, check: Callable[[Shape], Shape]) -> Shape | None:
    # Scoring is cheap and judging is not, so only the best are judged.
    for shape in sorted(shapes, key=lambda shape: taste.worth(kind, shape), reverse=True):
        try:
            return check(shape)
        except Refused:
            continue
    return None


def _sites(zone: Zone, table: Table, sizes: Iterable[tuple[int, int]], rng: random.Random) -> Iterator[Shape]:
    """A loose grid over the rolled zone."""

    def spread(low: float, high: float, count: int) -> list[float]:
        inside = (low + (high - low) * (n + rng.random()) / count for n in range(count))
        return [round(value, 1) for value in inside] if low <= high else []

    for width, height in sizes:
        angle = rng.randint(-15, 15) + (90 if zone.part == "short-edge" else 0)
        reach = Ellipse(0, 0, width, height, angle).box
        margin = 0.1 + (CLEAR_OF_EDGES if zone.part == "middle" else 0)
        across = spread(margin + reach.right, table.width - margin - reach.right, COLUMNS)
        up = spread(margin + reach.far, table.depth / 2 - 0.1, ROWS)
        if zone.part == "long-edge":
            up = [reach.far]
        elif zone.part == "short-edge":
            across = rng.sample([reach.right, table.width - reach.right], 2)
        for point in product(across, up):
            yield Ellipse(*table.turned_point(point, zone.side), width, height, angle)


def _moves(placed: Ellipse, reach: int, table: Table) -> Iterator[Shape]:
    box = placed.box
    across, up = (box.right - box.left) / 2, (box.far - box.near) / 2
    for share, bearing in product((1, 2 / 3, 1 / 3), range(0, 360, 30)):
        x = placed.x + reach * share * math.cos(math.radians(bearing))
        y = placed.y + reach * share * math.sin(math.radians(bearing))
        # A push that would go over an edge stops at it.
        yield replace(
            placed, x=min(max(x, across), table.width - across), y=min(max(y, up), table.depth - up)
        )

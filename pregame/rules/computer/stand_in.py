"""The computer's moves for a player who has handed them over. It is given the board alone (R116)."""

import random
from collections import Counter
from dataclasses import dataclass

from pregame.rules import placement, selection
from pregame.rules.computer import planning, terrain
from pregame.rules.computer.ground import Taste, taste_of
from pregame.rules.deployment import SetMaku
from pregame.rules.figures import KINDS
from pregame.rules.shapes import Ellipse, Shape
from pregame.rules.state import Action, Board, Piece
from pregame.rules.zones import rolled_zone

# How many pieces it selects. They all have to be fetched from a shelf, so it stops short of the most.
FOR_HORSE, FOR_FOOT = 3, 4
# How keen it is on each kind that hides troops. It takes two, as a reply may remove one.
COVER = {"forest": 6, "gentle-hill": 3, "steep-hill": 2, "built-up": 2}
PIECES_OF_COVER = 2
# A piece is cover once it reaches so many inches into the side's half.
ROOM_TO_HIDE = 2
# More than any site is worth otherwise.
WORTH_OF_COVER = 10_000


@dataclass(frozen=True)
class SeeksCover(Taste):
    """The taste of a side that has nowhere yet to lay an ambush."""

    def worth(self, kind: str, shape: Shape) -> float:
        return super().worth(kind, shape) + WORTH_OF_COVER * _is_cover(self, kind, shape)


def choose(board: Board, side: int, rng: random.Random) -> Action:
    taste = _taste(board, side)
    match board.step:
        case "going-first":
            return selection.GoFirst(True)
        case "selection":
            return selection.SelectTerrain(_select(board, taste, rng))
        case "replacement":
            return selection.PickReplacements(terrain.select(board, taste, rng))
        case "piece":
            return placement.RollForPiece(terrain.next_piece(board, taste))
        case "placement":
            return terrain.place(board, taste, rng)
        case "discard":
            return terrain.answer_discard(board, taste, rng)
        case "reply" if isinstance(taste, SeeksCover) and _may_be_cover(taste, board.pieces[-1]):
            return placement.LeavePiece()
        case "reply":
            return terrain.reply(board, taste, rng)
    return SetMaku(planning.maku_spot(board, side))


def _taste(board: Board, side: int) -> Taste:
    taste = taste_of(board, side, stratagems=())
    settled = (piece for piece in board.standing if board.step != "reply" or piece is not board.pieces[-1])
    if any(_may_be_cover(taste, piece) for piece in settled):
        return taste
    return SeeksCover(taste.table, side, taste.rides, hides=True)


def _select(board: Board, taste: Taste, rng: random.Random) -> tuple[str, ...]:
    allowed, room = (
        selection.pieces_allowed(board, taste.side),
        Counter(selection.room_for(board, taste.side)),
    )
    count = max(allowed[0], min(FOR_HORSE if taste.rides else FOR_FOOT, allowed[-1]))
    hiding = terrain.draw(Counter({kind: room[kind] for kind in COVER}), COVER, rng)
    cover = hiding[: min(PIECES_OF_COVER, count) if isinstance(taste, SeeksCover) else 0]
    others = terrain.draw(room - Counter(cover), terrain.keenness_of(taste.rides, hides=False), rng)
    return (*cover, *others)[:count]


def _may_be_cover(taste: Taste, piece: Piece) -> bool:
    """On the real table it knows only the rolled zone."""
    if piece.final:
        return _is_cover(taste, piece.kind, piece.final)
    return KINDS[piece.kind].hides and rolled_zone(piece).side == taste.side


def _is_cover(taste: Taste, kind: str, shape: Shape) -> bool:
    if not (KINDS[kind].hides and isinstance(shape, Ellipse)):
        return False
    return taste.table.turned_box(shape.box, taste.side).near <= taste.table.depth / 2 - ROOM_TO_HIDE

"""Where honour and heroes join a battle."""

from dataclasses import replace

from battles.companion.rules.moves import Move
from battles.companion.rules.state import Board
from battles.honour.rules.state import Honour
from sengoku.play.scribe import Scribe

MOVES: dict[type, Move] = {}


def begin(board: Board, scribe: Scribe) -> Board:
    return replace(board, honour=Honour())


def begin_turn(board: Board, scribe: Scribe) -> Board:
    return board


def end_turn(board: Board, scribe: Scribe) -> Board:
    return board


def follow(before: Board, after: Board, scribe: Scribe) -> Board:
    """After every action, for whatever follows from a death, a loss or a new unit."""
    return after


def totals(board: Board) -> tuple[int, int]:
    assert board.honour
    return board.honour.points

"""Plans the computer's Guides."""

from collections.abc import Sequence
from dataclasses import replace

from pregame.rules.computer.aims import Task, place_of, tasks
from pregame.rules.computer.ground import ROUGH
from pregame.rules.plans import held_back
from pregame.rules.state import Board, Guides, Piece, Plan


def guides(board: Board, side: int, others: Sequence[Plan | None]) -> list[Guides]:
    """The best first: the roughest piece that lies in the way of a clan that is to advance."""
    force = replace(board.sides[side], held_back=held_back(board.sides[side], others))
    board = replace(board, sides=(board.sides[0], force) if side else (force, board.sides[1]))

    def use(task: Task, piece: Piece) -> float:
        x, y = place_of(board, side, piece)
        aside = 0 if piece.kind == "river" else abs(x - task.front[0])
        likely = (1 if task.aim in ("attack", "flank") else 0.3) * (1 if y > task.front[1] else 0.2)
        return likely * ROUGH.get(piece.kind, 0) / (1 + aside / 6)

    pairs = sorted(
        ((task, piece) for task in tasks(board, side) for piece in board.standing),
        key=lambda pair: -use(*pair),
    )
    return [Guides(task.clan.id, piece.number) for task, piece in pairs]

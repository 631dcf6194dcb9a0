"""The re-rolls that the pregame's weapons table gave."""

from dataclasses import dataclass

from battles.companion.rules.moves import in_companion_battle, keeps, on_the_board
from battles.companion.rules.state import SIDES, Board, View
from core.engine.context import ActionContext
from core.engine.game import Refused


@dataclass(frozen=True)
class SpendReRoll:
    side: int


def spend_re_roll(board: Board, actor: int, action: SpendReRoll, context: ActionContext) -> Board:
    if (
        action.side not in SIDES
        or not keeps(board, actor, action.side)
        or not board.sides[action.side].re_rolls
    ):
        raise Refused("battle.no-re-roll")
    side = board.sides[action.side]
    left = side.re_rolls - 1
    context.log("battle.re-roll-spent" if left else "battle.re-roll-spent.last", action.side, left=left)
    return board.changing_side(action.side, re_rolls=left)


def _has_any(seen: View) -> bool:
    board = seen.board
    return in_companion_battle(seen) and any(
        board.sides[side].re_rolls and keeps(board, seen.viewer, side) for side in SIDES
    )


ACTIONS = {"spend-re-roll": on_the_board(SpendReRoll, spend_re_roll, _has_any)}

"""The re-rolls that the pregame's weapons table gave."""

from dataclasses import dataclass

from battles.companion.rules.moves import in_companion_battle, keeps, kept_sides, on_the_board
from battles.companion.rules.state import SIDES, Board, View
from core.engine.context import ActionContext
from core.engine.game import Refused


@dataclass(frozen=True)
class SpendReRoll:
    side: int


def spend_re_roll(board: Board, actor: int, action: SpendReRoll, context: ActionContext) -> Board:
    side = action.side
    if side not in SIDES or not keeps(board, actor, side) or (left := board.sides[side].re_rolls - 1) < 0:
        raise Refused("battle.no-re-roll")
    context.log("battle.re-roll-spent" if left else "battle.re-roll-spent.last", side, left=left)
    return board.changing_side(side, re_rolls=left)


def _has_any(seen: View) -> bool:
    return in_companion_battle(seen) and any(seen.board.sides[side].re_rolls for side in kept_sides(seen))


ACTIONS = {"spend-re-roll": on_the_board(SpendReRoll, spend_re_roll, _has_any)}

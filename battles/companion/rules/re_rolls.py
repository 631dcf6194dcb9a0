"""The re-rolls that the pregame's weapons table gave."""

from dataclasses import dataclass, replace

from battles.companion.rules.moves import in_companion_battle, in_the_open, keeps
from battles.companion.rules.state import SIDES, Board, View
from core.engine.context import ActionContext
from core.engine.game import Refused


@dataclass(frozen=True)
class SpendReRoll:
    side: int


def spend_re_roll(board: Board, seat: int, action: SpendReRoll, context: ActionContext) -> Board:
    if (
        action.side not in SIDES
        or not keeps(board, seat, action.side)
        or not board.sides[action.side].re_rolls
    ):
        raise Refused("You have no re-roll to spend for that side.")
    side = board.sides[action.side]
    context.note(
        "re-roll-spent", action.side, f"spends a re-roll, and has {side.re_rolls - 1 or 'none'} left."
    )
    return board.with_side(action.side, replace(side, re_rolls=side.re_rolls - 1))


def _has_any(seen: View) -> bool:
    board = seen.board
    return in_companion_battle(seen) and any(
        board.sides[side].re_rolls and keeps(board, seen.viewer, side) for side in SIDES
    )


MOVES = {SpendReRoll: in_the_open(spend_re_roll, _has_any)}

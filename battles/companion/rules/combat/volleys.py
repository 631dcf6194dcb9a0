"""A volley, or closing fire."""

from dataclasses import replace

from battles.companion.rules.combat import breaks, forecast, strikes, troops
from battles.companion.rules.combat.declared import EnterVolley, Volley
from battles.companion.rules.combat.forecast import Blow
from battles.companion.rules.combat_state import Fought, OwedTest, Reason, Struck
from battles.companion.rules.state import Board, View
from core.engine.context import ActionContext


def is_open(seen: View) -> bool:
    """To both players, since either may roll closing fire (R138)."""
    return not (seen.board.dues or seen.board.time_up)


def roll(board: Board, actor: int, action: Volley, context: ActionContext) -> Board:
    forecast.check_volley(board, actor, action)
    blow = forecast.volley(board, action)
    struck = strikes.roll(board, _code(action), blow, context)
    board = strikes.spend(board, blow.side, strikes.paid_for(blow, struck), context)
    return _mark(board, action, blow, struck, blow.attack.jams(struck.rolls), context)


def enter(board: Board, actor: int, action: EnterVolley, context: ActionContext) -> Board:
    forecast.check_volley(board, actor, action.volley)
    blow = forecast.volley(board, action.volley)
    struck = strikes.enter(board, _code(action.volley), blow, action.casualties, context, action.six)
    board = strikes.spend(board, blow.side, action.re_rolls, context)
    return _mark(board, action.volley, blow, struck, action.ones and bool(blow.attack.jams_on), context)


def _code(volley: Volley) -> str:
    return "battle.volley.closing" if volley.closing else "battle.volley"


def _mark(
    board: Board, volley: Volley, blow: Blow, struck: Struck, jams: bool, context: ActionContext
) -> Board:
    target, excess = strikes.suffer(board, blow.target, struck.casualties, context, struck.disorders)
    if jams:
        context.log("battle.out-of-action", unit=board.label(blow.unit))
    board = board.with_units(target, replace(blow.unit, has_fired=True, out_of_action=jams))
    board = replace(board, shot=(*board.shot, blow.unit.id), last_fight=Fought("shoot", (struck,)))
    # Closing fire meets a charge, which is part of the command phase.
    if board.phase == "command" and not volley.closing:
        board = replace(board, phase="shooting")
    if excess or (volley.closing and target.shaken and not blow.target.shaken):
        reason: Reason = "excess" if excess else "closing-fire"
        cannon = troops.kind(blow.unit) == "cannon"
        board = breaks.owe(board, OwedTest(target.id, "shoot", reason, excess, cannon, by=(blow.unit.id,)))
    return board

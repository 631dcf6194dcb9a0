"""After the battle: one player records the result, and the other confirms it or offers another."""

from dataclasses import dataclass, replace

from armies.rules.limits import MOST_UNITS
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.state import SIDES, Board, Result, State, enemy

# By whether the reporter's general was killed, and the enemy's.
GENERALS_KILLED = {
    (True, False): Message("pregame.own-general-killed"),
    (False, True): Message("pregame.enemy-general-killed"),
    (True, True): Message("pregame.both-generals-killed"),
}


@dataclass(frozen=True)
class ReportResult:
    result: Result


@dataclass(frozen=True)
class ConfirmResult:
    # The report that the player was shown, in case it has been changed since.
    result: Result


def report_result(state: State, side: int, action: ReportResult, context: ActionContext) -> State:
    board, result = state.board, action.result
    if result.winner not in (*SIDES, None):
        raise Refused("pregame.bad-winner", "winner")
    for each in SIDES:
        most = most_lost(board, each)
        if not 0 <= result.units_lost[each] <= most:
            raise Refused("pregame.bad-losses", f"lost{each}", count=most)
    if result == board.result:
        return confirm_result(state, side, ConfirmResult(result), context) if side in board.awaited else state
    generals = GENERALS_KILLED.get((result.general_killed[side], result.general_killed[enemy(side)]))
    context.log(
        "pregame.report.general-killed" if generals else "pregame.report",
        side,
        outcome=Message(
            {side: "pregame.a-win", None: "pregame.a-draw"}.get(result.winner, "pregame.a-defeat")
        ),
        count=result.units_lost[side],
        theirs=result.units_lost[enemy(side)],
        generals=generals or "",
    )
    return state.with_board(replace(board, result=result)).awaiting(enemy(side))


def most_lost(board: Board, side: int) -> int:
    """The most units that a side can lose, with any turncoat clan. A list on paper may be any length."""
    force, other = board.sides[side], board.sides[enemy(side)]
    most = MOST_UNITS if force.on_paper else force.army.unit_count
    if force.result("subversion").effect == "defect":
        most += MOST_UNITS if other.on_paper else max(len(clan.units) for clan in other.army.clans)
    return most


def confirm_result(state: State, side: int, action: ConfirmResult, context: ActionContext) -> State:
    if action.result != state.board.result:
        raise Refused("pregame.report-changed")
    context.log("pregame.result", side)
    return state.awaiting()

"""After the battle: one player records the result, and the other confirms it or offers another."""

from dataclasses import dataclass, replace

from armies.rules.limits import MOST_UNITS
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted
from pregame.rules.state import SEATS, Board, Result, State, enemy
from pregame.rules.whole import whole_in


@dataclass(frozen=True)
class ReportResult:
    result: Result


@dataclass(frozen=True)
class ConfirmResult:
    # The report that the player was shown, in case it has been changed since.
    result: Result


def report_result(state: State, seat: int, action: ReportResult, context: ActionContext) -> State:
    board, result = state.board, action.result
    if result.winner is not None and not whole_in(result.winner, SEATS):
        raise Refused("The winner is one of the two players, or it is a draw.", "winner")
    for each in SEATS:
        most = most_lost(board, each)
        if not whole_in(result.units_lost[each], range(most + 1)):
            raise Refused(f"That army can have lost from 0 to {counted(most, 'unit')}.", f"lost{each}")
    if result == board.result:
        return confirm_result(state, seat, ConfirmResult(result), context) if seat in board.awaited else state
    outcome = {seat: "a win", enemy(seat): "a defeat", None: "a draw"}[result.winner]
    generals = {
        (False, False): "",
        (True, False): " Their own general was killed.",
        (False, True): " The enemy general was killed.",
        (True, True): " Both generals were killed.",
    }[result.general_killed[seat], result.general_killed[enemy(seat)]]
    losses = (
        f"{counted(result.units_lost[seat], 'unit')} lost to the enemy's {result.units_lost[enemy(seat)]}"
    )
    context.note("report", seat, f"reports {outcome}, with {losses}.{generals}")
    return state.with_board(replace(board, result=result)).awaiting(enemy(seat))


def most_lost(board: Board, seat: int) -> int:
    """Counting a turncoat clan. A list on paper may be as long as any list."""
    side, other = board.sides[seat], board.sides[enemy(seat)]
    most = MOST_UNITS if side.on_paper else side.army.unit_count
    if side.result("subversion").effect == "defect":
        most += MOST_UNITS if other.on_paper else max(len(clan.units) for clan in other.army.clans)
    return most


def confirm_result(state: State, seat: int, action: ConfirmResult, context: ActionContext) -> State:
    if action.result != state.board.result:
        raise Refused("The report has been changed. Check it again before you confirm.")
    context.note("result", seat, "confirms the result.")
    return state.awaiting()

"""The end: one player says who won the field, and the other confirms it. The losses come from the marks."""

from dataclasses import dataclass, replace

from armies.rules.limits import MOST_UNITS
from battles.companion.rules.forces import fielded_by
from battles.companion.rules.honour import hooks as honour
from battles.companion.rules.honour import ledger
from battles.companion.rules.state import SIDES, Board, Result, View, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class ReportResult:
    winner: int | None
    # Read only for a side whose list is on paper.
    lost_on_paper: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class AnswerReport:
    # The report that the player was shown, in case it has been changed since.
    result: Result
    agreed: bool


@dataclass(frozen=True)
class Concede:
    """A defeat that needs no confirming."""


def units_lost(board: Board, side: int) -> int:
    return sum(unit.destroyed for unit in board.units_on(side))


def on_paper(board: Board, side: int) -> bool:
    """Whether a side listed none of its own units. A turncoat may have brought some over."""
    return not any(board.units_of(each) for each in fielded_by(board, side))


def more_honour(board: Board) -> int | None:
    totals = ledger.totals(board) if board.honour else (0, 0)
    return next((side for side in SIDES if totals[side] > totals[enemy(side)]), None)


def report_result(board: Board, actor: int, action: ReportResult, context: ActionContext) -> Board:
    if action.winner not in (*SIDES, None):
        raise Refused("battle.no-such-winner", "winner")
    typed = [action.lost_on_paper[side] if on_paper(board, side) else 0 for side in SIDES]
    lost = [max(typed[side], units_lost(board, side)) for side in SIDES]
    for side in SIDES:
        if not 0 <= typed[side] <= MOST_UNITS:
            raise Refused("battle.losses-range", f"lost{side}", most=MOST_UNITS)
    result = _result(board, action.winner, lost, actor if actor in SIDES else 0)
    if board.alone or board.result == replace(result, reported_by=enemy(result.reported_by)):
        return _end(replace(board, result=board.result or result), context)
    codes = {actor: "battle.report.win", enemy(actor): "battle.report.defeat", None: "battle.report.draw"}
    context.log(codes[result.winner], actor)
    return replace(board, result=result, lapsed=None)


def answer_report(board: Board, actor: int, action: AnswerReport, context: ActionContext) -> Board:
    if action.result != board.result:
        raise Refused("battle.report-changed")
    if action.agreed:
        return _end(board, context)
    context.log("battle.fights-on", actor)
    return replace(board, result=None)


def concede(board: Board, actor: int, action: Concede, context: ActionContext) -> Board:
    if reason := why_not_over(board):
        raise Refused("battle.cannot-concede", reason=reason)
    context.log("battle.concedes", actor)
    lost = [units_lost(board, side) for side in SIDES]
    return _end(replace(board, result=_result(board, enemy(actor), lost, actor)), context)


def _result(board: Board, winner: int | None, lost: list[int], reporter: int) -> Result:
    return Result(winner, (lost[0], lost[1]), (board.general(0).dead, board.general(1).dead), reporter)


def follow(before: Board, after: Board, context: ActionContext) -> Board:
    """Lets a reported result lapse once another action has changed what it was based on."""
    if before.result and _tally(before) != _tally(after):
        context.log("battle.report-lapsed")
        return replace(after, result=None, lapsed=before.result)
    same_turn = (before.turn, before.active) == (after.turn, after.active)
    return replace(after, result=before.result, lapsed=before.lapsed if same_turn else None)


def why_not_over(board: Board) -> Message | None:
    """What must be settled before a result is confirmed."""
    return honour.unsettled(board) if board.honour else None


def _tally(board: Board) -> object:
    sides = [(units_lost(board, side), board.general(side).dead, board.sides[side].heads) for side in SIDES]
    scored = [(each.broken, board.terms.scenario and each.dead) for each in board.commands]
    return board.turn, board.active, sides, scored, board.counts, board.time_up


def _end(board: Board, context: ActionContext) -> Board:
    assert board.result
    if reason := why_not_over(board):
        raise Refused(reason)
    winner = board.result.winner
    context.log("battle.result.drawn" if winner is None else "battle.result.won", winner)
    return replace(board, step="over", dues=(), lapsed=None)


def may_answer(seen: View) -> bool:
    return seen.board.result is not None and seen.board.result.reported_by != seen.viewer

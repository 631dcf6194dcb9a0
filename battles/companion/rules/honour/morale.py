"""Morale tests are rolled by the other rules. We ask how they went, and mark the units (R39b)."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from battles.companion.rules.honour.layer import honour_of, with_honour
from battles.companion.rules.honour_state import MoraleTest
from battles.companion.rules.marks import with_casualties
from battles.companion.rules.moves import acts_for
from battles.companion.rules.state import Board, Unit, View
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

Outcome = Literal["passed", "shaken", "destroyed"]


@dataclass(frozen=True)
class ReportMorale:
    test: int
    outcomes: tuple[tuple[int, Outcome], ...]  # Of the units that were near enough to test.


def call_for(
    board: Board, side: int, cause: Message, unit: int | None = None, restores: bool = False
) -> Board:
    honour = honour_of(board)
    test = MoraleTest(honour.count + 1, side, cause, unit, restores)
    return with_honour(board, tests=(*honour.tests, test), count=test.number)


def may_test(board: Board, test: MoraleTest) -> list[Unit]:
    return [unit for unit in board.standing(test.side) if test.unit in (None, unit.id)]


def owed(seen: View) -> list[MoraleTest]:
    return [test for test in honour_of(seen.board).tests if acts_for(seen.board, seen.viewer, test.side)]


def report_morale(board: Board, actor: int, action: ReportMorale, context: ActionContext) -> Board:
    tests = honour_of(board).tests
    test = next((each for each in tests if each.number == action.test), None)
    if test is None or not acts_for(board, actor, test.side):
        raise Refused("honour.not-your-test")
    units, outcomes = {unit.id: unit for unit in may_test(board, test)}, dict(action.outcomes)
    if not (set(outcomes) <= set(units) and set(outcomes.values()) <= set(get_args(Outcome))):
        raise Refused("honour.not-testing")
    if test.unit in units and not outcomes:
        raise Refused("honour.no-outcome", f"unit{test.unit}")
    for id, outcome in outcomes.items():
        unit, code = units[id], f"honour.morale.{outcome}"
        if outcome != "passed":
            unit = replace(unit, shaken=True) if outcome == "shaken" else replace(unit, destroyed=True)
        elif test.restores and unit.casualties:
            unit, code = with_casualties(board, unit, unit.casualties - 1), "honour.morale.restored"
        context.log(code, unit=board.label(unit))
        board = board.with_units(unit)
    if not outcomes:
        context.log("honour.morale.nobody", test.side)
    return with_honour(board, tests=tuple(each for each in tests if each != test))

"""Taking back, and the end."""

import pytest

from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.forces import AddUnit, TypedUnit
from battles.companion.rules.game import BATTLE
from battles.companion.rules.maku import MoveGeneral, SendDice
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.muster import Plan
from battles.companion.rules.orders import RollCommand
from battles.companion.rules.result import AnswerReport, ReportResult
from battles.companion.rules.state import Result, Terms
from battles.companion.rules.stratagems import Play
from battles.companion.rules.turns import ChangeTerms, EndTurn
from battles.companion.rules.undo import AnswerUndo, AskToUndo
from tests.battles.rules.fighting import PASS, Fight


def latest(fight):
    return fight.state.undo.stack[-1].number


def test_actions_are_taken_back_one_by_one_with_consent_as_far_as_the_last_roll():
    fight = Fight().begin(maku=PASS)
    actions = (
        SendDice(fight.id("A"), 20, 2),
        SetCasualties(fight.units("X")[0].id, 4),
        AddUnit(fight.id("B"), TypedUnit("Ronin")),
        EndTurn(),
        LeaderKilled(fight.id("X")),
    )
    boards = []
    for action in actions:
        boards.append(fight.board)
        fight.do(0, action)
    fight.state = BATTLE.load(BATTLE.dump(fight.state), BATTLE.format)
    for board in reversed(boards):
        before = fight.board
        assert fight.do(0, AskToUndo(latest(fight))).board == before
        fight.refuses(
            0, AnswerUndo(latest(fight), True), "battle.roll-owed" if fight.board.dues else "battle.not-now"
        )
        assert fight.do(1, AnswerUndo(latest(fight), True)).board == board
    fight.refuses(0, AskToUndo(1), "battle.not-now")


def test_the_opponent_may_refuse_and_a_later_action_ends_the_request():
    fight = Fight().begin().do(0, MoveGeneral(0, False))
    fight.do(0, AskToUndo(2)).do(1, AnswerUndo(2, False))
    assert not fight.board.sides[0].in_maku
    fight.do(0, AskToUndo(2)).do(1, MoveGeneral(1, False))
    fight.refuses(1, AnswerUndo(2, True), "battle.not-now")
    fight.refuses(0, AskToUndo(2), "battle.undo-overtaken")


@pytest.mark.parametrize("reveal", [True, False])
def test_nothing_is_taken_back_past_a_roll_or_a_reveal(reveal):
    fight = Fight(["guides"], alone=True)
    fight.begin(Plan(fight.id("A"), "across the ford")).do(0, MoveGeneral(0, False))
    fight.do(0, Play(0)) if reveal else fight.do(0, RollCommand(fight.id("A")), *PASS)
    fight.refuses(0, AskToUndo(2), "battle.not-now")


def test_one_player_alone_acts_for_both_sides_and_needs_no_consent():
    fight = Fight(alone=True).begin().pass_turns()
    fight.do(2, RollCommand(fight.id("X")), *PASS).do(2, EndTurn()).do(2, AskToUndo(latest(fight)))
    assert fight.board.active == 1
    assert fight.do(2, ReportResult(1)).board.step == "over"


def test_the_result_takes_its_losses_from_the_marks_and_needs_confirming():
    fight = Fight().begin()
    for unit in fight.units("X"):
        fight.do(0, SetMark(unit.id, "destroyed", True))
    fight.do(0, LeaderKilled(fight.board.general(1).id)).do(0, ReportResult(0, (9, 9)))
    reported = fight.board.result
    assert reported == Result(0, (0, 2), (False, True), reported_by=0)
    fight.refuses(0, AnswerReport(reported, True), "battle.not-now")
    assert fight.after(1, AnswerReport(reported, False)).result is None
    assert fight.after(1, SetMark(fight.units("A")[0].id, "destroyed", True)).result is None
    assert fight.after(1, ReportResult(0)).step == "over"
    assert fight.after(1, ReportResult(1)).step == "battle"
    fight.do(1, AnswerReport(reported, True)).refuses(0, EndTurn(), "battle.over")


def test_the_terms_are_fixed_once_the_battle_begins():
    fight = Fight().plan().do(1, ChangeTerms(Terms(doubles="again")))
    fight.refuses(0, ChangeTerms(Terms(companion=False)), "battle.rules-fixed")
    fight.begin().refuses(0, ChangeTerms(Terms()), "battle.not-now")
    assert fight.board.terms.doubles == "again"


def test_an_action_with_a_part_of_the_wrong_type_is_refused():
    fight = Fight(["feigned-flight"]).begin(None, maku=PASS)
    clan, unit = fight.id("A"), fight.units("A")[0].id
    for action in (
        SendDice(clan, 1, 1.5),
        SendDice(clan, "near", 1),
        SetCasualties(unit, 0.5),
        SetMark(unit, "shaken", "yes"),
        SetMark(unit, [], True),
        AddUnit(clan, TypedUnit(None)),
        RollCommand(clan, 1.0),
        Play(0.0, clan=clan),
        ReportResult(True),
        ReportResult(0, ()),
    ):
        fight.refuses(0, action, "engine.ill-formed")

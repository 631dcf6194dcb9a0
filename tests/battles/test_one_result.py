"""A reported result, what may still happen around it, and how the losses are told."""

import html
import re

import pytest

from battles.companion.presenters.report import battle_report
from battles.companion.presenters.report_formats import write_text
from battles.companion.rules import result
from battles.companion.rules.duels import Challenge
from battles.companion.rules.duty import ClanBreaks, LeaderKilled
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour.feats import Attempt
from battles.companion.rules.honour.ledger import Award, Judge
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.orders import Blunder
from battles.companion.rules.result import AnswerReport, ReportResult, units_lost
from battles.companion.rules.turns import Begin, EndTurn
from battles.companion.rules.undo import AnswerUndo, AskToUndo
from core.engine.dice import GivenDice, RollNeeded
from core.text.messages import Message
from tests.battles.honour.field import AMAKASU, GUNS, RIDERS, RONIN, Field
from tests.battles.honour.test_seppuku import OBEYS, condemned
from tests.battles.rules.fighting import PASS, Fight
from tests.battles.rules.test_undo_and_result import latest
from tests.battles.test_page import stored

RUSE = Award(0, "A fine ruse", 1)


@pytest.fixture
def docks(owner, opponent):
    """What each player's dock holds."""

    def show(fight):
        url = stored(fight, [owner.player, opponent.player, None])
        return [html.unescape(each.get(url).text.partition('id="dock"')[2]) for each in (owner, opponent)]

    return show


def report_of(board):
    return write_text(battle_report(board, ["Aiko", "Ben"], []))


def test_a_report_stands_through_a_mark_a_judgement_and_a_taking_back():
    field = Field().do(0, RUSE).do(0, ReportResult(0))
    reported = field.board.result
    field.do(1, Judge(1, True)).do(1, SetCasualties(RIDERS, 2))
    field.do(1, AskToUndo(latest(field))).do(0, AnswerUndo(latest(field), True))
    assert field.board.result == reported
    assert (field.do(1, AnswerReport(reported, True)).board.step, field.honour) == ("over", (1, 0))


@pytest.mark.parametrize("overtaking", [SetMark(GUNS, "destroyed", True), LeaderKilled(1), EndTurn()])
def test_both_pages_say_that_a_report_has_lapsed_until_there_is_another(docks, overtaking):
    field = Field().do(0, ReportResult(0)).do(0, overtaking).do(1, SetCasualties(RIDERS, 1))
    assert field.board.result is None
    assert all("Aiko's report has lapsed" in dock for dock in docks(field))
    assert not any("lapsed" in dock for dock in docks(field.do(0, ReportResult(0))))


def test_a_claim_is_judged_before_the_result_is_confirmed(docks):
    field = Field().do(0, RUSE).do(0, ReportResult(0))
    for ending in AnswerReport(field.board.result, True), ReportResult(0):
        field.refuses(1, ending, "honour.judge-first", deed="A fine ruse")
    _, theirs = docks(field)
    assert "must be judged: A fine ruse" in theirs
    assert ">Confirm<" not in theirs
    assert ">Confirm<" in docks(field.do(1, Judge(1, True)))[1]


def test_a_challenge_is_answered_before_the_result_is_confirmed():
    field = Field().pips().do(0, Attempt(RIDERS, "challenge", AMAKASU, placed=True)).do(0, ReportResult(0))
    field.refuses(1, AnswerReport(field.board.result, True), "honour.answer-first")


@pytest.mark.parametrize(("seat", "agreed", "honour"), [(0, False, (0, 0)), (1, True, (1, 0))])
def test_with_the_referee_gone_either_player_may_give_way_on_a_claim(seat, agreed, honour):
    field = Field(referee=True).do(0, RUSE)
    field.refuses(seat, Judge(1, agreed), "battle.not-now")
    field.do(0, ReportResult(0)).refuses(seat, Judge(1, not agreed), "honour.not-your-claim")
    field.do(seat, Judge(1, agreed)).do(1, AnswerReport(field.board.result, True))
    assert (field.board.step, field.honour) == ("over", honour)


def test_a_concession_ends_the_battle_once_claims_are_judged():
    field = Field().mark("destroyed", GUNS).do(0, RUSE)
    field.refuses(1, result.Concede(), "battle.cannot-concede")
    ended = field.do(1, Judge(1, False)).do(1, result.Concede()).board
    assert (ended.step, ended.result.winner, ended.result.units_lost) == ("over", 0, (1, 0))


def test_take_back_names_the_move_that_it_undoes(docks):
    def button(field):
        inside = re.search(r'form="tap-take-back"[^>]*>(.*?)</button>', docks(field)[0])[1]
        assert "unseen" not in inside
        return re.sub("<.*?>", "", inside)

    field = Field().hurt(RIDERS, 1).hurt(RONIN, 2)
    field.do(0, AskToUndo(latest(field))).do(1, AnswerUndo(latest(field), True))
    assert button(field) == "Take back: Riders (Baba) has 1 casualty."
    assert button(field.hurt(RONIN, 2).do(0, ReportResult(0))) == "Take back: Ronin (Baba) has 2 casualties."


@pytest.mark.parametrize("meanwhile", ["a report", "a roll"])
def test_both_players_see_a_request_to_take_back_whatever_else_waits(docks, meanwhile):
    fight = Fight().begin()
    fight.do(0, LeaderKilled(fight.id("X")))
    if meanwhile == "a report":
        fight.do(0, ReportResult(0))
    ours, theirs = docks(fight.do(0, AskToUndo(latest(fight))))
    assert "Asked to take back:</b> X is killed." in ours
    assert "Take this back?</b> X is killed." in theirs


def test_who_moves_first_can_be_taken_back_until_a_die_falls():
    field = Field(begun=False)
    ready = field.board
    field.do(0, Begin(1)).do(0, AskToUndo(latest(field))).do(1, AnswerUndo(latest(field), True))
    assert field.board == ready
    field.do(0, Begin(None), 6, 1).refuses(0, AskToUndo(2), "battle.not-now")


def defected():
    """Clan A lost two units and broke before it went over, and one unit afterwards."""
    fight = Fight().given(1, bribe="defect").begin()
    first, second, third, *_ = (unit.id for unit in fight.units("A"))
    fight.do(0, SetMark(first, "destroyed", True)).do(0, SetMark(second, "destroyed", True))
    fight.do(0, ClanBreaks(fight.id("A"))).roll("clan-broken", *PASS)
    fight.do(1, Blunder(fight.id("A"))).roll("subversion", 6)
    return fight.do(0, SetMark(third, "destroyed", True))


def test_r33b_a_loss_stays_with_the_side_that_suffered_it():
    fight = defected().do(0, ReportResult(0))
    assert fight.board.result.units_lost == (2, 1)
    ours, theirs = re.findall(r"- \w+ lost .*", report_of(fight.board))
    assert "lost 2 units: Mounted Samurai (A) and Samurai with Yari (A). Broken: the clan of A" in ours
    assert theirs == "- Ben lost 1 unit: Samurai with Yumi (A)."


def test_r33b_a_unit_that_was_marked_lost_in_error_goes_over_with_its_clan():
    fight = defected()
    for on, lost in (False, [1, 1]), (True, [1, 2]):
        fight.do(0, SetMark(fight.units("A")[0].id, "destroyed", on))
        assert [units_lost(fight.board, side) for side in (0, 1)] == lost


def test_a_clan_that_is_bought_back_is_reported_with_the_army_that_fielded_it():
    fight = defected().given(0, bribe="defect")
    fight.do(0, Blunder(fight.id("A"))).roll("subversion", 6)
    assert [units_lost(fight.board, side) for side in (0, 1)] == [2, 1]
    assert "- A (rating 8)" in report_of(fight.board).partition("\nBen: ")[0]


def test_after_a_seppuku_the_report_has_the_army_as_fielded_and_the_commander_among_the_dead():
    text = report_of(condemned().do(0, OBEYS, 2).board)
    assert "- Baba: Riders, Monks, Spears, Ronin, Guns" in text
    assert "Aiko lost no unit. Dead: Baba (by seppuku)." in text


def test_a_duel_that_is_rolled_again_says_why():
    fight = Fight(doubles="again").begin()
    with pytest.raises(RollNeeded) as need:
        BATTLE.apply(fight.state, 0, Challenge(fight.id("A"), fight.id("X")), GivenDice([3, 3]))
    assert need.value.purpose == Message("battle.for-duel-again", name="A")

"""A scenario's turn limit, score and verdict (R127, R128)."""

from dataclasses import replace

from battles.companion.rules.duty import ClanBreaks, LeaderKilled
from battles.companion.rules.marks import SetMark
from battles.companion.rules.result import AnswerReport, ReportResult
from battles.companion.rules.state import Terms
from battles.companion.rules.turns import Begin, ChangeTerms, EndTurn
from battles.companion.rules.undo import AnswerUndo, AskToUndo
from battles.companion.rules.victory import AcceptVerdict, SetCount, score, verdict
from pregame.rules.scenarios import scenarios
from tests.battles.rules.fighting import Fight

# Each scenario's first goal is what only the table shows.
GROUND = 0


def fight(id, **terms):
    scenario = scenarios()[id]
    return Fight(scenario=scenario, **terms).begin(first=scenario.first)


def scores(battle):
    return score(battle.board, 0), score(battle.board, 1)


def test_the_scenario_says_who_moves_first_and_no_change_of_terms_drops_it():
    battle = Fight(scenario=scenarios()["nagashino"]).plan()
    battle.refuses(0, Begin(0), "battle.first-is-fixed")
    assert battle.do(0, ChangeTerms(Terms(duels=False))).do(0, Begin(None)).board.active == 1


def test_the_marks_keep_the_score():
    battle = fight("nagashino")
    battle.do(0, SetMark(battle.units("X")[0].id, "destroyed", True))
    assert scores(battle) == (1, 0)
    # Only the Oda score for a broken clan.
    assert scores(battle.do(0, ClanBreaks(battle.id("Y"))).do(0, ClanBreaks(battle.id("A")))) == (3, 0)
    assert scores(battle.do(1, SetMark(battle.units("X")[0].id, "destroyed", False))) == (2, 0)


def test_the_takeda_score_for_each_whole_turn_and_both_for_leaders():
    battle = fight("kawanakajima").pass_turns(3)
    assert scores(battle) == (1, 0)
    assert scores(battle.do(0, LeaderKilled(battle.id("A")))) == (1, 2)


def test_a_ford_is_held_by_one_side_and_counted_once():
    battle = fight("anegawa").do(0, SetCount(0, GROUND, 2))
    lines = len(battle.events)
    assert (scores(battle.do(1, SetCount(0, GROUND, 2))), len(battle.events)) == ((6, 0), lines)
    assert scores(battle.do(1, SetCount(1, GROUND, 1))) == (3, 3)


def test_only_a_sides_own_table_goals_are_counted_by_hand():
    battle = fight("nagashino")
    for side, goal in (0, GROUND), (0, 2), (2, 2), (1, -1), (1, 9):
        battle.refuses(0, SetCount(side, goal, 1), "battle.not-counted")
    for count in -1, 5:
        battle.refuses(1, SetCount(1, GROUND, count), "battle.count-range", most=4)
    Fight().begin().refuses(0, SetCount(0, 0, 1), "battle.not-now")


def test_three_palisades_win_outright_whatever_the_score():
    battle = fight("nagashino").do(1, SetCount(1, GROUND, 2))
    battle.refuses(1, AcceptVerdict(1), "battle.not-now")
    battle.do(1, SetCount(1, GROUND, 3)).refuses(0, AcceptVerdict(0), "battle.score-changed")
    assert battle.do(1, AcceptVerdict(1)).board.step == "battle"
    assert battle.do(0, AnswerReport(battle.board.result, True)).board.step == "over"


def test_if_both_generals_fall_the_score_decides():
    battle = fight("anegawa").do(0, SetCount(1, GROUND, 1))
    assert verdict(battle.do(0, LeaderKilled(battle.board.general(1).id)).board).winner == 0
    assert verdict(battle.do(0, LeaderKilled(battle.board.general(0).id)).board).winner == 1


def test_the_battle_stops_once_both_have_had_the_last_turn():
    battle = fight("nagashino").pass_turns(13)
    assert (battle.board.turn, verdict(battle.board)) == (7, None)
    battle.pass_turns().refuses(0, EndTurn(), "battle.time-is-up")
    assert (battle.board.turn, battle.board.dues, verdict(battle.board).winner) == (7, (), None)
    # Two taps, one on each phone, end it.
    battle.do(1, SetCount(1, GROUND, 1)).do(0, AcceptVerdict(1)).do(1, AcceptVerdict(1))
    assert (battle.board.step, battle.board.result.winner) == ("over", 1)


def test_ending_the_last_turn_can_be_taken_back():
    battle = fight("kawanakajima").pass_turns(12)
    assert scores(battle) == (6, 0)
    number = battle.state.undo.stack[-1].number
    battle.do(0, AskToUndo(number)).do(1, AnswerUndo(number, True))
    assert (verdict(battle.board), scores(battle)) == (None, (5, 0))


def test_a_recorded_verdict_lapses_with_the_score_and_the_players_may_agree_on_another():
    battle = fight("anegawa").pass_turns(16).do(0, AcceptVerdict(None)).do(1, SetCount(1, GROUND, 1))
    assert battle.board.result is None
    assert battle.do(0, ReportResult(0)).do(1, ReportResult(0)).board.step == "over"


def test_the_losses_of_a_list_on_paper_are_counted_by_hand_and_go_into_the_result():
    battle = fight("nagashino", alone=True)
    on_paper = replace(battle.board, units=tuple(battle.board.units_on(0)))
    battle.state = replace(battle.state, board=on_paper)
    battle.do(0, SetCount(0, 2, 5)).refuses(0, SetCount(1, 2, 1), "battle.not-counted")
    result = battle.pass_turns(14).do(0, AcceptVerdict(0)).board.result
    assert (battle.board.step, result.units_lost) == ("over", (0, 5))

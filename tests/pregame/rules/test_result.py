import pytest

from pregame.rules.result import ConfirmResult, ReportResult
from pregame.rules.state import Result
from tests.pregame.rules.playing import (
    after_table,
    at_battle,
    deploy,
    on_to_plans,
    seal_plans,
    set_makus,
    won_by,
)

ALIVE = (False, False)
WIN, DRAW = Result(0, (0, 7), (False, True)), Result(None, (1, 1), ALIVE)


def test_one_reports_and_only_the_other_confirms():
    game = at_battle()
    assert game.refusal(1, ConfirmResult(WIN)).code == "engine.not-now"
    game.do(0, ReportResult(WIN)).do(0, ReportResult(WIN))
    assert game.refusal(0, ConfirmResult(WIN)).code == "pregame.not-your-move"
    assert (game.do(1, ConfirmResult(WIN)).turn, game.board.result) == (("over", ()), WIN)
    assert game.refusal(0, ReportResult(DRAW)).code == "pregame.over"


def test_a_changed_report_is_not_confirmed_unseen():
    game = at_battle().do(0, ReportResult(WIN)).do(0, ReportResult(DRAW))
    assert game.refusal(1, ConfirmResult(WIN)).code == "pregame.report-changed"


def test_another_report_goes_back_and_the_same_one_agrees():
    game = at_battle().do(0, ReportResult(WIN)).do(1, ReportResult(DRAW))
    assert game.turn == ("battle", (0,))
    assert game.do(0, ReportResult(DRAW)).turn == ("over", ())


@pytest.mark.parametrize("winner", [2, -1])
def test_a_bad_winner(winner):
    assert at_battle().refusal(0, ReportResult(Result(winner, (0, 0), ALIVE))).part == "winner"


@pytest.mark.parametrize("lost", [8, -1])
def test_bad_losses(lost):
    assert at_battle().refusal(0, ReportResult(Result(0, (0, lost), ALIVE))).part == "lost1"


@pytest.mark.parametrize("number", [1.5, 1.0, True, float("nan")])
def test_a_result_is_of_whole_numbers(number):
    for result in Result(number, (0, 0), ALIVE), Result(0, (0, number), ALIVE):
        assert at_battle().refusal(0, ReportResult(result)).code == "engine.ill-formed"


def test_a_briber_can_also_lose_the_clan_that_defected():
    game = deploy(set_makus(seal_plans(on_to_plans(after_table("subversion", 6))), *won_by(0)))
    assert game.refusal(0, ReportResult(Result(1, (10, 0), ALIVE))).part == "lost0"
    assert game.do(0, ReportResult(Result(1, (9, 0), ALIVE))).turn == ("battle", (1,))

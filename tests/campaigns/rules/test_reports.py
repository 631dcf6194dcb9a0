"""How a battle gets its result: dates, reports, disputes and dice."""

import random
from datetime import timedelta

import pytest

from campaigns.rules.organiser import HandOver
from campaigns.rules.reports import BackReport, Confirm, OfferDice, ProposeDate, Reopen, Report, Settle
from campaigns.rules.seats import Leave, ReplacePlayer
from campaigns.rules.state import Outcome
from campaigns.rules.turn import awaited
from core.engine.dice import RandomDice
from core.engine.game import Refused
from tests.campaigns.rules.playing import IMAGAWA, MONDAY, MORI, ODA, SHIMAZU, TAKEDA, UESUGI, at_war, refused

# The organiser, Shimazu, attacks Mori. Takeda attacks Imagawa, and keeps the round open.
OWN, OTHERS = 1, 2


@pytest.fixture
def club():
    armies = {"Shimazu": "Kumamoto", "Mori": "Hiroshima", "Takeda": "Gifu", "Imagawa": "Odawara"}
    club = at_war({"armies": armies})
    club.dice = RandomDice(random.Random(1))
    club.march(Shimazu="Hiroshima", Takeda="Odawara")
    return club


def battle(club, number):
    return club.board.battles[number - 1]


def dispute(club, number):
    for side in battle(club, number).sides:
        club.do(side, Report(number, Outcome(side)))


def test_a_date_is_agreed_when_both_name_it(club):
    date = MONDAY + timedelta(days=5)
    club.do(MORI, ProposeDate(OWN, date))
    club.do(SHIMAZU, ProposeDate(OWN, date + timedelta(days=1)))
    assert battle(club, OWN).date_agreed_by == (SHIMAZU,)
    club.do(MORI, ProposeDate(OWN, date + timedelta(days=1)))
    assert set(battle(club, OWN).date_agreed_by) == {MORI, SHIMAZU}


@pytest.mark.parametrize(("days", "code"), [(15, "date-too-late"), (-1, "date-passed")])
def test_a_date_lies_between_now_and_the_dice(club, days, code):
    with refused(code):
        club.do(MORI, ProposeDate(OWN, MONDAY + timedelta(days=days)))


def test_dice_take_both_sides_and_an_offer_can_be_taken_back(club):
    club.do(MORI, OfferDice(OWN))
    club.do(MORI, OfferDice(OWN, offered=False))
    club.do(SHIMAZU, OfferDice(OWN))
    assert awaited(club.board) == [MORI, TAKEDA, IMAGAWA]
    club.do(MORI, OfferDice(OWN))
    assert battle(club, OWN).by_dice
    assert not club.may(SHIMAZU, Reopen)


def test_an_unfought_battle_goes_to_dice_after_14_days(club):
    assert club.wait(days=14, seconds=-1) == []
    club.wait(seconds=1)
    assert [each.by_dice for each in club.board.last.battles] == [True, True]


def test_an_unanswered_report_stands_after_3_days(club):
    club.do(MORI, Report(OWN, Outcome(MORI)))
    assert club.wait(days=3, seconds=-1) == []
    club.wait(seconds=1)
    assert [each.outcome for each in club.board.battles] == [Outcome(MORI), None]


def test_nobody_confirms_their_own_report_or_another_battles(club):
    club.do(MORI, Report(OWN, Outcome(MORI)))
    for seat in (MORI, TAKEDA, ODA):
        with pytest.raises(Refused):
            club.do(seat, Confirm(OWN, Outcome(MORI)))
    with refused("report-changed"):
        club.do(SHIMAZU, Confirm(OWN, Outcome(None)))
    club.do(SHIMAZU, Confirm(OWN, Outcome(MORI)))
    assert battle(club, OWN).status == "settled"


def test_two_accounts_of_the_same_losses_agree(club):
    ashigaru = [n for n, element in enumerate(battle(club, OWN).armies[0]) if element.type == "AX"]
    club.do(MORI, Report(OWN, Outcome(MORI, (tuple(ashigaru[:2]), ()))))
    club.do(SHIMAZU, Report(OWN, Outcome(MORI, (tuple(ashigaru[2:]), ()))))
    assert battle(club, OWN).status == "settled"


@pytest.mark.parametrize(
    "outcome",
    [Outcome(ODA), Outcome(MORI, ((12,), ())), Outcome(MORI, ((-1,), ())), Outcome(MORI, ((), (1, 1)))],
)
def test_an_impossible_report_is_refused(club, outcome):
    with pytest.raises(Refused):
        club.do(MORI, Report(OWN, outcome))


def test_the_organiser_settles_other_peoples_disputes_in_the_open(club):
    dispute(club, OTHERS)
    assert not club.may(ODA, BackReport)
    club.do(SHIMAZU, Settle(OTHERS, Outcome(None)))
    assert battle(club, OTHERS).outcome == Outcome(None)
    (said,) = club.logged("organiser.settles", SHIMAZU)
    assert (said["city"], said["outcome"].params["result"].code) == ("Odawara", "campaign.a-draw")


def test_a_dispute_that_the_organiser_ignores_goes_to_dice_and_cannot_be_put_off(club):
    dispute(club, OTHERS)
    club.wait(days=6)
    club.do(TAKEDA, Report(OTHERS, Outcome(None)))
    club.wait(days=1)
    assert battle(club, OTHERS).by_dice


def test_a_side_can_concede_a_dispute(club):
    dispute(club, OTHERS)
    club.do(TAKEDA, Confirm(OTHERS, Outcome(IMAGAWA)))
    assert battle(club, OTHERS).outcome == Outcome(IMAGAWA)


def test_the_organiser_sets_aside_a_mistaken_result(club):
    for side in (TAKEDA, IMAGAWA):
        club.do(side, Report(OTHERS, Outcome(TAKEDA)))
    club.do(SHIMAZU, Reopen(OTHERS))
    assert battle(club, OTHERS).status == "open"


def test_a_majority_of_the_others_settles_the_organisers_dispute_for_good(club):
    dispute(club, OWN)
    for seat, action in [(SHIMAZU, Settle(OWN, Outcome(SHIMAZU))), (MORI, BackReport(OWN, MORI))]:
        with pytest.raises(Refused):
            club.do(seat, action)
    for juror in (ODA, TAKEDA):
        club.do(juror, BackReport(OWN, MORI))
    assert battle(club, OWN).status == "disputed"
    club.do(UESUGI, BackReport(OWN, MORI))
    assert battle(club, OWN).outcome == Outcome(MORI)
    with pytest.raises(Refused):
        club.do(SHIMAZU, Reopen(OWN))


def test_jurors_who_split_evenly_send_it_to_dice(club):
    dispute(club, OWN)
    for juror, side in [(ODA, MORI), (TAKEDA, MORI), (IMAGAWA, SHIMAZU), (UESUGI, SHIMAZU)]:
        club.do(juror, BackReport(OWN, side))
    assert battle(club, OWN).by_dice


def test_amending_a_report_loses_only_its_own_votes(club):
    dispute(club, OWN)
    for juror, side in [(ODA, MORI), (TAKEDA, SHIMAZU), (IMAGAWA, SHIMAZU)]:
        club.do(juror, BackReport(OWN, side))
    club.do(SHIMAZU, Report(OWN, Outcome(SHIMAZU, ((1, 2), ()))))
    club.wait(days=7)
    assert battle(club, OWN).outcome == Outcome(MORI)


@pytest.mark.parametrize("action", [ReplacePlayer(MORI), ReplacePlayer(ODA), HandOver(ODA)])
def test_the_organiser_cannot_change_who_judges_their_battle(club, action):
    club.do(MORI, Report(OWN, Outcome(MORI)))
    with pytest.raises(Refused):
        club.do(SHIMAZU, action)
    club.do(SHIMAZU, Confirm(OWN, Outcome(MORI)))
    assert club.do(SHIMAZU, action)[0].kind == "organiser"


def test_the_computer_takes_dice_when_they_are_offered(club):
    club.do(MORI, Leave())
    assert battle(club, OWN).status == "open"
    club.do(SHIMAZU, OfferDice(OWN))
    assert battle(club, OWN).by_dice


@pytest.mark.parametrize(("answer", "status"), [(Outcome(SHIMAZU), "settled"), (Outcome(MORI), "disputed")])
def test_another_player_answers_for_the_computer(club, answer, status):
    club.do(MORI, Leave())
    assert not club.may(ODA, Report)
    club.do(SHIMAZU, Report(OWN, Outcome(SHIMAZU)))
    club.do(ODA, Report(OWN, answer))
    assert (battle(club, OWN).status, battle(club, OWN).reports[1]) == (status, Outcome(SHIMAZU))

"""A replaced player's seat waits for a substitute, and an organiser who is lost can be replaced."""

import random
from datetime import timedelta

import pytest

from campaigns.rules import clock, organiser, seats
from campaigns.rules.alliances import OfferAlliance
from campaigns.rules.orders import GiveOrder, OrderMarch
from campaigns.rules.organiser import ProposeOrganiser
from campaigns.rules.reports import Confirm, OfferDice, Report
from campaigns.rules.seats import ReplacePlayer, TakeClan
from campaigns.rules.state import CLOCK, Order, Outcome
from core.engine.dice import RandomDice
from tests.campaigns.rules.playing import MONDAY, MORI, ODA, SHIMAZU, at_war, gathering

READY = GiveOrder(Order(), ready=True)
DAY = timedelta(days=1)


def three_clans(turn=1):
    armies = {"Shimazu": "Kumamoto", "Mori": "Fukuyama", "Oda": "Settsu"}
    club = at_war({"clans": list(armies), "armies": armies, "turn": turn})
    club.dice = RandomDice(random.Random(1))
    return club


@pytest.fixture
def club():
    club = three_clans()
    for seat in SHIMAZU, ODA:
        club.do(seat, READY)
    return club


@pytest.fixture
def fighting():
    club = three_clans()
    club.march(Mori="Settsu")
    return club


def test_the_turn_waits_for_the_substitute(club):
    club.do(SHIMAZU, ReplacePlayer(MORI))
    assert (club.board.serial, club.board.step) == (1, "orders")
    club.do(MORI, TakeClan())
    club.do(MORI, READY)
    assert (club.board.serial, club.board.position.armies[MORI].city) == (2, "Fukuyama")


def test_the_computer_steps_in_at_the_deadline_and_is_not_waited_for_again():
    club = three_clans(turn=8)
    club.do(SHIMAZU, ReplacePlayer(MORI))
    club.deadline()
    club.march()
    assert {"clans": ("Shimazu", "Mori", "Oda")} in club.logged("deadline.passed")
    assert (club.board.serial, club.board.step) != (9, "orders")


def test_the_organiser_can_stop_waiting(club):
    club.do(SHIMAZU, ReplacePlayer(MORI))
    club.do(SHIMAZU, seats.StopWaiting())
    assert (club.board.serial, club.board.step) != (1, "orders")


def test_a_battle_waits_for_the_substitute_until_its_deadline(fighting):
    fighting.do(ODA, OfferDice(1))
    fighting.do(SHIMAZU, ReplacePlayer(MORI))
    assert fighting.wait(days=13) == []
    assert fighting.board.battles[0].status == "open"
    fighting.wait(days=1)
    assert fighting.board.last.battles[0].by_dice


def test_nobody_answers_for_a_seat_that_waits(fighting):
    fighting.do(ODA, Report(1, Outcome(ODA)))
    fighting.do(SHIMAZU, ReplacePlayer(MORI))
    fighting.do(SHIMAZU, OfferAlliance(MORI))
    assert (fighting.may(SHIMAZU, Confirm), fighting.board.offers) == (False, ((SHIMAZU, MORI),))


def test_a_substitute_is_not_held_to_the_last_players_offer_of_dice(fighting):
    fighting.do(MORI, OfferDice(1))
    fighting.do(SHIMAZU, ReplacePlayer(MORI))
    fighting.do(MORI, TakeClan())
    fighting.do(ODA, OfferDice(1))
    assert [battle.status for battle in fighting.board.battles] == ["open"]


@pytest.mark.parametrize("wait", ["orders", "winter", "battle", "report"])
def test_a_late_substitute_has_the_time_for_a_choice(wait):
    club = three_clans(turn=8 if wait == "winter" else 1)
    if wait in ("battle", "report"):
        club.march(Mori="Settsu")
    if wait == "report":
        club.do(ODA, Report(1, Outcome(ODA)))
    club.do(SHIMAZU, ReplacePlayer(MORI))
    club.now = clock.next_due(club.board) - timedelta(minutes=5)
    club.do(MORI, TakeClan())
    assert clock.next_due(club.board) == club.now + DAY


@pytest.fixture
def pair():
    club = at_war({"clans": ["Shimazu", "Mori"], "armies": {"Shimazu": "Kumamoto", "Mori": "Fukuyama"}})
    for seat in range(2, 6):
        club.do(seat, seats.Leave())
    club.do(SHIMAZU, clock.Pause(90))
    club.do(MORI, ProposeOrganiser(MORI))
    return club


def test_the_other_of_two_players_replaces_an_organiser_who_is_lost(pair):
    pair.wait(days=6)
    assert pair.board.organiser == SHIMAZU
    pair.wait(days=1)
    assert pair.board.organiser == MORI
    assert pair.may(MORI, ReplacePlayer)


def test_an_organiser_who_is_lost_before_the_campaign_begins_is_replaced_too():
    club = gathering()
    club.do(MORI, TakeClan())
    club.do(MORI, ProposeOrganiser(MORI))
    club.wait(days=7)
    assert (club.board.step, club.board.organiser) == ("gathering", MORI)


@pytest.mark.parametrize("act", ["says so", "plays"])
def test_an_organiser_who_shows_up_stays(pair, act):
    pair.do(SHIMAZU, organiser.StayOn() if act == "says so" else READY)
    pair.wait(days=7)
    assert (pair.board.organiser, pair.board.challenge) == (SHIMAZU, None)


def test_a_secret_act_leaves_no_trace_on_a_challenge(pair):
    before = pair.board
    pair.do(SHIMAZU, OrderMarch("Hiroshima"))
    assert pair.board == before
    assert before.challenge.due == MONDAY + 7 * DAY


def test_an_organiser_does_not_lose_the_role_while_the_server_is_off(pair):
    pair.wait(days=20)
    assert pair.board.organiser == SHIMAZU
    pair.wait(days=1)
    assert pair.board.organiser == MORI


def test_a_challenge_lapses_with_its_vote(pair):
    pair.do(MORI, ProposeOrganiser(SHIMAZU))
    assert pair.board.challenge is None


def test_the_role_passes_when_its_holder_deletes_their_data(pair):
    pair.do(CLOCK, seats.Depart(SHIMAZU, seats.next_organiser(pair.board, [MORI])))
    assert (pair.board.organiser, pair.board.challenge) == (MORI, None)

"""Who holds each seat and the organiser's role, and the organiser's corrections."""

import random
from datetime import timedelta

import pytest

from campaigns.rules import clock, organiser
from campaigns.rules.gathering import Begin, SealMuster, usual_muster
from campaigns.rules.orders import GiveOrder, OrderMarch
from campaigns.rules.organiser import AwardHonour, CorrectArmy, CorrectCity, HandOver, ProposeOrganiser
from campaigns.rules.seats import Leave, ReplacePlayer, SwitchClan, TakeClan
from campaigns.rules.state import CLOCK, Order, Preferences, Secrets
from core.engine.dice import RandomDice
from core.engine.game import Refused
from tests.campaigns.rules.playing import (
    IMAGAWA,
    MORI,
    ODA,
    SHIMAZU,
    TAKEDA,
    UESUGI,
    at_war,
    elements,
    gathering,
    refused,
)


@pytest.fixture
def club():
    clans = ["Shimazu", "Mori", "Oda", "Takeda", "Uesugi"]
    armies = {"Shimazu": "Kumamoto", "Mori": "Hiroshima", "Oda": "Osaka CV! CV+ AX+"}
    club = at_war({"clans": clans, "armies": armies})
    club.dice = RandomDice(random.Random(1))
    return club


def test_a_campaign_needs_two_players():
    with refused("too-few-players", least=2):
        gathering().do(SHIMAZU, Begin())


def test_a_full_table_begins_when_the_last_army_is_sealed():
    club = gathering()
    for seat in range(1, 6):
        club.do(seat, TakeClan())
    for seat in range(6):
        assert not club.board.position.armies
        club.do(seat, SealMuster(usual_muster(club.board, seat)))
    assert (club.board.step, len(club.board.position.armies)) == ("orders", 6)


def test_a_neutral_clan_cannot_be_taken():
    club = gathering(unplayed="neutral")
    club.do(MORI, TakeClan())
    club.do(SHIMAZU, Begin())
    assert not club.may(ODA, TakeClan)


@pytest.mark.parametrize(("seat", "action"), [(MORI, Leave()), (SHIMAZU, ReplacePlayer(MORI))])
def test_a_new_player_starts_with_none_of_the_seats_secrets(club, seat, action):
    club.do(MORI, GiveOrder(Order("Kumamoto"), Preferences(heir="BW"), ready=True))
    club.do(seat, action)
    club.do(MORI, TakeClan())
    assert (club.view(MORI).secrets, club.board.ready) == (Secrets(), ())


def test_only_a_player_who_is_out_moves_to_the_computers_clan(club):
    club.do(MORI, Leave())
    assert not club.may(ODA, SwitchClan)
    with refused("clan-not-free"):
        club.do(IMAGAWA, SwitchClan(ODA))
    club.do(IMAGAWA, SwitchClan(MORI))
    assert club.board.position.players == [SHIMAZU, MORI, ODA, TAKEDA, UESUGI]
    assert not club.may(IMAGAWA, TakeClan)


def test_the_role_follows_an_organiser_who_changes_clan():
    club = gathering()
    club.do(SHIMAZU, SwitchClan(ODA))
    assert (club.board.organiser, club.board.position.players) == (ODA, [ODA])


def test_the_turn_does_not_wait_for_a_player_who_has_left(club):
    for seat in (SHIMAZU, ODA, TAKEDA, UESUGI):
        club.do(seat, GiveOrder(Order(), ready=True))
    club.do(MORI, Leave())
    assert (club.board.serial, club.board.step) != (1, "orders")


def test_an_organiser_hands_over_before_leaving(club):
    assert not club.may(SHIMAZU, Leave)
    club.do(SHIMAZU, HandOver(IMAGAWA))
    club.do(SHIMAZU, Leave())
    assert club.board.organiser == IMAGAWA


def test_a_majority_chooses_a_new_organiser_and_cannot_be_removed_for_trying(club):
    club.do(SHIMAZU, clock.Pause(90))
    for voter in (MORI, ODA, TAKEDA):
        club.do(voter, ProposeOrganiser(ODA))
    with refused("player-is-voting"):
        club.do(SHIMAZU, ReplacePlayer(MORI))
    club.do(TAKEDA, ProposeOrganiser(SHIMAZU))
    club.do(IMAGAWA, ProposeOrganiser(ODA))
    assert club.board.organiser == SHIMAZU
    club.do(UESUGI, ProposeOrganiser(ODA))
    assert club.may(ODA, clock.Resume) and not club.may(SHIMAZU, clock.Resume)


POWERS = [
    HandOver(ODA),
    ReplacePlayer(ODA),
    AwardHonour(MORI, 2, "A fine poem."),
    CorrectCity("Omi", MORI, "A slip."),
    CorrectArmy(MORI, "Omi", ("CV",), "CV", "A slip."),
    clock.Pause(3),
    clock.Extend(3),
    clock.HoldEvening(10, 3),
]


@pytest.mark.parametrize("action", POWERS)
def test_each_power_is_the_organisers_alone_and_is_logged(club, action):
    for seat in (MORI, CLOCK, 6):
        with pytest.raises(Refused):
            club.do(seat, action)
    assert len(club.do(SHIMAZU, action)) == 1


@pytest.mark.parametrize(
    "action",
    [
        HandOver(9),
        ReplacePlayer(SHIMAZU),
        AwardHonour(MORI, 2, " "),
        AwardHonour(MORI, 0, "Why"),
        AwardHonour(MORI, 11, "Why"),
        CorrectCity("Nara", MORI, "Why"),
        CorrectCity("Omi", IMAGAWA, "Why"),
        CorrectArmy(-1, "Omi", ("CV",), "CV", "Why"),
        CorrectArmy(MORI, "Omi", ("EL",), "EL", "Why"),
        CorrectArmy(MORI, "Omi", ("CV",), "AX", "Why"),
        CorrectArmy(MORI, "Omi", ("CV",) * (organiser.LARGEST_ARMY + 1), "CV", "Why"),
    ],
)
def test_a_senseless_act_is_refused(club, action):
    with pytest.raises(Refused):
        club.do(SHIMAZU, action)


def test_kyotos_guard_follows_a_correction(club):
    club.do(SHIMAZU, CorrectCity("Kyoto", MORI, "A slip."))
    armies = club.board.position.armies
    assert (len(armies[MORI].elements), armies[ODA].elements) == (14, elements("CV!"))


def test_a_correction_brings_back_a_clan_that_is_out(club):
    club.do(SHIMAZU, CorrectArmy(IMAGAWA, "Odawawa", ("BD", "AX"), "BD", "A slip."))
    club.do(SHIMAZU, CorrectCity("Edo", IMAGAWA, "A slip."))
    assert club.may(IMAGAWA, GiveOrder)


def test_a_march_that_a_correction_made_impossible_becomes_a_hold(club):
    club.do(MORI, OrderMarch("Kumamoto"))
    club.do(SHIMAZU, CorrectArmy(MORI, "Fukuyama", ("CV",), "CV", "A slip."))
    club.deadline()
    assert club.board.position.armies[MORI].city == "Fukuyama"


def test_the_organiser_cannot_correct_the_map_and_close_the_turn_unseen(club):
    for seat in (MORI, ODA, TAKEDA, UESUGI):
        club.do(seat, GiveOrder(Order(), ready=True))
    club.now = club.board.due - timedelta(minutes=1)
    club.do(SHIMAZU, CorrectCity("Kyoto", SHIMAZU, "Mine."))
    club.do(SHIMAZU, GiveOrder(Order(), ready=True))
    assert (club.board.serial, club.board.due) == (1, club.now + timedelta(hours=24))

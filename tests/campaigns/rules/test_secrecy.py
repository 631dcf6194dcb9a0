"""Two campaigns that differ in one of Mori's secrets look the same to everyone else, until it is revealed."""

import pytest

from campaigns.rules import clock
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.gathering import SealMuster
from campaigns.rules.ninja import BuyNinja
from campaigns.rules.orders import GiveOrder, OrderMarch
from campaigns.rules.organiser import AwardHonour, CorrectArmy, CorrectCity, HandOver
from campaigns.rules.seats import ReplacePlayer, TakeClan
from campaigns.rules.state import Muster, Order, Preferences, WinterPlan
from campaigns.rules.victory import CastBallot
from campaigns.rules.winter import PlanWinter
from core.engine.game import Refused
from tests.campaigns.rules.playing import MORI, ODA, SHIMAZU, TAKEDA, at_war, gathering

POSITION = {"armies": {"Mori": "Hiroshima", "Oda": "Osaka"}, "reserve": {"Mori": 3}, "ninja": {"Mori": 1}}


def mustering():
    club = gathering()
    club.do(MORI, TakeClan())
    return club


def ordering():
    return at_war(POSITION)


def serving():
    return at_war(POSITION | {"settings": {"house_rules": ["vassals"]}, "year": 2, "lords": {"Mori": "Oda"}})


def wintering():
    return at_war(POSITION | {"turn": 8})


def voting():
    club = at_war({"year": 5, "turn": 8})
    club.deadline()
    return club


def sealed(city, type):
    return SealMuster(Muster(("CV", "CV", type, *["AX"] * 9), type, city))


SECRETS = {
    "muster": (mustering, [sealed("Fukuyama", "KN")], [sealed("Hiroshima", "BD"), sealed("Matsuyama", "BD")]),
    "draft": (ordering, [], [OrderMarch("Kumamoto")]),
    "order": (
        ordering,
        [GiveOrder(Order(), ready=True)],
        [GiveOrder(Order("Kumamoto", "siege", ninja=ODA), Preferences("back", "Udo", ("M",), "BW"), True)],
    ),
    "revolt": (serving, [GiveOrder(Order(), ready=True)], [GiveOrder(Order(revolt=True), ready=True)]),
    "ninja": (ordering, [], [BuyNinja(), BuyNinja()]),
    "winter": (wintering, [], [PlanWinter(WinterPlan(("KN",), "Matsuyama")), BuyNinja()]),
    "ballot": (voting, [CastBallot(ODA)], [CastBallot(TAKEDA), CastBallot(SHIMAZU)]),
}
ORGANISERS_ACTS = [
    clock.Extend(1),
    AwardHonour(MORI, 1, "Tea."),
    CorrectCity("Matsuyama", ODA, "A slip."),
    CorrectArmy(MORI, "Edo", ("KN",), "KN", "A slip."),
    ReplacePlayer(MORI),
    HandOver(ODA),
]


def public(club):
    views = [club.view(viewer) for viewer in (None, SHIMAZU, ODA)]
    return club.events, views, [(CAMPAIGN.moves(seen), CAMPAIGN.moment(seen)) for seen in views]


def twins(secret):
    start, *courses = SECRETS[secret]
    clubs = [start(), start()]
    for club, actions in zip(clubs, courses, strict=True):
        for action in actions:
            club.do(MORI, action)
    assert clubs[0].view(MORI) != clubs[1].view(MORI)
    return clubs


@pytest.mark.parametrize("secret", SECRETS)
def test_nobody_else_sees_a_secret_whatever_the_organiser_does(secret):
    one, other = twins(secret)
    assert public(one) == public(other)
    for action in ORGANISERS_ACTS:
        answers = []
        for club in (one, other):
            try:
                answers.append(club.do(SHIMAZU, action))
            except Refused as refusal:
                answers.append(refusal.message)
        assert answers[0] == answers[1]
        assert public(one) == public(other)


@pytest.mark.parametrize("secret", ["order", "revolt", "ninja", "winter"])
def test_nor_does_whoever_takes_the_seat(secret):
    clubs = twins(secret)
    for club in clubs:
        club.do(SHIMAZU, ReplacePlayer(MORI))
        club.do(MORI, TakeClan())
    assert clubs[0].view(MORI) == clubs[1].view(MORI)


def test_an_unused_ninja_stays_hidden_through_a_winter():
    clubs = twins("ninja")
    for _ in range(9):
        for club in clubs:
            club.deadline()
        assert public(clubs[0]) == public(clubs[1])


def test_only_the_totals_of_a_ballot_are_revealed():
    clubs = [voting(), voting()]
    for club, choices in zip(clubs, [(ODA, TAKEDA), (TAKEDA, ODA)], strict=True):
        for voter, choice in zip((MORI, 4), choices, strict=True):
            club.do(voter, CastBallot(choice))
        club.deadline()
    assert clubs[0].board.spirit == (ODA, TAKEDA)
    assert public(clubs[0]) == public(clubs[1])

"""Orders that are queued for the next turns."""

import pytest

from campaigns.rules import queue
from campaigns.rules.orders import GiveOrder, OrderMarch
from campaigns.rules.queue import QueueOrder, Unqueue
from campaigns.rules.reports import Report
from campaigns.rules.seats import Leave, TakeClan
from campaigns.rules.state import Order, Outcome, QueuedOrder, WinterPlan
from campaigns.rules.winter import PlanWinter
from core.engine.dice import GivenDice
from tests.campaigns.rules.playing import MORI, SHIMAZU, at_war, refused

ARMIES = {"clans": ["Shimazu", "Mori"], "armies": {"Shimazu": "Kumamoto", "Mori": "Hiroshima"}}


def plan(club, side, *cities):
    for city in cities:
        club.do(side, QueueOrder(QueuedOrder(queue.route(club.view(side))[-1].serial, city)))


def city_of(club, side):
    return club.board.position.armies[side].city


@pytest.fixture
def club():
    return at_war(ARMIES)


def test_a_route_is_marched_a_turn_at_a_time_and_makes_nobody_ready(club):
    club.do(MORI, OrderMarch("Fukuyama"))
    plan(club, MORI, None, "Hiroshima", "Matsuyama")
    visited = []
    for _ in range(5):
        club.deadline()
        visited.append(city_of(club, MORI))
        assert club.board.ready == ()
    assert visited == ["Fukuyama", "Fukuyama", "Hiroshima", "Matsuyama", "Matsuyama"]
    assert club.view(MORI).secrets.queue == club.view(MORI).secrets.dropped == ()


def test_a_queued_order_keeps_its_stance_and_can_be_changed_in_its_turn(club):
    club.do(MORI, QueueOrder(QueuedOrder(2, "Fukuyama", "siege")))
    club.deadline()
    assert club.view(MORI).secrets.order == Order("Fukuyama", "siege")
    assert queue.in_force(club.view(MORI))
    club.do(MORI, OrderMarch("Matsuyama"))
    assert not queue.in_force(club.view(MORI))
    club.deadline()
    assert city_of(club, MORI) == "Matsuyama"


def test_an_order_with_no_road_is_dropped_in_secret_and_the_next_is_kept(club):
    club.do(MORI, OrderMarch("Fukuyama"))
    plan(club, MORI, "Settsu", "Fukuyama")
    club.do(MORI, OrderMarch("Hiroshima"))
    assert [leg.has_road for leg in queue.route(club.view(MORI))[:2]] == [False, True]
    assert "Settsu" not in repr(club.deadline())
    assert club.view(MORI).secrets.order == Order()
    club.deadline()
    assert club.view(MORI).secrets.order == Order("Fukuyama")
    assert club.view(MORI).secrets.dropped == (QueuedOrder(2, "Settsu"),)
    club.do(MORI, GiveOrder(Order(), ready=True))
    assert club.view(MORI).secrets.dropped == ()


def test_both_sides_queue_during_their_battle_and_the_loser_is_judged_where_it_retreats_to():
    cities = {"Mori": ["Settsu"], "Shimazu": ["Fukuyama"]}
    club = at_war(ARMIES | {"armies": {"Shimazu": "Fukuyama", "Mori": "Settsu"}, "cities": cities})
    club.march(Mori="Fukuyama")
    assert club.board.step == "battles"
    for side in MORI, SHIMAZU:
        plan(club, side, "Hiroshima")
    club.dice = GivenDice([1] * 4)
    for side in MORI, SHIMAZU:
        club.do(side, Report(1, Outcome(SHIMAZU)))
    assert (club.board.serial, city_of(club, MORI)) == (2, "Settsu")
    assert club.view(SHIMAZU).secrets.order == Order("Hiroshima")
    assert club.view(MORI).secrets.dropped == (QueuedOrder(2, "Hiroshima"),)


def test_a_besieged_army_loses_its_march():
    club = at_war(ARMIES | {"armies": {"Shimazu": "Fukuyama", "Mori": "Hiroshima"}})
    plan(club, MORI, "Matsuyama")
    club.do(MORI, GiveOrder(Order(stance="siege"), ready=True))
    club.dice = GivenDice([1] * 4)
    club.do(SHIMAZU, GiveOrder(Order("Hiroshima"), ready=True))
    assert club.board.position.armies[MORI].inside
    assert club.view(MORI).secrets.dropped == (QueuedOrder(2, "Matsuyama"),)


def test_a_route_goes_on_after_winter_from_the_quarters():
    club = at_war(ARMIES | {"turn": 7})
    assert [(leg.serial, leg.origin) for leg in queue.route(club.view(MORI))] == [(9, "Hiroshima")]
    club.deadline()
    club.do(MORI, PlanWinter(WinterPlan(quarters="Fukuyama")))
    plan(club, MORI, "Settsu")
    club.deadline()
    assert (club.board.serial, club.view(MORI).secrets.order) == (9, Order("Settsu"))


def test_what_cannot_be_queued(club):
    with refused("campaign.queue.no-road", origin="Hiroshima", city="Edo"):
        plan(club, MORI, "Edo")
    with refused("campaign.queue.not-next"):
        club.do(MORI, QueueOrder(QueuedOrder(3)))
    for late in QueueOrder(QueuedOrder(1)), Unqueue(1):
        with refused("campaign.queue.begun"):
            club.do(MORI, late)
    plan(club, MORI, *[None] * 7)
    assert [order.serial for order in club.view(MORI).secrets.queue] == [2, 3, 4, 5, 6, 7, 9]
    with refused("campaign.queue.not-next"):
        club.do(MORI, QueueOrder(QueuedOrder(10)))
    club.do(MORI, Unqueue(4))
    assert [order.serial for order in club.view(MORI).secrets.queue] == [2, 3]
    assert not at_war(ARMIES | {"turn": 7, "settings": {"years": 1}}).may(MORI, QueueOrder)


def test_a_clan_that_changes_hands_loses_its_queue(club):
    plan(club, MORI, "Fukuyama")
    club.do(MORI, Leave())
    club.do(MORI, TakeClan())
    club.deadline()
    assert club.view(MORI).secrets.order == Order()

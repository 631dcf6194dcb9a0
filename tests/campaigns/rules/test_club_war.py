"""The Club war's forecasts, and the computer's part in it. Its rulings are in cases/."""

import random

import pytest

from campaigns.drawing import scene
from campaigns.presenters.battle import stakes
from campaigns.presenters.outlook import destinations, has_orders, warnings
from campaigns.rules import computer
from campaigns.rules.battles import TakeSpoils, usual_spoils
from campaigns.rules.forecast import forecast
from campaigns.rules.orders import GiveOrder
from campaigns.rules.settings import CLUB_WAR
from campaigns.rules.state import Order
from campaigns.rules.turn import awaited
from core.engine.dice import GivenDice
from tests.campaigns.rules.playing import MORI, ODA, TAKEDA, at_war
from tests.campaigns.rules.test_forecasts import settle

SEEDS = range(40)
RULES = [rule for rule in CLUB_WAR if rule != "raids"]  # The computer's raids would roll dice.


def club_war(**given):
    return at_war({"settings": {"house_rules": RULES}, "clans": ["Mori", "Oda", "Takeda"]} | given)


def said(messages):
    return " ".join(map(str, messages))


def test_what_is_at_stake_in_a_revolt_at_kyoto_comes_true():
    club = club_war(year=2, lords={"Mori": "Oda", "Takeda": "Oda"}, armies={"Mori": "Kyoto", "Oda": "Kyoto"})
    club.do(MORI, GiveOrder(Order(revolt=True)))
    club.deadline()
    oda_loses, mori_loses, _, death = stakes(club.board, club.board.battles[0])
    assert oda_loses == (
        "If Oda loses, it becomes the vassal of Mori; Mori gains a third of its survivors, and one city that "
        "is no capital if it has any; Mori and Takeda go free; it retreats to Osaka; Mori takes Kyoto."
    )
    assert mori_loses.startswith("If Mori loses, it becomes the vassal of Oda;")
    assert "free" not in mori_loses
    assert death == "If a leader dies, a 6 halts his army next turn and costs 2 honour."
    settle(club, MORI)
    club.do(MORI, usual_spoils(club.board.spoils))
    position = club.board.position
    assert [position.clans[side].lord for side in (MORI, ODA, TAKEDA)] == [None, MORI, None]
    assert (position.armies[ODA].city, position.owners["Kyoto"]) == ("Osaka", MORI)


@pytest.mark.parametrize(("ceded", "refuge"), [("Settsu", "Omi"), ("Hiroshima", "Settsu")])
def test_a_loser_at_kyoto_is_told_each_refuge_that_the_winners_pick_may_leave_it(ceded, refuge):
    cities = {"Mori": ["Settsu", "Omi"], "Takeda": ["Osaka"]}
    club = club_war(armies={"Mori": "Settsu", "Oda": "Kyoto"}, cities=cities)
    club.march(Mori="Kyoto")
    assert set(forecast(club.board, club.board.battles[0], ODA).retreats) == {"Settsu", "Omi"}
    settle(club, ODA)
    club.do(ODA, TakeSpoils(("AX",) * 4, ceded))
    assert club.board.position.armies[MORI].city == refuge


def test_an_army_with_no_retreat_rallies_where_it_was_said_to():
    club = club_war(armies={"Mori": "Osaka", "Oda": "Omi"})
    club.march(Mori="Omi")
    assert (
        "If Mori loses, its army has nowhere to retreat, loses a third, and rallies at Matsuyama."
        in stakes(club.board, club.board.battles[0])
    )
    settle(club, ODA)
    assert club.board.position.armies[MORI].city == "Matsuyama"
    assert "Mori escapes from Omi and rallies at Matsuyama" in said(
        arrow.words for arrow in scene.public(club.board).arrows
    )


def test_nobody_is_warned_of_going_out():
    cities = {"Takeda": ["Fukuyama", "Hiroshima", "Matsuyama"]}
    club = club_war(lords={"Takeda": "Oda"}, cities=cities, clocks={"Mori": 2}, armies={"Mori": "Udo"})
    assert said(warnings(club.view(MORI))) == (
        "Retake Fukuyama within 2 turns, or you become the vassal of Oda. Winter comes in 7 turns. "
        "Where it stands, your army has supply for 4 elements, and 4 AX, 1 BW, 2 M and 1 PS would starve."
    )


def test_a_saved_revolt_changes_the_facts_of_a_march_and_nothing_on_the_map():
    club = club_war(year=2, lords={"Mori": "Oda"}, armies={"Mori": "Fukuyama"})
    assert said(destinations(club.view(MORI))["Settsu"]) == "Held by Oda, your lord."
    club.do(MORI, GiveOrder(Order(revolt=True)))
    facts = "Held by Oda, your lord. Taking it frees you. A siege needs 5+."
    assert said(destinations(club.view(MORI))["Settsu"]) == facts
    assert scene.public(club.board).shows & {"vassal", "revolt"} == {"vassal"}
    club.deadline()
    assert scene.public(club.board).shows & {"vassal", "revolt"} == {"revolt"}
    assert said(warnings(club.view(MORI))).startswith("You are in revolt.")
    assert said(warnings(club.view(ODA))).startswith("Mori is in revolt.")


def test_a_halted_army_is_offered_no_march():
    club = club_war(armies={"Mori": "Fukuyama"}, ninja={"Oda": 1}, reserve={"Oda": 1})
    club.dice = GivenDice([6, 1, 6])
    club.do(ODA, GiveOrder(Order(ninja=MORI)))
    club.deadline()
    seen = club.view(MORI)
    assert list(destinations(seen)) == list(scene.live(seen).taps) == ["Fukuyama"]
    assert "must hold this turn" in said(warnings(seen))
    assert {computer.orders(seen, random.Random(seed))[0].march for seed in SEEDS} == {None}


def test_as_written_a_player_with_no_army_gets_no_order_form():
    club = at_war({"armies": {"Oda": "Osaka"}})
    assert (awaited(club.board), has_orders(club.view(MORI))) == ([ODA], False)


@pytest.mark.parametrize(
    ("given", "least", "most"),
    [
        ({"year": 1}, 0, 0),
        ({"armies": {"Mori": "Fukuyama CV! AX*3", "Oda": "Settsu"}}, 0, 0),
        ({"cities": {"Takeda": ["Fukuyama"]}}, 0, 0),
        ({}, 1, 20),
        ({"cities": {"Oda": ["Edo", "Mito", "Odawara"]}}, 40, 40),
    ],
    ids=["too soon", "weak, with its lord near", "no capital", "strong", "its lord about to win"],
)
def test_the_computer_revolts_when_it_may_and_has_a_chance(given, least, most):
    start = {"year": 2, "lords": {"Mori": "Oda"}, "armies": {"Mori": "Fukuyama", "Oda": "Settsu CV! AX*5"}}
    seen = club_war(**start | given).view(MORI)
    assert least <= sum(computer.orders(seen, random.Random(seed))[0].revolt for seed in SEEDS) <= most


@pytest.mark.parametrize(("city", "offers"), [("Mito", [{"clan": "Oda"}]), ("Hiroshima", [])])
def test_the_computer_offers_itself_only_when_its_capital_is_out_of_reach(city, offers):
    given = {"cities": {"Oda": ["Fukuyama"]}, "clocks": {"Mori": 2}, "armies": {"Mori": city}}
    club = club_war(control={"Mori": "computer"}, **given)
    club.dice = GivenDice([1, 1])
    club.deadline()
    assert club.logged("fealty.offered", MORI) == offers


def test_the_computer_buys_nothing_that_the_levy_would_bring():
    for army, buys in (("Fukuyama CV! AX*3", False), ("Fukuyama CV! AX*7", True)):
        seen = club_war(turn=8, armies={"Mori": army}, reserve={"Mori": 2}).view(MORI)
        assert bool(computer.winter(seen, random.Random(0))[0].bought) == buys

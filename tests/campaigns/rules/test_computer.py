"""The computer player. It is tried with many seeds, since it is meant to vary."""

import argparse
import random
from collections import Counter

import pytest

from campaigns import simulation
from campaigns.rules import computer
from campaigns.rules.alliances import OfferAlliance
from campaigns.rules.elements import TYPES, check_purchase, check_starting_army
from campaigns.rules.map import City, House, Map
from campaigns.rules.orders import marches_open
from campaigns.rules.state import Order, Preferences
from core.engine.dice import RandomDice
from tests.campaigns.rules.playing import CLANS, MORI, ODA, SHIMAZU, UESUGI, at_war, gathering

SEEDS = range(50)


def orders(seat, **position):
    seen = at_war(position).view(seat)
    return [computer.orders(seen, random.Random(seed))[0] for seed in SEEDS]


def marches(seat, **position):
    return Counter(order.march for order in orders(seat, **position))


@pytest.mark.parametrize("rules", [(), ("one-skirmisher",)])
def test_it_musters_legal_and_varied_armies(rules):
    seen = gathering(house_rules=rules).view(MORI)
    musters = [computer.muster(seen, random.Random(seed)) for seed in SEEDS]
    for muster in musters:
        check_starting_army(muster.elements, bool(rules))
        assert muster.leader in muster.elements
    assert {muster.city for muster in musters} == {"Fukuyama", "Matsuyama", "Hiroshima"}
    assert {type for muster in musters for type in muster.elements} == set(TYPES)


def test_it_spends_its_replacements_legally_and_sometimes_on_a_ninja():
    club = at_war({"turn": 8, "armies": {"Mori": "Settsu KN! BD*5 PS"}, "reserve": {"Mori": 4}})
    plans = [computer.winter(club.view(MORI), random.Random(seed)) for seed in SEEDS]
    for plan, ninja in plans:
        check_purchase(club.board.position.armies[MORI].elements, plan.bought)
        assert len(plan.bought) + ninja == 4
        assert club.board.position.owners[plan.quarters] == MORI
    assert {ninja for _, ninja in plans} == {0, 1}


def test_its_ninja_goes_for_the_strongest_rival():
    assert {order.ninja for order in orders(MORI, reserve={"Mori": 1}, ninja={"Mori": 1})} == {None, ODA}


def test_it_relieves_its_capital():
    position = {"armies": {"Mori": "Matsuyama", "Oda": "Fukuyama"}, "sieges": {"Fukuyama": ["Oda", 1]}}
    assert set(marches(MORI, **position)) == {"Fukuyama"}


def test_it_goes_back_for_a_lost_capital():
    position = {
        "armies": {"Shimazu": "Kagoshima"},
        "cities": {"Mori": ["Kumamoto"]},
        "clocks": {"Shimazu": 2},
    }
    assert set(marches(SHIMAZU, **position)) == {"Udo"}


def test_it_stays_in_supply_as_winter_comes():
    assert set(marches(SHIMAZU, turn=7, armies={"Shimazu": "Hiroshima"})) <= {None, "Kumamoto", "Matsuyama"}


def test_it_goes_for_an_open_kyoto_but_not_to_its_death():
    assert marches(UESUGI, armies={"Uesugi": "Komatsu"})["Kyoto"] > 45
    assert marches(UESUGI, armies={"Uesugi": "Komatsu CV! AX*5", "Oda": "Kyoto"})["Kyoto"] == 0


def test_it_cannot_be_read():
    assert max(marches(MORI, armies={"Mori": "Matsuyama", "Oda": "Kyoto"}).values()) < 40


def test_it_takes_one_ally_and_drops_one_who_is_about_to_win():
    club = at_war({"control": {"Uesugi": "computer"}})
    club.dice = RandomDice(random.Random(1))
    for seat in (ODA, MORI):
        club.do(seat, OfferAlliance(UESUGI))
    assert (club.board.next_alliances, club.board.offers) == (((ODA, UESUGI),), ())
    cities = {"Oda": ["Udo", "Gifu", "Mito", "Matsuyama"]}
    club = at_war({"control": {"Uesugi": "computer"}, "allies": [["Oda", "Uesugi"]], "cities": cities})
    club.dice = RandomDice(random.Random(1))
    club.march()
    assert club.board.position.alliances == ()


def test_it_beats_five_clans_that_march_at_random(monkeypatch):
    considered = computer.orders

    def orders(seen, rng):
        if seen.viewer == number % 6:
            return considered(seen, rng)
        return Order(rng.choice([None, *marches_open(seen.board, seen.viewer)])), Preferences()

    monkeypatch.setattr(computer, "orders", orders)
    arguments, wins = argparse.Namespace(preset="as-written", clans=None, map=None, years=5, house_rule=[]), 0
    for number in range(36):
        wins += CLANS[number % 6] in simulation.play(arguments, random.Random(number))["shogun"]
    assert wins >= 15  # Chance would give 6.


def largest_map():
    """Two hundred cities in a grid, with twenty clans of three."""
    name = "{}-{}".format
    cities = tuple(City(name(x, y), 30 + y / 2, 130 + x / 2) for x in range(20) for y in range(10))
    roads = [(name(x, y), name(x + 1, y)) for x in range(19) for y in range(10)]
    roads += [(name(x, y), name(x, y + 1)) for x in range(20) for y in range(9)]
    houses = tuple(
        House(f"Clan {x}-{y}", name(x, y + 1), tuple(name(x, y + n) for n in range(3)))
        for x in range(0, 20, 2)
        for y in (0, 7)
    )
    return Map("Grid", name(10, 5), houses, cities, tuple(roads))


def test_it_plays_the_largest_map():
    line = simulation.play(
        argparse.Namespace(preset="as-written", clans=None, map=largest_map(), years=1, house_rule=[]),
        random.Random(1),
    )
    assert sum(owner is not None for owner in line["turns"][-1]["owners"].values()) > 60

"""What the pages say will happen is what the rules then do."""

import random

import pytest

from campaigns.drawing import scene
from campaigns.presenters.battle import stakes
from campaigns.presenters.outlook import destinations, warnings
from campaigns.presenters.status import battle_status, progress
from campaigns.rules import clock
from campaigns.rules.gathering import Begin
from campaigns.rules.orders import GiveOrder
from campaigns.rules.reports import OfferDice, Report
from campaigns.rules.state import Order, Outcome
from campaigns.rules.turn import awaited
from core.engine.dice import GivenDice, RandomDice
from tests.campaigns.rules import chaos, soak
from tests.campaigns.rules.playing import MORI, ODA, SHIMAZU, Club, at_war

CLANS = ["Shimazu", "Mori", "Oda"]


def settle(club, winner):
    (battle,) = club.board.open_battles
    for seat in battle.sides:
        club.do(seat, Report(battle.number, Outcome(winner)))


def test_a_draw_with_no_retreat_open_is_said_to_destroy_the_army():
    armies = {"Mori": "Fukuyama", "Oda": "Settsu"}
    club = at_war({"clans": CLANS, "armies": armies, "cities": {"Oda": ["Fukuyama"]}})
    club.march(Mori="Settsu")
    said = stakes(club.board, club.board.battles[0])
    assert "In a draw, the army of Mori has nowhere to retreat, and is destroyed." in said
    club.dice = GivenDice([1])
    settle(club, None)
    assert club.board.position.clans[MORI].army is None


def test_a_drawn_sally_on_kyotos_last_turn_is_said_to_lose_city_and_army():
    given = {"armies": {"Mori": "Kyoto", "Oda": "Kyoto"}, "inside": ["Oda"], "sieges": {"Kyoto": ("Mori", 2)}}
    club = at_war(given | {"clans": CLANS, "turn": 4})
    club.do(ODA, GiveOrder(Order(sally=True)))
    club.deadline()
    assert (
        "In a draw, the army of Oda goes back inside Kyoto; "
        "Kyoto surrenders, and the army inside is destroyed."
    ) in stakes(club.board, club.board.battles[0])


class NoSix(RandomDice):
    """So that every leader has an heir, as a forecast assumes."""

    def roll(self, seat, purpose, sides=6):
        return super().roll(seat, purpose, 5 if purpose == "the succession" else sides)


def lone_battles(games):
    for number in range(games):
        rng, club = random.Random(number), Club(soak.founded(4 + 5 * number))
        club.dice = NoSix(rng)
        club.do(club.board.organiser, Begin())
        while not club.board.shogun and club.board.serial < 16:
            if club.board.step == "orders":
                for seat in club.board.position.armies:
                    club.do(seat, GiveOrder(*chaos.any_order(club.view(seat), rng)))
            elif (
                len(club.board.open_battles) == len(club.board.battles) == 1
                and len(club.board.fields[0].line) == 2
            ):
                yield club.state
            club.deadline()


def test_every_forecast_of_a_lone_battle_comes_true():
    seen = set()
    for state in lone_battles(12):
        (battle,) = state.board.battles
        for winner, said in zip((*battle.sides[::-1], None), stakes(state.board, battle), strict=False):
            club = Club(state)
            club.dice = NoSix(random.Random(0))
            settle(club, winner)
            done = {
                "is destroyed": club.logged("destroyed.no-retreat"),
                "goes back inside": club.logged("back-inside"),
                "retreats": club.logged("retreat"),
                "a third of its survivors": club.logged("city.gained") + club.logged("city.none-gained"),
                " takes ": {"city": battle.city} in club.logged("city.taken"),
            }
            for words, events in done.items():
                assert (words in said.replace("inside is destroyed", "")) == bool(events), club.events
            assert all(retreat["city"] in said for retreat in done["retreats"])
            seen |= {words for words in done if done[words]}
    assert {"is destroyed", "retreats", " takes "} <= seen


@pytest.mark.parametrize(("turn", "falls"), [(5, True), (6, False), (7, False)])
def test_kyotos_countdown_knows_that_winter_lifts_the_siege(turn, falls):
    club = at_war({"clans": CLANS, "armies": {"Mori": "Settsu", "Oda": "Osaka"}, "turn": turn})
    club.dice = NoSix(random.Random(0))
    offered = destinations(club.view(MORI))["Kyoto"]
    club.march(Mori="Kyoto")
    (kyoto,) = [town for town in scene.public(club.board).towns if town.kyoto]
    assert bool(club.logged("siege.kyoto")) == falls
    said = {each.code for each in (*warnings(club.view(ODA)), *kyoto.news, *offered)}
    countdowns = ("campaign.warning.kyoto", "campaign.mark.surrenders", "campaign.fact.surrenders")
    assert [code in said for code in countdowns] == [falls] * 3
    assert kyoto.clock == (2 if falls else None)
    while club.board.step == "orders":
        club.march()
    assert (club.board.position.owners["Kyoto"] == MORI) == falls


def test_a_player_with_no_army_is_not_asked_for_orders():
    club = at_war({"clans": CLANS, "armies": {"Shimazu": "Kumamoto", "Oda": "Settsu"}})
    assert (awaited(club.board), progress(club.view(MORI)).yours) == ([SHIMAZU, ODA], False)
    for seat in SHIMAZU, ODA:
        club.do(seat, GiveOrder(Order(), ready=True))
    assert club.board.serial == 2


def test_a_clan_with_no_city_is_promised_no_army_in_winter():
    club = at_war({"clans": CLANS, "cities": {"Oda": ["Fukuyama", "Hiroshima", "Matsuyama"]}, "turn": 7})
    landless, *others = warnings(club.view(MORI))
    assert landless.code == "campaign.warning.landless"
    assert landless.params["winter"].code == "campaign.warning.winter-next"
    assert [each.code for each in others] == ["campaign.warning.no-army"]
    club.deadline()
    assert club.board.position.clans[MORI].out


def test_dice_agreed_during_a_pause_are_rolled_when_it_ends_as_is_said():
    club = at_war({"clans": CLANS, "armies": {"Mori": "Fukuyama", "Oda": "Settsu"}})
    club.dice = NoSix(random.Random(0))
    club.march(Mori="Settsu")
    club.do(SHIMAZU, clock.Pause(3))
    for seat in MORI, ODA:
        club.do(seat, OfferDice(1))
    assert battle_status(club.board, club.board.battles[0]).code == "campaign.paused.dice"
    club.do(SHIMAZU, clock.Resume())
    assert club.board.last.battles[0].by_dice

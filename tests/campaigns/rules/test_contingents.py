"""Adjudication cases for contingents (R106). In most, Mori attacks Oda at Settsu."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from campaigns.rules import contingents, reports
from campaigns.rules.battles import table_feet
from campaigns.rules.context import CampaignContext
from campaigns.rules.contingents import AlwaysHelp, SendContingent
from campaigns.rules.elements import TYPES, Element
from campaigns.rules.fealty import AcceptFealty, OfferFealty
from campaigns.rules.forecast import forecast
from campaigns.rules.orders import GiveOrder
from campaigns.rules.reports import OfferDice, Report, Settle
from campaigns.rules.seats import Leave, TakeClan
from campaigns.rules.state import Contingent, Order, Outcome
from core.engine.dice import GivenDice
from tests.campaigns.rules.invariants import check_state
from tests.campaigns.rules.playing import (
    IMAGAWA,
    MORI,
    ODA,
    SHIMAZU,
    TAKEDA,
    UESUGI,
    at_war,
    elements,
    refused,
    reloaded,
)
from tests.campaigns.rules.raiding import check_contingents
from tests.campaigns.rules.test_cases import Script

THREE = ("AX", "AX", "BW")


def war(armies=None, rules=("contingents", "vassals"), **given):
    """Takeda, Mori's ally, holds Kyoto and stands there, one road from Settsu."""
    armies = {"Mori": "Fukuyama", "Oda": "Settsu", "Takeda": "Kyoto"} | (armies or {})
    usual = {"allies": [("Mori", "Takeda")], "cities": {"Takeda": ["Kyoto"]}}
    return at_war({"armies": armies, "settings": {"house_rules": rules}} | usual | given)


def attacked(club=None, **marches):
    club = club or war()
    club.march(Mori="Settsu", **marches)
    return club


def settsu(club):
    check_state(club.state)
    check_contingents(club.board)
    club.state = reloaded(club.state)
    return next(battle for battle in club.board.battles if battle.city == "Settsu")


def finish(club, winner, lost=""):
    """Mori's side loses these elements, and Oda none."""
    battle = settsu(club)
    left = dict(enumerate(battle.armies[1]))
    places = []
    for element in elements(lost):
        places.append(next(place for place in left if left[place] == element))
        del left[places[-1]]
    for side in battle.sides:
        club.do(side, Report(battle.number, Outcome(winner, ((), tuple(places)))))
    check_state(club.state)


def missing(club, side):
    left = club.board.position.armies[side].elements
    return tuple((Counter(elements("CV! CV BD BD AX*4 BW M M PS")) - Counter(left)).elements())


def honour(club):
    return {side: clan.honour for side, clan in enumerate(club.board.position.clans) if clan.honour}


def vassal_of(club, side, lord):
    clans = list(club.board.position.clans)
    clans[side] = replace(clans[side], lord=lord, sworn=1)
    position = replace(club.board.position, clans=tuple(clans))
    club.state = replace(club.state, board=replace(club.board, position=position))
    return club


@pytest.mark.parametrize(
    ("lost", "moris", "takedas"),
    [
        ("BW BD", "BD BW", ""),  # A fifth of 2 is nearer to none.
        ("BW BD M", "BD M", "BW"),
        ("AX*6 BW*2 M M", "AX*4 BW M M PS", "AX*2"),  # Of ten it bears two, though three of its own fell.
        ("CV BD BD M M", "BD BD M M", "AX"),  # It had none of the types that fell.
    ],
)
def test_a_contingent_bears_its_share_of_the_losses_and_returns(lost, moris, takedas):
    club = attacked()
    club.do(TAKEDA, SendContingent(1, THREE))
    finish(club, ODA, lost)
    assert (missing(club, MORI), missing(club, TAKEDA)) == (elements(moris), elements(takedas))
    assert club.board.position.armies[TAKEDA].city == "Kyoto"
    assert honour(club) == {ODA: 2}  # It beat fifteen with twelve.


def test_a_win_earns_its_clan_one_honour():
    club = attacked()
    club.do(TAKEDA, SendContingent(1, THREE))
    assert forecast(club.board, settsu(club), MORI).taken == ("Settsu",)
    club.dice = Script([1] * 3)
    finish(club, MORI)
    assert honour(club) == {MORI: 1, TAKEDA: 1}


def test_it_counts_for_the_table_and_for_dice():
    club = attacked(war({"Mori": "Fukuyama CV! AX*15", "Oda": "Settsu CV! AX*15"}))
    club.do(ODA, OfferDice(1))
    assert table_feet(club.board, settsu(club)) == 2
    club.do(TAKEDA, SendContingent(1, THREE))
    assert (table_feet(club.board, settsu(club)), settsu(club).dice_offered_by) == (4, ())
    # Level dice, which 19 elements win against 16, six times over. Then Oda's leader escapes.
    club.dice = GivenDice([3, 3, 1] * 6 + [4, 1])
    for side in MORI, ODA:
        club.do(side, OfferDice(1))
    assert club.board.last.battles[0].outcome.winner == MORI


def test_it_is_changed_or_recalled_until_the_battle_is_reported():
    club = attacked()
    for types in THREE, ("M",), ("M",):
        club.do(TAKEDA, SendContingent(1, types))
    assert (len(settsu(club).armies[1]), len(club.logged("contingent.sent"))) == (13, 2)
    club.do(TAKEDA, SendContingent(1, ()))
    assert (len(settsu(club).armies[1]), settsu(club).contingents) == (12, ())
    club.do(ODA, Report(1, Outcome(ODA)))
    assert not club.may(TAKEDA, SendContingent)


@pytest.mark.parametrize(
    ("types", "code"),
    [
        ((), "campaign.contingent.empty"),
        (("AX",) * 4, "campaign.contingent.too-large"),
        (("CV", "CV"), "campaign.contingent.not-that-many"),  # The other is the leader's.
        (("KN",), "campaign.contingent.not-that-many"),
        (("tanks",), "unknown-element"),
    ],
)
def test_it_is_up_to_three_of_the_armys_elements(types, code):
    with refused(code):
        attacked().do(TAKEDA, SendContingent(1, types))


@pytest.mark.parametrize(
    "given",
    [
        {"rules": ()},
        {"allies": []},
        {"allies": [("Mori", "Takeda"), ("Oda", "Takeda")]},
        {"armies": {"Takeda": "Gifu"}},
        {"armies": {"Takeda": "Kyoto CV!"}},
        {"armies": {"Uesugi": "Kyoto"}, "inside": ["Takeda"], "sieges": {"Kyoto": ("Uesugi", 1)}},
    ],
    ids=["as written", "no friend", "a friend of both", "too far", "only a leader", "besieged"],
)
def test_who_may_not_send(given):
    assert not attacked(war(**given)).may(TAKEDA, SendContingent)


def test_an_army_that_is_attacked_at_home_sends_nothing_even_if_it_always_helps():
    club = war({"Uesugi": "Omi"})
    club.do(TAKEDA, AlwaysHelp(True))
    attacked(club, Uesugi="Kyoto")
    assert len(club.board.battles) == 2
    assert not settsu(club).contingents and not club.may(TAKEDA, SendContingent)


def test_a_clan_whose_capital_falls_behind_it_still_gets_its_contingent_back():
    club = attacked(war({"Uesugi": "Takasaki"}))
    club.do(TAKEDA, SendContingent(1, THREE))
    club.dice = GivenDice([6])
    finish(club, ODA, "AX*3")
    assert (club.board.position.owners["Takasaki"], missing(club, TAKEDA)) == (UESUGI, elements("AX"))


def test_a_besieger_may_send_and_keeps_up_its_siege():
    club = attacked(war(cities={}))
    club.do(TAKEDA, SendContingent(1, THREE))
    finish(club, ODA)
    assert club.board.position.siege_of("Kyoto").besieger == TAKEDA


@pytest.mark.parametrize(("vassal", "lord"), [(TAKEDA, MORI), (MORI, TAKEDA)])
def test_lord_and_vassal_help_each_other(vassal, lord):
    assert attacked(vassal_of(war(allies=[]), vassal, lord)).may(TAKEDA, SendContingent)


def test_a_rebel_sends_its_lord_nothing_but_may_help_his_enemy():
    club = vassal_of(war(allies=[("Oda", "Takeda")], year=2), TAKEDA, MORI)
    club.do(TAKEDA, GiveOrder(Order(revolt=True), ready=True))
    club.do(MORI, GiveOrder(Order("Settsu")))
    club.deadline()
    club.do(TAKEDA, SendContingent(1, THREE))
    assert settsu(club).contingents[0].helps == ODA


def test_a_sender_that_swears_to_the_enemy_fights_this_battle_out():
    club = attacked()
    club.do(TAKEDA, SendContingent(1, THREE))
    club.do(TAKEDA, OfferFealty(ODA))
    club.do(ODA, AcceptFealty(TAKEDA))
    finish(club, ODA, "AX*3")
    assert (club.board.position.clans[TAKEDA].lord, missing(club, TAKEDA)) == (ODA, elements("AX"))


def test_it_is_no_part_of_kyotos_spoils():
    armies = {"Mori": "Settsu CV! AX*5", "Oda": "Kyoto", "Takeda": "Omi"}
    club = war(armies, rules=("contingents",), cities={"Mori": ["Settsu"], "Takeda": ["Omi"]})
    club.march(Mori="Kyoto")
    club.do(TAKEDA, SendContingent(1, THREE))
    for side in MORI, ODA:
        club.do(side, Report(1, Outcome(ODA)))
    assert (club.board.spoils.count, missing(club, TAKEDA)) == (2, ())


@pytest.mark.parametrize(
    ("army", "sent"), [("Kyoto", "PS AX AX"), ("Kyoto CV! BD AX*3", "AX"), ("Kyoto CV! AX*3", "")]
)
def test_a_clan_that_always_helps_sends_its_cheapest_and_keeps_four(army, sent):
    club = war({"Takeda": army})
    club.do(TAKEDA, AlwaysHelp(True))
    assert settsu(attacked(club)).armies[1][12:] == elements(sent)


def test_the_computer_sends_one_as_the_battle_is_called():
    club = attacked()
    clans = list(club.board.position.clans)
    clans[TAKEDA] = replace(clans[TAKEDA], control="computer")
    board = replace(club.board, position=replace(club.board.position, clans=tuple(clans)))
    context = CampaignContext(replace(club.state, board=board), GivenDice(), club.now)
    contingents.send_unasked(context)
    assert context.board.battles[0].contingents == (Contingent(TAKEDA, MORI, "Kyoto", elements("PS AX AX")),)


def test_an_organiser_who_sent_one_neither_judges_nor_votes():
    club = attacked(
        war(
            {"Shimazu": "Kyoto", "Takeda": "Gifu"},
            allies=[("Mori", "Shimazu")],
            cities={"Shimazu": ["Kyoto"]},
        )
    )
    club.do(SHIMAZU, SendContingent(1, THREE))
    for side in MORI, ODA:
        club.do(side, Report(1, Outcome(side)))
    assert not club.may(SHIMAZU, Settle)
    assert reports.jurors(club.board, settsu(club)) == [TAKEDA, IMAGAWA, UESUGI]


def test_a_corrected_result_takes_only_the_corrected_share():
    club = attacked(war({"Imagawa": "Edo", "Uesugi": "Edo"}))
    club.do(TAKEDA, SendContingent(1, THREE))
    finish(club, MORI, "AX*6 BW*2")
    club.do(SHIMAZU, Settle(settsu(club).number, Outcome(ODA, ((), (4, 5, 6)))))
    club.dice = GivenDice([1, 2, 1, 1])
    (other,) = club.board.open_battles
    for side in other.sides:
        club.do(side, Report(other.number, Outcome(None)))
    assert (missing(club, TAKEDA), TAKEDA in honour(club)) == (elements("AX"), False)


def test_shares_add_up_come_from_their_own_ranks_and_spare_a_last_element():
    rng, battle = random.Random(1), settsu(attacked())

    def some(most):
        return tuple(map(Element, rng.choices(TYPES, k=rng.randint(1, most))))

    for _ in range(500):
        own = (Element("CV", leader=True), *some(12)[1:])
        sent = tuple(Contingent(clan, ODA, "Kyoto", some(3)) for clan in (TAKEDA, IMAGAWA, UESUGI))
        army = sum((each.elements for each in sent), own)
        lost = tuple(rng.sample(range(len(army)), rng.randint(0, len(army))))
        fought = replace(battle, armies=(army, battle.armies[1]), contingents=sent)
        borne = contingents.shares(fought, Outcome(MORI, (lost, ())), 0)
        assert sum(map(len, borne.values())) == len(lost)
        assert (len(borne[ODA]) == len(own)) == (len(lost) == len(army))
        for clan, had in {ODA: own, **{each.clan: each.elements for each in sent}}.items():
            assert Counter(borne[clan]) <= Counter(had)
            assert abs(len(borne[clan]) - len(lost) * len(had) / len(army)) < 1.5


def test_a_promise_always_to_help_goes_with_the_player_who_made_it():
    club = war()
    club.do(TAKEDA, AlwaysHelp(True))
    club.do(TAKEDA, Leave())
    club.do(TAKEDA, TakeClan())
    assert settsu(attacked(club)).contingents == ()

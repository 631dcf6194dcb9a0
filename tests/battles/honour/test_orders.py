from dataclasses import replace

import pytest

from battles.companion.rules.cards import ORDERS, Card, Deck, check_deck, starter_deck
from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.forces import TypedCommand
from battles.companion.rules.honour.formations import PlayCard, SetOpening
from battles.companion.rules.honour.pips import SetCombat
from battles.companion.rules.honour.signals import AnswerMisreading, SendOrder
from battles.companion.rules.muster import TypeForce
from battles.companion.rules.turns import EndTurn
from tests.battles.honour.field import AMAKASU, BABA, CARD, GUNS, RIDERS, RONIN, SHINGEN, SPEARS, Field

YOKE, WHEEL, ARROWHEAD = CARD["Yoke"], CARD["Wheel"], CARD["Arrowhead"]
ATTACK = SendOrder(BABA, "attack")
FLAG = replace(ATTACK, by="flag", distance=0)


def in_yoke():
    return Field().do(0, SetOpening(BABA, "hold", YOKE))


def test_r37_the_starter_deck_is_sound_and_marked_as_ours():
    cards = starter_deck().cards
    check_deck(starter_deck())
    assert [card.name for card in cards if card.source != "ours"] == ["Yoke"]
    assert len(cards) >= 9 and {card.order for card in cards} == set(ORDERS)
    assert all(card.history and card.restrictions for card in cards)


def test_r37a_opening_orders_are_free_until_pips_are_rolled():
    field = Field()
    assert field.stance == ("hold", None)
    field.refuses(1, SetOpening(BABA, "retire"), "honour.opening-closed")
    assert field.do(0, SetOpening(BABA, "attack", WHEEL)).stance == ("attack", "Wheel")
    field.pips().refuses(0, SetOpening(BABA, "retire"), "battle.not-now")
    assert field.do(1, SetOpening(AMAKASU, "engage")).leader(AMAKASU).order == "engage"


def test_r37a_a_messenger_costs_the_daimyo_a_pip_and_takes_a_turn():
    field = Field()
    field.refuses(0, ATTACK, "honour.pips-not-rolled")
    field.pips(2, 4).do(0, ATTACK)
    assert (field.leader(SHINGEN).pips, field.leader().pips) == (1, 4)
    field.refuses(0, FLAG, "honour.one-order")
    assert field.pass_turns().stance == ("hold", None)
    assert field.pass_turns().stance == ("attack", None)
    Field(order_cost=3).pips(2).refuses(0, ATTACK, "honour.too-few-pips", count=3, leader="Shingen", held=2)


def test_r37a_the_daimyos_own_command_obeys_at_once():
    assert Field().pips().do(0, SendOrder(SHINGEN, "retire")).leader(SHINGEN).order == "retire"


def test_r37b_yoke_holds_for_two_turns_then_allows_only_attack():
    field = in_yoke().pips()
    field.refuses(0, ATTACK, "honour.bound", count=2)
    field.round().pips().refuses(0, FLAG, "honour.bound", count=1)
    field.round().pips()
    for order in ("engage", "retire", "hold"):
        field.refuses(0, SendOrder(BABA, order), "honour.next-order")
    field.do(0, FLAG, 3)
    assert (field.stance, field.leader().pips, field.leader(SHINGEN).pips) == (("attack", None), 9, 5)


def test_r37b_leaving_yoke_gives_three_pips_and_one_attack_card_for_that_turn():
    field = in_yoke().round().pips().do(0, ATTACK).round().pips(1, 2)
    assert field.leader().pips == 5
    field.refuses(0, PlayCard(BABA, CARD["Flying Geese"]), "honour.needs.order")
    assert not field.after(0, EndTurn()).honour.leader(BABA).free_card
    field.do(0, PlayCard(BABA, WHEEL))
    assert (field.stance, field.leader().pips, field.leader(SHINGEN).pips) == (("attack", "Wheel"), 5, 1)
    field.refuses(0, PlayCard(BABA, ARROWHEAD, True), "battle.not-now")
    assert field.round().pips(1, 2).leader().pips == 2


def test_r37b_yoke_is_counted_from_when_it_is_taken():
    field = Field().round().round().pips().do(0, SendOrder(BABA, "hold", YOKE)).round().pips()
    field.refuses(0, ATTACK, "honour.bound", count=2)


@pytest.mark.parametrize(
    ("needs", "code"),
    [
        ({"least_units": 5}, "honour.needs.units"),
        ({"least_horse": 2}, "honour.needs.horse"),
        ({"least_lost": 21}, "honour.needs.losses"),
        ({"steady": True}, "honour.needs.steady"),
        ({"restriction": "On a hill."}, "honour.needs.word"),
    ],
)
def test_r37c_restrictions(needs, code):
    met = Card("Met", "attack", "+1", least_units=4, least_horse=1, least_lost=20, outnumbered=True)
    field = Field(deck=Deck("Ours", (Card("Unmet", "attack", "+1", **needs), met))).pips()
    field.mark("destroyed", GUNS).mark("shaken", RONIN).refuses(0, replace(ATTACK, card=0), code)
    assert field.do(0, replace(FLAG, card=1), 6).stance == ("attack", "Met")


def test_r37c_equal_armies_are_not_outnumbered_and_a_card_needs_its_order():
    field = Field().pips()
    field.refuses(0, replace(ATTACK, card=CARD["Fish Scales"]), "honour.needs.outnumbered")
    field.refuses(0, replace(ATTACK, card=YOKE), "honour.needs.order")
    field.refuses(0, replace(ATTACK, card=-1), "honour.no-such-card")


def test_r37c_a_command_on_paper_is_asked_instead():
    field = Field(ours=TypeForce("Takeda", (TypedCommand("Shingen"), TypedCommand("Baba")))).pips()
    field.refuses(
        0,
        replace(FLAG, card=WHEEL),
        "honour.needs.word",
        restrictions=starter_deck().cards[WHEEL].restrictions,
    )
    assert field.do(0, replace(FLAG, card=WHEEL, meets=True), 6).stance == ("attack", "Wheel")


def test_r37c_restrictions_are_checked_again_on_arrival_and_not_after():
    def sent():
        return Field().pips().do(0, replace(ATTACK, card=WHEEL))

    assert sent().mark("destroyed", GUNS, RONIN).round().stance == ("hold", None)
    assert sent().round().mark("destroyed", GUNS, RONIN).round().stance == ("attack", "Wheel")


@pytest.mark.parametrize(
    ("distance", "combat", "scores", "chances"),
    [
        (0, False, {}, 4),
        (11.9, False, {}, 4),
        (12, False, {}, 3),
        (12, True, {}, 2),
        (36, False, {}, 1),
        (36, True, {}, 0),
        (12, True, {"signal_needs": 1, "signal_step": 6, "signal_combat": 2}, 2),
    ],
)
def test_r38_the_odds_of_a_signal(distance, combat, scores, chances):
    # With one card there is no die for the draw.
    field = Field(deck=Deck("One", (Card("Flight", "retire", "None"),)), **scores).pips()
    signal = replace(FLAG, distance=distance, in_combat=combat)
    orders = [field.after(0, signal, face).honour.leader(BABA).order for face in range(1, 7)]
    assert orders == ["retire"] * (6 - chances) + ["attack"] * chances


def test_r38_the_combat_mark_counts_and_a_misread_signal_is_paid_for_and_tried_next_turn():
    field = Field().pips().do(1, SetCombat(BABA, True)).do(0, FLAG, 3, CARD["Long Snake"] + 1)
    assert (field.stance, field.leader(SHINGEN).pips) == (("retire", "Long Snake"), 5)
    field.refuses(0, FLAG, "honour.one-order")
    assert field.round().pips().do(0, FLAG, 4).stance == ("attack", None)


@pytest.mark.parametrize("distance", [None, -1, float("nan"), float("inf")])
def test_a_signal_needs_a_distance(distance):
    Field().pips().refuses(0, replace(FLAG, distance=distance), "honour.distance-needed")


def test_r38a_he_keeps_his_order_if_he_cannot_meet_the_card():
    assert Field().pips().mark("shaken", SPEARS).do(0, FLAG, 1, WHEEL + 1).stance == ("hold", None)
    field = Field().pips().do(0, FLAG, 1, ARROWHEAD + 1)
    assert field.events[-1].dice[0].sides == len(CARD)
    field.refuses(0, EndTurn(), "honour.waits.misreading")
    assert field.after(0, AnswerMisreading(BABA, False)).honour.leader(BABA).order == "hold"
    assert field.do(0, AnswerMisreading(BABA, True)).stance == ("attack", "Arrowhead")


def test_r38a_no_misreading_breaks_yoke_or_starts_it_again():
    field = in_yoke().round().round().pips()
    for drawn in (YOKE, CARD["Flying Geese"]):
        leader = field.after(0, FLAG, 1, drawn + 1).honour.leader(BABA)
        assert (leader.card, leader.turns_held, leader.pips) == (YOKE, 2, 6)


def test_r39c_a_dead_daimyo_gives_no_orders_but_his_messenger_arrives():
    field = Field().pips().do(0, ATTACK).do(1, LeaderKilled(SHINGEN)).hurt(RIDERS, 4).round().pips()
    assert (field.stance, field.leader(SHINGEN).pips) == (("attack", None), 6)
    field.refuses(0, SendOrder(BABA, "hold"), "battle.not-now")

from collections import Counter
from dataclasses import replace

import pytest

from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.forces import AddUnit, TypedUnit
from battles.companion.rules.honour.feats import AnswerChallenge, Attempt, HoldOn
from battles.companion.rules.honour.formations import SetOpening
from battles.companion.rules.honour.heroes import NameHero
from battles.companion.rules.honour.hooks import waiting_for
from battles.companion.rules.honour.ledger import totals
from battles.companion.rules.honour.morale import ReportMorale
from battles.companion.rules.honour.pips import RollPips, SetPips
from battles.companion.rules.honour.signals import SendOrder
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.orders import Blunder, RollCommand
from battles.companion.rules.turns import EndTurn
from tests.battles.honour.field import (
    AMAKASU,
    BABA,
    CANNON,
    GUNS,
    KENSHIN,
    LANCERS,
    LEVIES,
    MONKS,
    RIDERS,
    RONIN,
    SOHEI,
    SPEARS,
    Field,
)
from tests.battles.rules.fighting import TWO_DICE, Fight

WIN, DRAW, LOSE = (4, 5), (3, 4), (2, 3)
CHALLENGE, CHARGE = Attempt(RIDERS, "challenge", AMAKASU, True), Attempt(RIDERS, "charge", LANCERS, True)
HEAD, REARGUARD = Attempt(RIDERS, "head", AMAKASU, True), Attempt(RIDERS, "rearguard", placed=True)
DEATH = Attempt(RIDERS, "death", LEVIES, True, beaten=True)
ACCEPT = AnswerChallenge(RIDERS, True)


def retiring(**scores):
    return Field(**scores).do(0, SetOpening(BABA, "retire")).pips()


def odds(field, action):
    """In 36, by whether he dies and the honour that his side then has."""
    boards = (field.after(0, action, *dice) for dice in TWO_DICE)
    return Counter((bool(board.honour.heroes[0].fate), totals(board)[0]) for board in boards)


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (CHARGE, {(False, 1): 10, (False, 0): 16, (True, 0): 10}),
        (HEAD, {(False, 1): 10, (False, 0): 16, (True, 1): 10}),
        (DEATH, {(True, 1): 10, (False, 0): 16, (True, 0): 10}),
        (REARGUARD, {(False, 1): 26, (True, 1): 10}),
        (replace(REARGUARD, crossing=True), {(False, 1): 33, (True, 1): 3}),
    ],
)
def test_r40_r40b_r42_the_odds_and_honour_of_each_action(action, expected):
    assert odds(retiring(), action) == expected


def test_r40_r42_the_scores_can_be_changed():
    assert odds(retiring(hero_succeeds=7, hero_fails=2), CHARGE) == {
        (False, 1): 21,
        (False, 0): 14,
        (True, 0): 1,
    }
    assert odds(retiring(crossing=4), replace(REARGUARD, crossing=True)) == {(False, 1): 36}


def test_r40a_samurai_and_monks_have_heroes_even_when_added_later():
    field = Field()
    assert [hero.unit for hero in field.board.honour.heroes] == [RIDERS, MONKS, LANCERS, SOHEI]
    field.do(0, AddUnit(BABA, TypedUnit("Guards", "hatamoto"))).do(
        0, AddUnit(BABA, TypedUnit("Late", "monks"))
    )
    assert [field.unit(hero.unit).name for hero in field.board.honour.heroes[4:]] == ["Late"]
    field.refuses(1, NameHero(RIDERS, "Taro"), "honour.not-your-hero")
    assert field.do(0, NameHero(RIDERS, "Taro")).pips().do(0, CHARGE, *DRAW).said.params["hero"] == "Taro"


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (replace(CHARGE, hero=SPEARS), "honour.no-hero"),
        (replace(CHARGE, hero=LANCERS), "battle.not-his-turn"),
        (replace(CHARGE, placed=False), "honour.not-placed"),
        (replace(CHARGE, against=LEVIES), "honour.beneath-him"),
        (replace(CHARGE, against=CANNON), "honour.beneath-him"),
        (replace(CHARGE, against=MONKS), "honour.not-a-target"),
        (replace(HEAD, against=KENSHIN), "honour.not-a-foe"),
        (replace(HEAD, against=LEVIES), "honour.no-hero"),
        (replace(CHALLENGE, against=BABA), "honour.not-a-foe"),
        (replace(CHALLENGE, against=None), "honour.not-a-foe"),
        (REARGUARD, "honour.not-retiring"),
        (replace(DEATH, beaten=False), "honour.not-beaten"),
    ],
)
def test_r40a_what_a_hero_cannot_do(action, code):
    Field().pips().refuses(0, action, code)


def test_r40a_he_acts_once_a_turn_on_his_commanders_pip():
    field = Field().pips(6, 1).do(0, CHARGE, *DRAW)
    field.refuses(0, CHARGE, "honour.has-acted")
    field.refuses(0, replace(CHARGE, hero=MONKS), "honour.no-pips")
    field.round().pips().mark("destroyed", MONKS).refuses(0, replace(CHARGE, hero=MONKS), "honour.hero-gone")
    assert field.do(0, CHARGE, *WIN).leader().pips == 5


def test_a_glorious_charge_earns_more_against_the_shaken_and_inspires_for_a_turn():
    field = Field().pips().mark("shaken", LANCERS).do(0, CHARGE, *WIN)
    assert (field.honour, field.hero().charged) == ((2, 0), LANCERS)
    assert field.pass_turns().hero().charged is None


def test_r40b_a_famous_head_stops_the_command_for_its_next_turn_and_is_no_duel():
    field = Field().pips().do(0, HEAD, *WIN).do(0, Attempt(MONKS, "head", SOHEI, True), *WIN)
    assert field.clan("Amakasu").dead and field.hero(SOHEI).fate and field.board.sides[0].heads == ()
    field.pass_turns().do(1, RollPips(), 6)
    field.refuses(1, SetPips(AMAKASU, 1), "honour.stunned")
    field.refuses(1, Attempt(LANCERS, "charge", RIDERS, True), "honour.stunned")
    assert field.round().pips(6, 4).leader(AMAKASU).pips == 4


def test_r41_r41a_an_accepted_challenge_is_a_duel():
    field = Field().pips().do(0, CHALLENGE)
    assert waiting_for(field.board) == (1,)
    field.refuses(0, ACCEPT, "battle.not-now")
    field.refuses(0, EndTurn(), "honour.waits.challenge")
    boards = [field.after(1, ACCEPT, *dice) for dice in TWO_DICE]
    deaths = Counter((bool(b.honour.heroes[0].fate), b.clans(1)[0].dead) for b in boards)
    assert deaths == {(False, False): 24, (True, False): 6, (False, True): 6}
    assert {totals(board) for board in boards} == {(1, 0)}
    assert field.do(1, ACCEPT, 3, 1).board.sides[0].heads == ("Amakasu",)
    Field(terms={"duels": False}).pips().refuses(0, CHALLENGE, "honour.no-duels")


def test_a_refusal_moves_a_point_each_way_and_calls_for_morale():
    field = Field().pips().hurt(LANCERS, 1).do(0, CHALLENGE).do(1, AnswerChallenge(RIDERS, False))
    assert (field.honour, waiting_for(field.board)) == ((1, -1), (1,))
    field.do(1, ReportMorale(3, ((LANCERS, "passed"), (SOHEI, "shaken"))))
    assert field.unit(LANCERS).casualties == 1 and field.unit(SOHEI).shaken


def test_a_challenge_to_a_man_who_then_dies_holds_up_nothing():
    assert Field().pips().do(0, CHALLENGE).do(0, LeaderKilled(AMAKASU)).do(0, EndTurn()).board.active == 1


def test_r42a_a_rearguard_rolls_each_turn_at_a_further_minus_two():
    field = Field().pips().mark("shaken", RIDERS).do(0, REARGUARD, *WIN).round()
    field.refuses(0, EndTurn(), "honour.waits.rearguard")
    assert odds(field, HoldOn(RIDERS, True)) == {(True, 1): 21, (False, 1): 15}
    field.do(0, HoldOn(RIDERS, True), 4, 4).round().pips().refuses(0, CHARGE, "honour.holding-rear")
    assert odds(field, HoldOn(RIDERS, True)) == {(True, 1): 30, (False, 1): 6}
    assert field.do(0, HoldOn(RIDERS, False)).round().do(0, EndTurn()).hero().stands == 0
    assert retiring().do(0, REARGUARD, *DRAW).hero().stands == 0


def test_an_honourable_death_needs_half_the_units_lost_and_wounds_any_unit():
    field, death = Field().pips().mark("destroyed", GUNS, RONIN), replace(DEATH, beaten=False)
    field.refuses(0, death, "honour.not-beaten")
    field.do(0, AddUnit(BABA, TypedUnit("Sixth"))).mark("destroyed", SPEARS).do(0, death, *WIN)
    assert (field.unit(LEVIES).casualties, field.hero().fate.code) == (1, "honour.fate.honourable")
    field.refuses(1, ReportMorale(1, ()), "honour.no-outcome")
    assert field.do(1, ReportMorale(1, ((LEVIES, "destroyed"),))).unit(LEVIES).destroyed


def test_in_a_companion_battle_a_taken_head_calls_for_the_duty_test():
    fight = Fight(honour=HonourTerms()).begin().do(0, RollPips(), 6, 6, 6, 6)
    fight.do(0, Attempt(fight.units("A")[0].id, "head", fight.id("X"), True), *WIN)
    assert fight.due("leader-killed").command == fight.id("X")
    fight.roll("leader-killed", 1, 1).pass_turns().refuses(1, RollCommand(fight.id("X")), "honour.stunned")


def test_a_defector_takes_his_heroes_and_leaves_his_messenger_behind():
    fight = Fight(honour=HonourTerms()).given(1, bribe="defect").begin().do(0, RollPips(), 6, 6, 6, 6)
    clan = fight.id("A")
    fight.do(0, SendOrder(clan, "attack")).do(0, Blunder(clan)).roll("subversion", 6).pass_turns()
    assert fight.board.honour.leader(clan).order == "hold"
    fight.do(1, RollPips(), 6, 6, 6, 6).do(
        1, Attempt(fight.units("A")[0].id, "head", fight.id("B"), True), *WIN
    )
    assert totals(fight.board) == (0, 1)

"""The command phase's buttons, by plain posts."""

import html
import re

import pytest

from battles.companion.rules.duty import ClanBreaks
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.muster import Plan
from battles.companion.rules.tray import ChooseDice
from battles.companion.rules.turns import EndTurn
from tests.battles.rules.fighting import Fight
from tests.battles.test_page import stored
from tests.battles.ways import Battle

BUTTON = re.compile(r'<button[^>]* form="tap-([\w-]+)" name="tap" value="([^"]*)"[^>]*>(.*?)</button>', re.S)


@pytest.fixture
def seated(owner, opponent):
    return lambda fight: Battle(stored(fight, [owner.player, opponent.player, None]), owner, opponent)


def buttons(battle, seat=0, **query):
    found = BUTTON.findall(battle.clients[seat].get(battle.url, query).text)
    return {html.unescape(re.sub("<[^>]+>", "", label)): (move, value) for move, value, label in found}


def press(battle, label, seat=0, **query):
    move, value = buttons(battle, seat, **query)[label]
    battle.play(seat, move, tap=value)


def test_the_chips_reach_the_roll_and_only_the_side_to_move_has_it(seated, dice):
    fight = Fight().begin()
    battle, unit = seated(fight), fight.units("A")[0].id
    assert "Order" not in buttons(battle, 1, selected=unit)
    dice.extend([1, 1, 1])
    chips = {"far": [1, 2, 4], "near": 1, "column": [1, 2], "change": 1, "score": -3, "count": 3}
    press(battle, "Order", selected=unit, **chips)
    assert battle.board.command(fight.id("A")).roll.rating == 8 - 2 - 1 + 2 - 3


def test_every_roll_of_a_turn_takes_one_tap_with_own_dice(seated):
    fight = Fight(["flank-march"]).given(1, bribe="hold-back")
    fight.begin(Plan(fight.id("C"), "left")).do(0, ChooseDice(True))
    samurai, monks = fight.units("A")[1], fight.units("A")[4]
    fight.do(0, EndTurn()).roll("maku", 5, 6).do(0, SetCasualties(samurai.id, samurai.stamina))
    battle = seated(fight.do(1, SetMark(monks.id, "disordered", True)).do(1, EndTurn()))
    assert "6 4 dice" not in buttons(battle, 1)
    for label in ("6 4 dice", "5–6 Re-forms", "Passes"):
        press(battle, label)
    press(battle, "4–6 Rallies", selected=samurai.id, brave=1)
    press(battle, "6·6 Blunder", selected=fight.id("B"))
    press(battle, "5–6 2 turns", 1)
    board = battle.board
    assert not (board.unit(monks.id).disordered or board.unit(samurai.id).shaken)
    assert board.sides[0].maku_dice == 4 and board.command(fight.id("C")).entering
    assert board.command(fight.id("B")).idle_until == 4


def test_a_beaten_army_is_recorded_in_one_tap(seated):
    fight = Fight().begin()
    battle = seated(fight.do(0, ClanBreaks(fight.id("X"))).roll("clan-broken", 1, 1))
    assert "army is beaten: a win for Aiko." in battle.clients[1].get(battle.url).text
    press(battle, "Record it")
    press(battle, "Confirm", 1)
    assert (battle.board.step, battle.board.result.winner) == ("over", 0)

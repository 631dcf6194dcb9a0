"""The players' changes to a duel and a flank march, and the break tests that they call."""

import html
from dataclasses import replace
from fractions import Fraction

from battles.companion.presenters.attack.taps import as_tap
from battles.companion.rules import duels
from battles.companion.rules.combat import breaks
from battles.companion.rules.combat.declared import CallBreakTest, EnterBreakTest, RollBreakTest
from battles.companion.rules.combat_state import Support
from battles.companion.rules.muster import Plan
from battles.companion.rules.owed_rolls import TellFlankMarch
from battles.companion.rules.stratagems import Play
from battles.companion.rules.turns import EndTurn
from tests.battles.combat.field import YARI, X, Y, Z
from tests.battles.combat.test_break_tests import beaten
from tests.battles.rules.fighting import Fight
from tests.battles.test_orders_page import buttons, press, seated  # noqa: F401

# ruff: noqa: F811


def marching():
    fight = Fight(["flank-march"])
    fight.begin(Plan(fight.id("C"), "left"))
    return fight.do(0, EndTurn()).roll("maku", 5, 6).do(1, EndTurn()).roll("maku", 5, 6)


def test_the_odds_of_a_duel():
    for doubles, times in {"draw": 6, "again": 5, "both-die": 3}.items():
        assert duels.odds(doubles) == (Fraction(1, times),) * 2
    assert duels.odds("draw", modifier=1) == (Fraction(4, 36), Fraction(9, 36))
    assert duels.odds("draw", dice=2) == (Fraction(20, 216), Fraction(52, 216))


def test_a_challenger_adds_the_modifier_to_his_best_die(seated, dice):
    fight = Fight().begin()
    battle = seated(fight)
    dice.extend([1, 3, 2])
    press(battle, "Challenge X", selected=fight.id("A"), duel=1, change=1, score=1, count=2)
    assert battle.board.command(fight.id("X")).dead


def test_a_flank_march_takes_a_modifier_and_other_dice(seated, dice):
    fight = marching()
    battle = seated(fight)
    assert 'form="tap-play" id="order-dice-0" name="dice-0"' in battle.clients[0].get(battle.url).text
    dice.extend([4, 5, 5])
    battle.play(0, "play", tap="0", **{"modifier-0": "6", "dice-0": "3"})
    assert battle.board.command(fight.id("C")).entering and not dice


def test_a_flank_march_that_failed_on_the_table_fails_for_the_best_general():
    fight = marching()
    board = fight.board.with_commands(replace(fight.board.general(0), rating=12))
    fight.state = replace(fight.state, board=board)
    assert not fight.do(0, TellFlankMarch(0, False)).board.command(fight.id("C")).entering


def test_each_support_that_was_not_named_tests_as_from_melee():
    field = beaten(YARI, YARI, YARI, supports=(Support(1, "rear"), Support(1, "left")))
    field.do(1, EnterBreakTest(X, "breaks"))
    for id in Y, Z:
        assert breaks.likely_cause(field.board, field.unit(id)) == "melee"
        field.do(1, CallBreakTest(id)).do(1, EnterBreakTest(id, "holds"))


def test_units_ambushed_in_their_own_turn_are_offered_a_break_test(seated):
    fight = Fight(["ambush"])
    fight.begin(Plan(fight.units("A")[0].id, "in the wood")).do(0, EndTurn()).roll("maku", 5, 6)
    fight.do(0, Play(0, (fight.id("X"),)))
    battle = seated(fight)
    battle.play(1, "throw", tap=f"ambush 1 {fight.id('X')} 0 0 2 5 6")
    for unit in fight.units("X")[:2]:
        move, value = buttons(battle, 1, selected=unit.id)["Break test"]
        battle.play(1, move, tap=html.unescape(value))
        battle.play(1, "break-test", tap=as_tap(RollBreakTest(unit.id)))

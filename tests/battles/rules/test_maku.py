"""Command rolls, and the maku."""

from collections import Counter

import pytest

from battles.companion.rules.dues import RollDue
from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.maku import MoveGeneral, SendDice
from battles.companion.rules.orders import ReRollDie, RollCommand
from battles.companion.rules.turns import Begin, EndTurn
from tests.battles.rules.fighting import PASS, TWO_DICE, Fight


@pytest.mark.parametrize(("modifier", "passes"), [(-1, 21), (0, 26), (1, 30), (3, 35)])
def test_a_command_roll_passes_at_or_under_the_rating(modifier, passes):
    fight = Fight().begin()
    order = RollCommand(fight.id("A"), modifier)
    rolls = [fight.after(0, order, *dice, 3).commands[1].roll for dice in TWO_DICE]
    assert sum(roll.passed for roll in rolls) == passes
    assert [roll.dice for roll in rolls if roll.blunder] == [(6, 6)]


def test_turns_alternate_and_only_the_side_to_move_gives_orders():
    fight = Fight().plan().do(1, Begin(None), 3, 3, 2, 5).roll("maku", *PASS)
    fight.refuses(0, EndTurn(), "battle.not-now")
    fight.refuses(1, RollCommand(fight.id("A")), "battle.not-his-turn")
    turns = [(fight.board.turn, fight.board.active) for _ in range(3) if fight.pass_turns()]
    assert turns == [(1, 0), (2, 1), (2, 0)]


def test_the_maku_gives_dice_by_the_margin():
    fight = Fight().begin(maku=None)
    fight.refuses(0, RollCommand(fight.id("A")), "battle.roll-owed")
    fight.refuses(0, EndTurn(), "battle.roll-owed")
    fight.refuses(1, RollDue(fight.due("maku")), "battle.roll-owed")
    won = Counter(fight.after(0, RollDue(fight.due("maku")), *dice).sides[0].maku_dice for dice in TWO_DICE)
    # On a rating of 8: 9 to 12 fail, 7 and 8 give two, 6 gives four, and 2 to 5 give six.
    assert won == {0: 4 + 3 + 2 + 1, 2: 6 + 5, 4: 5, 6: 1 + 2 + 3 + 4}


@pytest.mark.parametrize(
    ("distance", "cost"), [(0, 1), (12, 1), (12.1, 2), (24, 2), (24.5, 3), (36, 3), (37, 4), (72, 6)]
)
def test_a_die_costs_one_more_for_each_12_inches(distance, cost):
    fight = Fight().begin(maku=PASS)
    fight.do(0, SendDice(fight.id("B"), distance, 1))
    assert (fight.board.sides[0].maku_dice, fight.clan("B").maku_dice) == (6 - cost, 1)


def test_dice_that_cannot_be_sent_are_refused():
    fight = Fight().begin(maku=PASS)
    fight.refuses(0, SendDice(fight.id("B"), 13, 4), "battle.too-dear", cost=8, held=6)
    fight.refuses(0, SendDice(fight.board.general(0).id, 1, 1), "battle.not-a-recipient")
    fight.refuses(0, SendDice(fight.id("X"), 1, 1), "battle.not-his-turn")
    fight.refuses(0, SendDice(fight.id("B"), 1, -1), "battle.no-dice")
    for distance in (-1, float("nan"), float("inf")):
        fight.refuses(0, SendDice(fight.id("B"), distance, 1), "battle.distance-range")


def test_each_delivered_die_re_rolls_one_die_and_no_die_twice():
    fight = Fight().begin(maku=PASS)
    a, b = fight.id("A"), fight.id("B")
    fight.do(0, SendDice(a, 5, 3)).do(0, RollCommand(b), 6, 5).do(0, RollCommand(a), 6, 5)
    fight.refuses(0, ReRollDie(b, 0, (6, 5)), "battle.no-maku-die")
    fight.do(0, ReRollDie(a, 0, (6, 5)), 4)
    fight.refuses(0, ReRollDie(a, 0, (4, 5)), "battle.re-rolled-twice")
    fight.refuses(0, ReRollDie(a, 1, (6, 5)), "battle.roll-changed")
    fight.do(0, ReRollDie(a, 1, (4, 5)), 2)
    assert (fight.clan("A").roll.margin, fight.clan("A").maku_dice) == (2, 1)
    fight.do(0, RollCommand(a), 6, 6, 3).refuses(0, ReRollDie(a, 0, (6, 6)), "battle.blunder-stands")


def test_dice_lapse_at_the_end_of_the_turn():
    fight = Fight().begin(maku=PASS)
    fight.do(0, SendDice(fight.id("A"), 5, 3)).do(0, EndTurn())
    assert (fight.board.sides[0].maku_dice, fight.clan("A").maku_dice) == (0, 0)


def test_the_maku_does_nothing_while_the_general_is_out_of_it():
    fight = Fight().begin(maku=PASS)
    fight.refuses(1, MoveGeneral(0, False), "battle.not-your-general")
    fight.do(0, SendDice(fight.id("A"), 5, 1)).do(0, MoveGeneral(0, False))
    assert (fight.board.sides[0].maku_dice, fight.clan("A").maku_dice) == (0, 1)
    assert fight.pass_turns().do(1, EndTurn()).board.dues == ()
    assert fight.do(0, MoveGeneral(0, True)).board.dues == ()
    assert fight.pass_turns().do(1, EndTurn()).due("maku").side == 0


def test_a_dead_general_rolls_for_nothing():
    fight = Fight().begin(maku=None)
    general = fight.board.general(0).id
    assert fight.do(1, LeaderKilled(general)).board.dues == ()
    fight.refuses(0, RollCommand(general), "battle.dead")
    assert fight.pass_turns().do(1, EndTurn()).board.dues == ()

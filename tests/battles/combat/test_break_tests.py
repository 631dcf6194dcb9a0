from fractions import Fraction

import pytest

from battles.companion.rules.combat import breaks, engagements
from battles.companion.rules.combat.declared import (
    CallBreakTest,
    EnterBreakTest,
    EnterMelee,
    EnterVolley,
    RollBreakTest,
    Volley,
)
from battles.companion.rules.combat_state import Support
from battles.companion.rules.marks import SetMark
from battles.companion.rules.turns import EndTurn
from tests.battles.combat.field import CANNON, HORSE, SAMURAI, TEPPO, YARI, A, Field, X, Y, Z, melee

BREAKS, DISORDERED, RETIRES, HOLDS = "breaks", "retires-disordered", "retires", "holds"


def beaten(*theirs, **rest):
    return Field([YARI], theirs).do(0, EnterMelee(melee(A, X, **rest), (3 if rest else 1, 0)))


@pytest.mark.parametrize(
    ("troops", "cause", "rows"),
    [
        (YARI, "shoot", [BREAKS, DISORDERED, HOLDS, HOLDS]),
        (YARI, "melee", [BREAKS, DISORDERED, RETIRES, HOLDS]),
        (HORSE, "shoot", [BREAKS, DISORDERED, HOLDS, HOLDS]),
        (HORSE, "melee", [BREAKS, DISORDERED, RETIRES, RETIRES]),
        (CANNON, "shoot", [BREAKS, BREAKS, BREAKS, HOLDS]),
        (CANNON, "melee", [BREAKS] * 4),
    ],
)
def test_each_row_makes_its_marks(troops, cause, rows):
    for score, outcome in enumerate(rows, 4):
        field = Field([YARI], [troops]).marked(X, valiant_spent=True).do(0, CallBreakTest(X, cause))
        field.do(1, RollBreakTest(X), 1, score - 1)
        assert field.said.code == f"battle.break-test.{outcome}"
        unit = field.unit(X)
        assert (unit.destroyed, unit.disordered) == (outcome == BREAKS, outcome == DISORDERED)


def test_excess_disorder_and_cannon_each_count():
    field = Field([CANNON], [TEPPO]).marked(X, casualties=3, shaken=True)
    field.do(0, EnterVolley(Volley(A, X), 2, six=True)).roll("break", 4, 4)
    assert (field.said.params["modifier"], field.unit(X).destroyed) == (-4, True)


def test_a_test_holds_up_the_turn_and_either_player_takes_it_once():
    field = beaten(YARI)
    field.refuses(0, EndTurn(), "battle.roll-owed")
    field.refuses(0, RollBreakTest(A), "battle.roll-made")
    field.do(0, RollBreakTest(X), 6, 6).refuses(1, RollBreakTest(X), "battle.not-now")
    assert engagements.engaged(field.board) == {A, X}
    assert [each.outcome for each in field.board.last_fight.tests] == [HOLDS]


def test_a_unit_that_retires_leaves_the_melee():
    assert not beaten(YARI).do(1, RollBreakTest(X), 3, 3).board.melees


def test_players_change_its_dice_and_modifier():
    field = beaten(YARI)
    # Of 216 throws of three dice, four come to 4 or less.
    assert breaks.odds(field.board, field.due("break").test, dice=3)[BREAKS] == Fraction(4, 216)
    field.refuses(1, RollBreakTest(X, dice=0), "battle.dice-range")
    assert field.do(1, RollBreakTest(X, modifier=4, dice=3), 1, 1, 1).said.code == "battle.break-test.holds"


def test_valiant_re_rolls_one_break_in_the_battle():
    field = beaten(SAMURAI)
    assert breaks.odds(field.board, field.due("break").test)[BREAKS] == Fraction(1, 36)
    assert not field.after(1, RollBreakTest(X), 2, 3).unit(X).valiant_spent
    field.do(1, RollBreakTest(X), 1, 1, 6, 6)
    assert (field.said.params["rolls"], field.unit(X).destroyed) == ((6, 6), False)
    assert field.do(0, CallBreakTest(X)).do(1, RollBreakTest(X), 1, 1).unit(X).destroyed


def test_valiant_is_remembered_with_own_dice():
    field = beaten(SAMURAI).do(1, EnterBreakTest(X, HOLDS, valiant=True)).do(0, CallBreakTest(X))
    field.refuses(1, EnterBreakTest(X, HOLDS, valiant=True), "battle.not-valiant")


def test_supports_test_only_when_the_unit_breaks():
    field = beaten(YARI, YARI, YARI, supports=(Support(1, "rear", Y), Support(1, "left", Z)))
    assert not field.after(1, EnterBreakTest(X, DISORDERED)).dues
    assert field.do(1, EnterBreakTest(X, BREAKS)).tests == [(Y, "melee", 0), (Z, "melee", 0)]


def test_players_are_reminded_of_a_support_that_was_not_named():
    field = beaten(YARI, supports=(Support(1, "rear"),)).do(1, EnterBreakTest(X, BREAKS))
    assert field.said.code == "battle.supports-test"


def test_a_unit_destroyed_by_hand_owes_no_test():
    assert not beaten(YARI).do(0, SetMark(X, "destroyed", True)).board.dues


def test_a_test_called_twice_is_owed_once():
    field = Field([YARI], [YARI]).do(0, CallBreakTest(X)).do(1, CallBreakTest(X))
    assert field.tests == [(X, "melee", 0)]


def test_excess_marked_by_hand_counts_when_a_test_is_called():
    field = Field([YARI], [YARI]).marked(X, casualties=6).do(0, CallBreakTest(X, "shoot"))
    assert (field.tests, field.unit(X).casualties) == ([(X, "shoot", 2)], 4)

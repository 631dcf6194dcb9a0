from fractions import Fraction

import pytest

from battles.companion.rules.combat import engagements, forecast
from battles.companion.rules.combat.declared import Disengage, EnterBreakTest, EnterMelee, Melee
from battles.companion.rules.combat_state import Change, Fighter, Support
from battles.companion.rules.marks import SetMark
from battles.companion.rules.undo import AskToUndo
from tests.battles.combat.field import HORSE, SAMURAI, TEPPO, YARI, A, B, C, Field, X, Y, melee

MISS = (1, 1, 1)  # A unit of teppo in melee.


def rolls(field, fight):
    return [(b.target.id, b.attack.dice, b.attack.need) for b in forecast.melee(field.board, fight)]


def test_both_sides_strike_as_they_stood_and_the_loser_tests():
    field = Field([TEPPO], [TEPPO]).marked(X, casualties=2)
    field.do(0, melee(Fighter(A, charging=True), X), 3, 3, 2, 1, 1, 4, 1, 1, 1)
    assert [(field.unit(id).casualties, field.unit(id).shaken) for id in (A, X)] == [(1, False), (3, True)]
    assert (field.board.last_fight.totals, field.board.phase) == ((2, 1), "melee")
    assert field.tests == [(X, "melee", 1)]


def test_in_a_draw_only_the_shaken_test():
    field = Field([TEPPO], [TEPPO]).marked(A, casualties=2).do(0, EnterMelee(melee(A, X), (1, 1)))
    assert field.tests == [(A, "melee", 0)]


def test_a_winner_drops_its_excess_untested():
    field = Field([TEPPO], [TEPPO]).marked(A, casualties=2).do(0, EnterMelee(melee(A, X), (3, 2)))
    assert (field.unit(A).casualties, field.tests) == (3, [(X, "melee", 0)])


def test_each_support_adds_one_and_counts_in_the_odds():
    supports = (Support(1, "rear"), Support(1, "left"), Support(1, "right"), Support(0, "left"))
    field, fight = Field([TEPPO], [TEPPO]), melee(A, X, supports=supports)
    # To win by more than two, it must cause three and suffer none.
    assert forecast.melee_odds(field.board, fight).win == Fraction(1, 27) * Fraction(8, 27)
    assert field.do(0, fight, *MISS, *MISS).board.last_fight.totals == (1, 3)


def test_swordsmen_add_a_d3_against_foot_and_tough_fighters_re_roll_one_miss():
    field = Field([SAMURAI], [TEPPO]).do(0, melee(A, X), *[1] * 6, 4, 1, 3, *MISS)
    assert (field.board.last_fight.totals, field.unit(X).casualties) == ((4, 0), 1)
    Field([SAMURAI], [HORSE]).do(0, melee(A, X), *[1] * 7, *[1] * 10)


def test_nagae_yari_meet_the_horse_to_their_front_while_steady():
    field, charge = Field([HORSE, HORSE], [YARI]), Fighter(A, charging=True)
    assert rolls(field, melee(charge, X)) == [(X, 9, 4), (A, 10, 4)]
    assert rolls(field, melee(charge, Fighter(X, flanked=True))) == [(X, 9, 3), (A, 5, 5)]
    both = melee(charge, Fighter(B, charging=True), Fighter(X, flanked=True))
    assert rolls(field, both) == [(X, 9, 4), (X, 9, 3), (A, 10, 5)]
    assert rolls(field.marked(X, disordered=True), melee(charge, X)) == [(X, 9, 3), (A, 5, 5)]


def test_several_units_add_up_and_every_loser_tests():
    field = Field([TEPPO] * 3, [YARI] * 2)
    fight = melee(A, B, C, X, Fighter(Y, target=C))
    assert [target for target, *_ in rolls(field, fight)] == [X, Y, X, A, C]
    field.do(0, EnterMelee(fight, (3, 0, 2, 1, 2)))
    assert [field.unit(id).casualties for id in (A, B, C, X, Y)] == [1, 0, 2, 4, 0]
    assert field.tests == [(X, "melee", 1), (Y, "melee", 0)]


def test_a_side_shares_its_re_rolls_and_the_defender_spends_its_own():
    field = Field([TEPPO] * 2, [TEPPO]).given(0, re_rolls=4).given(1, re_rolls=1)
    assert [b.re_rolls for b in forecast.melee(field.board, melee(A, B, X, spare=True))] == [0, 0, 1]
    field.do(0, melee(A, B, X), 4, 1, 1, 1, 1, 6, *MISS, 1, *MISS, 1)
    assert [side.re_rolls for side in field.board.sides] == [1, 0]


def test_a_ferocious_charge_re_rolls_every_miss_of_however_many_dice():
    field = Field([HORSE], [TEPPO]).gains(A, "Ferocious Charge").given(0, re_rolls=3)
    field.do(0, melee(Fighter(A, charging=True, change=Change(dice=12)), X), *[1] * 24, *MISS)
    assert field.board.sides[0].re_rolls == 3


def going_on(**more):
    field = Field([TEPPO], [TEPPO, TEPPO], **more)
    fight = melee(Fighter(A, charging=True, change=Change(dice=9)), X)
    return field.do(0, EnterMelee(fight, (1, 0))).do(0, EnterBreakTest(X, "holds"))


def test_a_melee_goes_on_and_its_winner_hits_more_easily():
    field = going_on()
    assert not engagements.to_fight(field.board)
    field.refuses(0, melee(A, X), "battle.has-fought")
    [again] = engagements.to_fight(field.pass_turns().board)
    assert rolls(field, again) == [(X, 3, 3), (A, 3, 4)]
    assert rolls(field, melee(A, Y)) == [(Y, 3, 4), (A, 3, 4)]
    assert rolls(field.do(1, EnterMelee(again, (0, 0))), again) == [(X, 3, 4), (A, 3, 4)]


def test_a_unit_is_flanked_until_it_is_left_with_one_enemy():
    field = Field([TEPPO] * 3, [YARI]).do(0, EnterMelee(melee(A, B, C, Fighter(X, flanked=True)), (0,) * 4))
    for leaver, need in (A, 5), (B, 4):
        [going] = field.do(0, Disengage(leaver)).board.melees
        assert rolls(field, Melee(going.fighters))[-1][2] == need


@pytest.mark.parametrize("action", [Disengage(X), SetMark(X, "destroyed", True)])
def test_a_melee_ends_by_hand_and_a_take_back_restores_it(action):
    field = going_on(alone=True).do(0, action)
    assert not engagements.engaged(field.board)
    assert engagements.engaged(field.do(0, AskToUndo(3)).board) == {A, X}


def test_own_dice_take_the_swordsmen():
    field = Field([SAMURAI], [TEPPO])
    field.refuses(0, EnterMelee(melee(A, X), (0, 1), (4, 0)), "battle.swordsmen-range")
    assert field.do(0, EnterMelee(melee(A, X), (0, 1), (2, 0))).board.last_fight.winner == 0


@pytest.mark.parametrize(
    ("side", "action", "code"),
    [
        (1, melee(A, X), "battle.not-now"),
        (0, melee(A, B), "battle.needs-an-enemy"),
        (0, melee(), "battle.needs-an-enemy"),
        (0, melee(A, A, X), "battle.melee-size"),
        (0, melee(Fighter(A, target=Y), X), "battle.needs-an-enemy"),
        (0, melee(A, X, supports=(Support(0, "rear", A),)), "battle.cannot-support"),
        (0, melee(A, X, supports=(Support(0, "rear", Y),)), "battle.cannot-support"),
        (0, melee(A, X, supports=(Support(0, "rear"),) * 2), "battle.cannot-support"),
        (0, EnterMelee(melee(A, X), (1,)), "battle.casualties-missing"),
    ],
)
def test_refusals(side, action, code):
    Field([YARI] * 2, [YARI] * 2).refuses(side, action, code)


def test_every_die_of_a_melee_is_on_a_line_of_the_log():
    field = Field([SAMURAI], [TEPPO]).do(0, melee(A, X), 1, 2, 2, 2, 2, 2, 4, 5, 3, *MISS)
    assert [(e.kind, e.side, [die.face for die in e.dice]) for e in field.events] == [
        ("re-rolled", 0, [1]),
        ("strike", 0, [4, 2, 2, 2, 2, 2]),
        ("saves", 1, [5]),
        ("strike", 1, [1, 1, 1]),
        ("melee", 0, [3]),
    ]

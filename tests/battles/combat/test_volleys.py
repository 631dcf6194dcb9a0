from dataclasses import replace
from fractions import Fraction

import pytest

from battles.companion.rules.combat import forecast, troops
from battles.companion.rules.combat.declared import EnterVolley, SaveReRolls, Volley
from battles.companion.rules.combat_state import Change
from battles.companion.rules.game import BATTLE
from battles.companion.rules.marks import SetMark
from battles.companion.rules.state import Unit
from battles.companion.rules.undo import AskToUndo
from core.engine.dice import GivenDice, RollNeeded
from tests.battles.combat.field import CANNON, HORSE, TEPPO, YARI, YUMI, A, B, Field, X, Y


def test_a_volley_hits_is_saved_and_leaves_its_marks():
    field = Field([TEPPO], [YARI]).do(0, Volley(A, X), 4, 5, 4, 5)
    assert (field.unit(X).casualties, field.unit(X).disordered, field.board.phase) == (1, False, "shooting")
    [said] = field.logged("volley")
    wanted = {"need": 4, "rolls": (4, 5), "hits": 2, "save_need": 5, "saves": (4, 5), "count": 1}
    assert wanted.items() <= said.items()
    assert field.board.last_fight.strikes[0].saves == (4, 5)
    assert BATTLE.load(BATTLE.dump(field.state), BATTLE.format) == field.state


def test_a_six_disorders_even_if_it_is_saved():
    field = Field([TEPPO], [YARI]).do(0, Volley(A, X), 6, 1, 6)
    assert (field.unit(X).casualties, field.unit(X).disordered) == (0, True)


@pytest.mark.parametrize(
    ("shooter", "told", "wanted"),
    [
        (TEPPO, {"range": "close"}, (2, 3, 5)),
        (TEPPO, {"unclear": True, "cover": "light"}, (2, 5, 4)),
        (TEPPO, {"enfilade": True, "cover": "building"}, (4, 4, 3)),
        (YUMI, {}, (2, 4, 4)),
        (CANNON, {"range": "long"}, (1, 5, 6)),
        (TEPPO, {"change": Change(7, 2, 3)}, (7, 2, 3)),
    ],
)
def test_what_the_table_shows_changes_the_roll(shooter, told, wanted):
    attack = forecast.volley(Field([shooter], [YARI]).board, Volley(A, X, **told)).attack
    assert (attack.dice, attack.need, attack.save_need) == wanted


def test_with_no_save_every_hit_is_a_casualty():
    field = Field([TEPPO], [YARI]).do(0, Volley(A, X, change=Change(3, 2, 7)), 2, 2, 1)
    assert field.unit(X).casualties == 2


def test_stamina_shakes_and_only_excess_calls_for_a_test():
    field = Field([TEPPO, TEPPO], [YARI]).marked(X, casualties=3).do(0, Volley(A, X), 4, 1, 1)
    assert field.unit(X).shaken and not field.tests
    field.do(0, Volley(B, X), 4, 4, 1, 1)
    assert field.tests == [(X, "shoot", 2)]
    assert field.unit(X).casualties == 4


def test_closing_fire_that_shakes_calls_for_a_test_in_the_command_phase():
    field = Field([HORSE], [TEPPO, YUMI]).marked(A, casualties=3)
    field.refuses(0, Volley(Y, A, closing=True), "combat.no-closing-fire")
    field.refuses(1, Volley(X, A), "battle.shoots-in-own-turn")
    field.do(0, Volley(X, A, closing=True), 3, 2, 1)
    assert (field.tests, field.board.phase) == ([(A, "shoot", 0)], "command")


def test_first_fire_is_for_the_first_volley_alone():
    field = Field([TEPPO], [YARI]).gains(A, "First Fire").do(0, Volley(A, X), 1, 1, 1)
    field.pass_turns(2).do(0, Volley(A, X), 1, 1)


def test_two_ones_silence_a_cannon():
    field = Field([CANNON, CANNON], [YARI]).do(0, Volley(B, X), 1, 2).do(0, Volley(A, X), 1, 1)
    assert [forecast.can_shoot(field.unit(id)) for id in (A, B)] == [False, True]
    field.pass_turns(2).refuses(0, Volley(A, X), "battle.cannon-silent")
    field.do(1, SetMark(A, "out-of-action", False)).do(0, Volley(A, X), 2, 2)


def test_the_weapons_table_re_rolls_what_sharpshooters_do_not_and_no_die_twice():
    field = Field([YUMI], [YARI]).gains(A, "Sharpshooters").given(0, re_rolls=5)
    assert forecast.volley(field.board, Volley(A, X)).odds.mean == Fraction(3, 4)
    assert field.after(0, Volley(A, X), 4, 1, 1, 1).sides[0].re_rolls == 5
    field.do(0, Volley(A, X), 1, 2, 3, 3)
    assert (field.board.sides[0].re_rolls, field.logged("volley")[0]["rolls"]) == (4, (3, 3))


def test_re_rolls_can_be_saved():
    field = Field([TEPPO, TEPPO], [YARI]).given(0, re_rolls=2).given(1, re_rolls=1)
    field.refuses(1, SaveReRolls(0, True), "battle.no-re-roll")
    field.do(0, Volley(A, X, spare=True), 1, 1).do(0, SaveReRolls(0, True)).do(0, Volley(B, X), 1, 1)
    assert field.board.sides[0].re_rolls == 2


def test_a_second_volley_must_be_asked_for_and_comes_once():
    field = Field([TEPPO], [YARI]).do(0, Volley(A, X), 1, 1)
    field.refuses(0, Volley(A, X), "battle.has-shot")
    field.do(0, Volley(A, X, again=1), 1, 1).refuses(0, Volley(A, X, again=1), "battle.has-shot")


@pytest.mark.parametrize(
    ("side", "action", "code"),
    [
        (1, Volley(A, X), "battle.not-your-roll"),
        (0, Volley(A, B), "battle.needs-an-enemy"),
        (0, Volley(B, X), "combat.cannot-shoot"),
        (0, Volley(A, Y), "battle.is-destroyed"),
        (0, Volley(A, 99), "battle.no-such-unit"),
        (0, Volley(A, X, closing=True), "battle.closing-in-own-turn"),
        (0, Volley(A, X, range="far"), "engine.ill-formed"),
        (0, Volley(A, X, change=Change(dice=61)), "battle.dice-range"),
        (0, Volley(A, X, change=Change(need=1)), "battle.score-range"),
        (0, EnterVolley(Volley(A, X), -1), "battle.caused-range"),
        (0, EnterVolley(Volley(A, X), 1, re_rolls=1), "battle.no-re-roll"),
    ],
)
def test_refusals(side, action, code):
    Field([TEPPO, YARI], [YARI, YARI]).marked(Y, destroyed=True).refuses(side, action, code)


def test_a_clan_that_holds_back_is_not_attacked():
    field = Field([TEPPO], [YARI])
    board = field.board.with_commands(replace(field.clan("Niwa"), idle_until=3))
    assert forecast.why_no_volley(board, 0, Volley(A, X)).code == "battle.holding-back"


def test_own_dice_make_the_same_marks_and_can_be_taken_back():
    field = Field([CANNON], [TEPPO], alone=True).given(0, re_rolls=2).marked(X, casualties=2)
    before = field.board
    field.do(0, EnterVolley(Volley(A, X), 2, six=True, ones=True, re_rolls=1))
    assert field.unit(X).shaken and field.unit(X).disordered and field.tests == [(X, "shoot", 1)]
    assert field.unit(A).has_fired and field.unit(A).out_of_action and field.board.sides[0].re_rolls == 1
    assert field.do(0, AskToUndo(1)).board == before


def test_real_dice_are_asked_for_by_the_handful_from_whoever_rolls_them():
    state = Field([TEPPO], [YARI]).state
    for faces, wanted in (((), (0, 2)), ((4, 4), (1, 2))):
        with pytest.raises(RollNeeded) as needed:
            BATTLE.apply(state, 0, Volley(A, X), GivenDice(faces))
        assert (needed.value.roller, needed.value.count) == wanted


@pytest.mark.parametrize(
    ("name", "kind", "horse", "wanted"),
    [
        ("Spears", "ashigaru", False, (5, None, 5, "foot")),
        ("Arquebusiers", "ashigaru", False, (3, "firearm", 5, "foot")),
        ("Skirmishing archers", "ashigaru", False, (1, "bow", 5, "foot")),
        ("Horse archers", "samurai", True, (9, "bow", 4, "horse")),
        ("Monks with teppo", "monks", False, (6, "firearm", 4, "foot")),
        ("Ronin", "ronin", False, (6, None, 4, "foot")),
        ("Guns", "ordnance", False, (1, "cannon", 5, "cannon")),
    ],
)
def test_a_typed_unit_borrows_a_profile(name, kind, horse, wanted):
    unit = troops.standing(Unit(1, 2, name, kind, 7, horse))
    assert (unit.profile.melee, unit.weapon, unit.profile.morale, unit.arm) == wanted
    assert unit.profile.stamina == 7

"""The solo general's questions, orders and targets."""

from dataclasses import replace

import pytest

from battles.companion.presenters.solo import SoloStep
from battles.companion.rules import victory
from battles.companion.rules.combat.declared import Melee
from battles.companion.rules.combat_state import Fighter
from battles.companion.rules.solo import targets
from battles.companion.rules.solo.questions import Tell
from battles.companion.rules.state import Secrets, Stratagem
from battles.companion.rules.turns import Begin
from battles.companion.rules.undo import AskToUndo
from core.engine.game import Refused
from pregame.rules.scenario import Goal, Scenario
from pregame.rules.temperament import TEMPERAMENTS
from tests.battles.solo.table import HILL, LINE, A, B, Loaded, Table, X, Y

NO_MAKU = (5, 6)


def test_it_asks_two_questions_of_a_clan_at_most_and_fewer_as_it_learns():
    table = Table("mountain", LINE).turn(X=12, Y=30)
    assert table.asked == [("gap", X), ("foe", X), ("gap", Y)]
    assert table.turn(X=12, Y=30).asked == [("gap", X), ("gap", Y)]
    teppo, foe = table.units(X)[2], table.units(A)[0]
    table.do(Melee((Fighter(teppo.id), Fighter(foe.id))))
    assert table.turn().asked == [("gap", Y)]


def test_it_asks_nothing_before_anybody_has_moved():
    assert Table().do(Begin(1)).orders(X) == "Advance on the nearest enemy. 2 moves: up to 12″."


def test_an_answer_counts_once_and_can_be_taken_back():
    table = Table().to_its_turn()
    answer = Tell("gap", table.clan(X).id, 30)
    table.do(answer)
    for stale in answer, Tell("gap", table.clan(Y).id, 7), Tell("moved"), Tell("foe", table.clan(Y).id, 1):
        with pytest.raises(Refused, match="no longer asking"):
            table.do(stale)
    table.do(AskToUndo(table.state.undo.stack[-1].number))
    assert table.answer().asked == [("gap", X), ("gap", Y)]
    assert not table.state.undo.stack


def test_the_temperaments_differ_far_from_the_enemy_and_near():
    far = {each: Table(each).turn().orders(X) for each in TEMPERAMENTS}
    assert far == {
        "fire": "Advance on the nearest enemy. 2 moves: up to 12″.",
        "mountain": "Hold your ground.",
        "wind": "Advance along the table's edge on your right. 2 moves: up to 12″.",
    }
    equals = (["samurai-yari"], ["samurai-yari"])
    near = {each: Table(each, equals, equals).turn(12).orders(X).split(".")[0] for each in TEMPERAMENTS}
    assert (near["fire"], near["mountain"]) == ("Charge A", "Hold your ground")


def test_a_clan_makes_for_its_ground_and_then_holds_it():
    table = Table("mountain", piece=HILL)
    assert table.turn().orders(X).startswith(f"Occupy {HILL}.")
    assert table.turn().orders(X) == f"Hold {HILL}."


def test_losses_send_wind_back_and_not_fire():
    def worn(temperament):
        table = Table(temperament, (["ashigaru-yari", "ashigaru-teppo"], 1))
        table.change(table.board.with_units(replace(table.units(X)[0], casualties=4, shaken=True)))
        return table.turn(12).orders(X)

    assert worn("wind").startswith("Fall back") and not worn("fire").startswith("Fall back")


def test_a_scenario_gives_it_an_objective_and_a_lead_to_sit_on():
    fords = Goal("Fords held", "table", 3, most=2)
    table = Table(scenario=Scenario("s", "S", "", turns=4, goals=(fords,)))
    assert table.turn().orders(X).startswith("Advance to score “Fords held”.")
    assert table.do(victory.SetCount(1, 0, 1)).turn().orders(X) == "Hold your ground."


def test_its_horse_keep_off_steady_nagae_yari():
    table = Table("wind", (["mounted-samurai"], ["ronin"]))
    spears = table.units(A)[0]
    orders = table.turn(X=12).orders(X)
    assert orders.startswith("Charge A. 2 moves: up to 18″.") and f"Do not charge {spears.name}." in orders
    strike = targets.next_strike(table.do(Tell("moved")).board)
    assert {each.unit for each in strike.targets} == set(table.units(A)[1:])


def test_it_shoots_first_at_the_unit_that_one_casualty_would_send_to_a_break_test():
    table = Table("mountain", (["ashigaru-yari", "ashigaru-teppo"], 1))
    weak = table.units(A)[2]
    table.change(table.board.with_units(replace(weak, casualties=weak.stamina, shaken=True)))
    assert table.turn(X=12).orders(X) == f"Stand, and face the enemy. Shoot at {weak.name}."
    strike = targets.next_strike(table.do(Tell("moved")).board)
    # Two dice at 4+, saved on 5+: each hurts one time in three.
    assert (strike.unit, strike.targets[0].unit.id) == (table.units(X)[1], weak.id)
    assert strike.targets[0].chance == pytest.approx(5 / 9)
    assert targets.next_strike(table.do(Tell("out-of-reach", strike.unit.id)).board) is None


def test_it_sends_maku_dice_by_their_cost_and_re_rolls_a_failure_with_them():
    # Six dice: X's cost 1 each, and Y's 3. X rolls 5 and 4, and re-rolls the 5 as a 1.
    table = Table().turn(faces=(1, 1, 5, 4, 1))
    assert [(each["leader"], each["count"], each["cost"]) for each in table.said("battle.sent")] == [
        (X, 2, 2),
        (Y, 1, 3),
    ]
    assert table.clan(X).roll.dice == (1, 4) and "3 moves: up to 18″" in table.orders(X)


def test_a_failure_and_a_blunder_are_told_plainly():
    table = Table().turn(faces=(*NO_MAKU, 5, 4, 6, 6, 2))
    assert table.orders(X) == "No move."
    assert table.orders(Y).startswith("A blunder! One move back")


def test_it_rallies_its_worst_hurt_unit():
    table = Table("mountain")
    hurt = [replace(unit, casualties=count) for unit, count in zip(table.units(X), (1, 3, 1), strict=True)]
    table.change(table.board.with_units(*hurt)).turn()
    assert [unit.casualties for unit in table.units(X)] == [1, 2, 1]
    assert f"{hurt[1].name} rallies." in table.orders(X)


@pytest.mark.parametrize(
    ("temperament", "rating", "duels"), [("fire", 7, 1), ("wind", 7, 0), ("wind", 9, 1), ("mountain", 9, 0)]
)
def test_who_challenges(temperament, rating, duels):
    table = Table(temperament)
    table.change(table.board.with_commands(replace(table.clan(B), rating=rating))).turn(X=6, foe=B)
    table.dice = Loaded()
    assert not table.said("battle.duel")
    assert [each["foe"] for each in table.do(Tell("moved")).said("battle.duel")] == [B] * duels


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_battle_comes_to_a_result(temperament, seed):
    table = Table(temperament, seed=seed).fight_it_out()
    table.do(victory.AcceptVerdict(victory.verdict(table.board).winner))
    assert table.board.step == "over" and table.said("battle.volley")
    assert all(each.message.worded(who="It") for each in table.events)


def test_the_players_secrets_change_nothing_that_it_does():
    def story(*stratagems):
        table = Table("wind", seed=3)
        table.state = table.state.with_secrets(0, Secrets(stratagems=stratagems))
        return table.fight_it_out().events

    assert story() == story(Stratagem("feigned-flight", "Feigned Flight"))


def test_every_target_is_offered_since_the_one_in_range_may_be_the_worst():
    table = Table("mountain", LINE, (["ashigaru-yari"] * 4, ["ashigaru-yari"] * 4))
    board, teppo = table.board, table.units(X)[1]
    enemies = [*table.units(A), *table.units(B)]
    strike = targets.Strike("volley", teppo, targets.to_shoot(board, teppo, "close", enemies))
    assert {target.unit for target, *_ in SoloStep(board, "strike", strike=strike).choices} == set(enemies)

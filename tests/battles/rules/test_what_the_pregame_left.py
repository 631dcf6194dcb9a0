"""Bribes, re-rolls and the delayed clan."""

import random
from dataclasses import replace

import pytest

from battles.companion.rules.duels import Challenge
from battles.companion.rules.dues import RollDue
from battles.companion.rules.duty import ClanBreaks, LeaderKilled
from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.maku import SendDice
from battles.companion.rules.marks import SetCasualties, SetMark, SpendReRoll
from battles.companion.rules.muster import Plan
from battles.companion.rules.orders import Blunder, ReRollDie, RollCommand
from battles.companion.rules.result import ReportResult, units_lost
from battles.companion.rules.turns import EndTurn
from core.engine.dice import RandomDice
from pregame.rules import state as pregame
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.random_player import choose
from pregame.rules.terms import Terms
from tests.battles.rules.fighting import FAIL, PASS, Fight
from tests.pregame.rules.playing import CATALOGUE


def blundering(bribe, **begin):
    fight = Fight().given(1, bribe=bribe).begin(**begin)
    return fight.do(0, RollCommand(fight.id("A")), 6, 6, 3)


def test_the_bribe_is_taken_on_a_5_or_6_and_checked_only_once():
    fight = blundering("defect")
    check = RollDue(fight.due("subversion"))
    assert [fight.after(1, check, face).commands[1].side for face in range(1, 7)] == [0, 0, 0, 0, 1, 1]
    assert fight.do(1, check, 4).do(0, RollCommand(fight.id("B")), 6, 6, 3).board.dues == ()


def test_only_an_enemy_clan_leaders_blunder_calls_for_the_check():
    fight = Fight().given(1, bribe="defect").begin(maku=(6, 6))
    fight.do(0, RollCommand(fight.board.general(0).id), 6, 6, 3)
    fight.do(0, ClanBreaks(fight.id("B"))).roll("clan-broken", 6, 6)
    assert fight.pass_turns().do(1, RollCommand(fight.id("X")), 6, 6, 3).board.dues == ()
    assert fight.do(1, Blunder(fight.id("C"))).due("subversion").command == fight.id("C")


def test_a_maku_die_can_turn_a_roll_into_a_blunder():
    fight = Fight().given(1, bribe="defect").begin(maku=PASS)
    a = fight.id("A")
    fight.do(0, SendDice(a, 1, 1)).do(0, RollCommand(a), 6, 3).do(0, ReRollDie(a, 1, (6, 3)), 6, 3)
    assert fight.due("subversion").side == 1


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("blunders_in_own_turn", [True, False])
def test_a_leader_who_holds_back_sits_out_so_many_of_his_own_turns(first, blunders_in_own_turn):
    fight = Fight().given(1, bribe="hold-back").begin(first=first)
    if (fight.board.active == 0) != blunders_in_own_turn:
        fight.pass_turns()
    fight.do(1, Blunder(fight.id("A"))).roll("subversion", 5, 2)
    idle = []
    for _ in range(6):
        if fight.pass_turns().board.active == 0:
            idle.append(fight.clan("A").idle_until is not None)
    assert idle == [True, True, False]


def test_a_clan_that_holds_back_neither_acts_nor_is_challenged():
    fight = blundering("hold-back").roll("subversion", 6, 1)
    fight.refuses(0, RollCommand(fight.id("A")), "battle.holding-back")
    fight.pass_turns().refuses(1, Challenge(fight.id("X"), fight.id("A")), "battle.holding-back")


def test_a_defector_takes_his_units_to_the_briber_with_those_that_were_hidden():
    fight = Fight(["ambush"]).given(1, bribe="defect")
    fight.begin(Plan(fight.units("A")[0].id, "in the wood"))
    fight.do(0, RollCommand(fight.id("A")), 6, 6, 3).roll("subversion", 5)
    assert [clan.leader for clan in fight.board.clans(1)] == ["A", "X", "Y"]
    assert fight.state.secrets[0].stratagems[0].fate == "lost"
    fight.refuses(0, RollCommand(fight.id("A")), "battle.not-his-turn")
    fight.pass_turns().do(1, RollCommand(fight.id("A")), *PASS)
    fight.do(0, SetMark(fight.units("A")[0].id, "destroyed", True))
    assert [units_lost(fight.board, side) for side in (0, 1)] == [0, 1]


def test_re_rolls_are_spent_one_at_a_time_by_their_owner_in_any_turn():
    fight = Fight().given(1, re_rolls=2).begin()
    fight.refuses(0, SpendReRoll(1), "battle.not-now")
    assert [fight.do(1, SpendReRoll(1)).board.sides[1].re_rolls for _ in range(2)] == [1, 0]
    fight.refuses(1, SpendReRoll(1), "battle.not-now")


def test_a_delayed_clan_is_rolled_for_each_turn_and_enters_the_turn_after_a_pass():
    fight = Fight().plan()
    late = replace(fight.clan("B"), delayed=True, absent=True, rating=2)
    board = fight.board.with_commands(late).with_units(*(replace(u, absent=True) for u in fight.units("B")))
    fight.state = replace(fight.state, board=board)
    fight.begin(maku=PASS).roll("delayed", *FAIL)
    fight.refuses(0, SendDice(late.id, 1, 1), "battle.absent")
    fight.refuses(0, SetCasualties(fight.units("B")[0].id, 1), "battle.absent")
    fight.pass_turns(2).roll("delayed", 4, 4).pass_turns()
    assert fight.clan("B").absent
    fight.do(1, EndTurn())
    assert [due.kind for due in fight.board.dues] == ["maku"]
    assert not any(each.absent for each in (fight.clan("B"), *fight.units("B")))


def test_a_battle_begins_with_all_that_its_pregame_left():
    met = set()
    for seed in range(25):
        rng, state = random.Random(seed), new_pregame(Terms(real_table=True), CATALOGUE)
        while state.board.step != "battle":
            seat = rng.choice(state.board.awaited)
            state, _ = PREGAME.apply(state, seat, choose(pregame.view(state, seat), rng), RandomDice(rng))
        battle = battle_after([pregame.view(state, seat) for seat in (0, 1)])
        for seat, before in enumerate(state.board.sides):
            board, side = battle.board, battle.board.sides[seat]
            assert board.general(seat).rating == before.general_rating
            assert [(clan.leader, clan.rating, clan.delayed) for clan in board.clans(seat)] == [
                (clan.leader, clan.rating, clan.id == before.delayed_clan) for clan in before.army.clans
            ]
            late = {u.id for clan in before.army.clans if clan.id == before.delayed_clan for u in clan.units}
            if not before.revealed:
                absent = [unit.id in {*late, *before.held_back} for unit in before.army.units]
                assert [unit.absent for unit in board.units_on(seat)] == absent
            bribe = {4: "hold-back", 5: "hold-back", 6: "defect"}.get(before.tables.get("subversion"))
            assert (side.re_rolls, side.bribe) == (before.re_rolls, bribe)
            assert (
                tuple(each.id for each in battle.secrets[seat].stratagems)
                == state.secrets[seat].army.stratagems
            )
            facts = {
                "ninja": before.ninja_victims,
                "bribe": bribe,
                "held": before.held_back,
                "re-rolls": side.re_rolls,
            }
            met |= {name for name, fact in facts.items() if fact}
    assert met == {"ninja", "bribe", "held", "re-rolls"}


def test_a_leader_killed_before_the_check_takes_no_bribe_and_it_waits_for_the_next_blunder():
    fight = blundering("defect")
    fight.do(1, LeaderKilled(fight.id("A")))
    assert [due.kind for due in fight.board.dues] == ["leader-killed"]
    fight.roll("leader-killed", *PASS).do(0, RollCommand(fight.id("B")), 6, 6, 3)
    assert fight.due("subversion").command == fight.id("B")


def test_a_list_on_paper_still_types_its_losses_after_a_turncoat_joins_it():
    fight = blundering("defect")
    fight.state = replace(fight.state, board=replace(fight.board, units=tuple(fight.board.units_on(0))))
    fight.roll("subversion", 6).do(0, SetMark(fight.units("A")[0].id, "destroyed", True))
    assert fight.after(0, ReportResult(0, (9, 4))).result.units_lost == (0, 4)
    assert fight.after(0, ReportResult(0)).result.units_lost == (0, 1)

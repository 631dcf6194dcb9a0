"""The five stratagems, in battle."""

from dataclasses import replace

import pytest

from battles.companion.rules.forces import AddUnit, TypedUnit
from battles.companion.rules.muster import FLANKS, Plan, SealPlans
from battles.companion.rules.state import Stratagem, view
from battles.companion.rules.stratagems import Play, Scout
from tests.battles.rules.fighting import FAIL, Fight


def planned(stratagem, where="in the wood"):
    fight = Fight([stratagem])
    return fight.begin(Plan(fight.id("B"), where))


def test_a_flank_march_is_rolled_for_from_turn_2_and_arrives_the_turn_after_a_pass():
    fight = planned("flank-march", "left")
    assert fight.clan("B").absent
    fight.refuses(0, Play(0), "battle.flank-too-soon")
    fight.pass_turns(2).do(0, Play(0), *FAIL)
    assert "left" not in repr((view(fight.state, 1), fight.events))
    fight.refuses(0, Play(0), "battle.flank-once-a-turn")
    fight.pass_turns().refuses(0, Play(0), "battle.flank-once-a-turn")
    assert fight.pass_turns().do(0, Play(0), 4, 4).said.params["where"] == FLANKS["left"]
    assert [fight.pass_turns().clan("B").absent for _ in range(2)] == [True, False]


def test_feigned_flight_is_played_at_any_time_and_each_clan_in_range_may_pursue():
    fight = Fight(["feigned-flight"]).begin(None).pass_turns()
    fight.refuses(0, Play(0, (), fight.id("X")), "battle.not-your-clan")
    fight.refuses(0, Play(0, (fight.id("A"),), fight.id("B")), "battle.not-facing")
    fight.do(0, Play(0, (fight.id("X"), fight.id("Y")), fight.id("B")))
    assert fight.roll("feigned-flight", 4, 5).said.code == "battle.reaction.pursues"
    assert fight.roll("feigned-flight", 4, 4).said.code == "battle.reaction.firm"
    fight.refuses(0, Play(0, (), fight.id("B")), "battle.not-now")


def test_an_ambush_comes_onto_the_table_and_a_clan_that_fails_takes_break_tests():
    fight = Fight(["ambush"]).given(0, bribe="defect")
    fight.begin(Plan(fight.units("B")[1].id, "behind the hill"))
    assert [unit.absent for unit in fight.units("B")] == [False, True] and not fight.clan("B").absent
    assert fight.do(0, Play(0, (fight.id("Y"),))).said.params["plan"].params["where"] == "behind the hill"
    assert not fight.units("B")[1].absent
    assert fight.roll("ambush", 6, 6).said.code == "battle.reaction.tests"
    assert fight.due("subversion").command == fight.id("Y")


@pytest.mark.parametrize(("stratagem", "hidden"), [("woodpecker", True), ("guides", False)])
def test_woodpecker_and_guides_are_told_when_played(stratagem, hidden):
    fight = planned(stratagem)
    assert fight.clan("B").absent == hidden and stratagem not in repr(view(fight.state, 1)).lower()
    assert fight.do(0, Play(0)).said.params["plan"].code == f"battle.plan.{stratagem}"
    assert not fight.clan("B").absent and fight.board.dues == ()


def test_a_clan_held_back_looks_the_same_whatever_holds_it():
    one, two = Fight(["flank-march", "guides"]), Fight(["ambush", "ambush"])
    one.begin(Plan(one.id("B"), "right"), Plan(one.id("A"), "across the marsh"))
    two.begin(*(Plan(unit.id, "in the wood") for unit in two.units("B")))
    assert (view(one.state, 1), one.events) == (view(two.state, 1), two.events)


def test_plans_with_no_pregame_keep_the_pregames_limits():
    fight = Fight(["ambush", "woodpecker"])
    a, unit = Plan(fight.id("A"), "in the wood"), Plan(fight.units("A")[0].id, "in the wood")
    fight.refuses(0, SealPlans((unit, a)), "battle.held-twice")
    fight.refuses(0, SealPlans((a, unit)), "battle.not-your-troops")
    fight.refuses(0, SealPlans((Plan(fight.id("X"), "here"), None)), "battle.not-your-troops")
    fight.refuses(0, SealPlans((Plan(a.troops, " "), None)), "battle.no-place")
    fight.state = replace(fight.state, board=replace(fight.board, commands=fight.board.commands[:2]))
    fight.refuses(0, SealPlans((a, None)), "battle.all-held-back")


def against_the_computer(*stratagems):
    fight = Fight(alone=True).plan()
    hidden = [replace(unit, absent=True) for unit in fight.units("X")]
    board = fight.board.with_units(*hidden).with_commands(replace(fight.clan("X"), absent=True))
    planned = tuple(replace(each, troops=fight.id("X")) for each in stratagems)
    fight.state = replace(fight.state, board=replace(board, computer=True, pieces=("Forest 1", "Forest 2")))
    fight.state = fight.state.with_secrets(1, replace(fight.state.secrets[1], stratagems=planned))
    return fight.begin()


def test_the_computers_ambush_is_sprung_by_coming_upon_its_piece():
    fight = against_the_computer(Stratagem("ambush", "Ambush", where="in Forest 2", piece="Forest 2"))
    assert fight.do(0, Scout(0, (fight.id("A"),))).said.code == "battle.scout.nobody"
    fight.do(0, Scout(1, (fight.id("A"),)))
    assert not fight.clan("X").absent and fight.due("ambush").command == fight.id("A")


def test_a_unit_added_to_a_hidden_clan_comes_on_with_its_first_ambush():
    fight = Fight(["ambush", "ambush"])
    fight.begin(*(Plan(unit.id, "in the wood") for unit in fight.units("B")))
    fight.do(0, AddUnit(fight.id("B"), TypedUnit("Latecomers"))).do(0, Play(0))
    assert [unit.absent for unit in fight.units("B")] == [False, True, False]

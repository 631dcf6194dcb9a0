"""Marks, the hatamoto, both duty tests and duels."""

from fractions import Fraction

import pytest

from battles.companion.rules.duels import Challenge, more_heads
from battles.companion.rules.dues import RollDue
from battles.companion.rules.duty import ClanBreaks, LeaderKilled
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.orders import RollCommand
from core.engine.dice import RollNeeded
from core.text.messages import Message
from tests.battles.rules.fighting import FAIL, PASS, TWO_DICE, Fight


def bound(fight, leader):
    return [unit.death_bound for unit in fight.units(leader)]


def test_the_shaken_mark_follows_casualties_across_stamina():
    fight = Fight().begin()
    id = fight.units("B")[0].id
    shaken = [fight.do(1, SetCasualties(id, count)).units("B")[0].shaken for count in (3, 4, 6, 3)]
    assert shaken == [False, True, True, False]
    assert fight.do(0, SetMark(id, "shaken", True)).do(0, SetCasualties(id, 1)).units("B")[0].shaken
    fight.refuses(0, SetCasualties(id, -1), "battle.casualties-range")
    fight.refuses(2, SetCasualties(id, 1), "battle.not-now")


def test_when_a_leader_dies_his_unshaken_samurai_may_be_death_bound_from_their_next_turn():
    fight = Fight().begin()
    fight.do(0, SetMark(fight.units("A")[1].id, "shaken", True)).do(1, LeaderKilled(fight.id("A")))
    test = RollDue(fight.due("leader-killed"))
    failures = sum(fight.after(0, test, *dice).units[1].death_bound != "no" for dice in TWO_DICE)
    assert failures == 10
    soon = "from-next-turn"
    assert bound(fight.do(0, test, *FAIL), "A") == [soon, "no", soon, "no", "no", "no"]
    assert bound(fight.pass_turns(), "A")[0] == soon
    assert bound(fight.pass_turns(), "A") == ["now", "no", "now", "no", "no", "no"]
    assert fight.clan("A").death_bound == "no"


def test_when_a_clan_breaks_its_leader_is_bound_with_them():
    fight = Fight().begin()
    fight.do(0, ClanBreaks(fight.id("X"))).roll("clan-broken", *FAIL)
    fight.do(0, ClanBreaks(fight.id("A"))).roll("clan-broken", *PASS).pass_turns()
    assert (fight.clan("X").death_bound, bound(fight, "X")) == ("now", ["now", "no"])
    assert {fight.clan("A").death_bound, *bound(fight, "A")} == {"no"}
    assert fight.do(0, ClanBreaks(fight.id("A"))).board.dues == ()


def test_a_leaderless_clan_tests_on_his_last_rating_and_cannot_duel():
    fight = Fight().begin()
    fight.do(0, LeaderKilled(fight.id("A"))).roll("leader-killed", *PASS)
    fight.do(0, ClanBreaks(fight.id("A"))).roll("clan-broken", 4, 4)
    assert fight.said == Message("battle.duty.passed", leader="A", total=8, rating=8)
    fight.refuses(0, Challenge(fight.id("A"), fight.id("X")), "battle.dead-duellist")
    fight.pass_turns().refuses(1, Challenge(fight.id("X"), fight.id("A")), "battle.dead-duellist")


def test_hatamoto_are_death_bound_with_no_test_when_the_daimyo_dies():
    fight = Fight().begin()
    general = fight.board.general(1)
    assert fight.do(0, LeaderKilled(general.id)).board.dues == ()
    assert [unit.death_bound for unit in fight.board.units_of(general)] == ["from-next-turn"]
    assert [unit.death_bound for unit in fight.pass_turns().board.units_of(general)] == ["now"]


@pytest.mark.parametrize(
    ("doubles", "chance"), [("draw", Fraction(1, 6)), ("both-die", Fraction(1, 3)), ("again", Fraction(1, 5))]
)
def test_a_duel_kills_a_given_leader_one_time_in_six(doubles, chance):
    fight = Fight(doubles=doubles).begin()
    outcomes = []
    for ours, theirs in TWO_DICE:
        try:
            board = fight.after(0, Challenge(fight.id("A"), fight.id("X")), ours, theirs)
        except RollNeeded:
            assert (doubles, ours) == ("again", theirs)
            continue
        dead = {each.leader for each in board.commands if each.dead}
        if ours != theirs:
            assert dead == (set() if (ours + theirs) % 2 else {"A" if ours < theirs else "X"})
        assert set(board.sides[0].heads + board.sides[1].heads) == dead and "A" not in board.sides[0].heads
        assert len(board.dues) == len(dead)
        outcomes.append(dead)
    for leader in "AX":
        assert Fraction(sum(leader in dead for dead in outcomes), len(outcomes)) == chance


def test_a_leader_challenges_once_a_turn_as_his_last_act_even_after_a_failure():
    fight = Fight().begin()
    a, x = fight.id("A"), fight.id("X")
    fight.refuses(0, Challenge(a, fight.id("B")), "battle.not-a-rival")
    fight.refuses(0, Challenge(a, fight.board.general(1).id), "battle.not-a-rival")
    fight.do(0, RollCommand(a), *FAIL).do(0, Challenge(a, x), 1, 2)
    fight.refuses(0, Challenge(a, fight.id("Y")), "battle.one-challenge")
    fight.refuses(0, RollCommand(a), "battle.last-act")
    assert more_heads(fight.board) is None
    assert more_heads(fight.pass_turns(2).do(0, Challenge(a, x), 1, 3).board) == 1


def test_there_are_no_duels_against_a_foreign_army():
    fight = Fight(duels=False).begin()
    fight.refuses(0, Challenge(fight.id("A"), fight.id("X")), "battle.not-now")

"""Dealing a side's commands among its players (R120)."""

import random
from collections import Counter

import pytest

from core.engine.game import Refused
from core.engine.handing_over import HandOver, handed_over
from core.engine.lineup import Lineup, Team, reseated

# The general, and five clans.
COMMANDS = [0, 1, 2, 3, 4, 5]


def seat(team, *players, commands=COMMANDS):
    return reseated(team, Lineup(players), commands)


def hands(team):
    return {
        each: sorted(id for id in team.commanders if team.commanders[id] == each) for each in team.players
    }


def test_a_side_of_one_has_no_team():
    assert seat(Team(), 7) == seat(seat(Team(), 7, 8), 8) == Team()


def test_each_gets_clans_that_lie_together_and_the_first_has_the_general():
    assert hands(seat(Team(), 7, 8)) == {7: [0, 1, 2], 8: [3, 4, 5]}
    assert hands(seat(Team(), 7, 8, 9)) == {7: [0, 1], 8: [2, 3], 9: [4, 5]}
    assert hands(seat(Team(), 7, 8, 9, commands=[0, 1])) == {7: [0], 8: [1], 9: []}


def test_a_latecomer_takes_one_from_each_and_leaves_a_chosen_clan_alone():
    team = handed_over(handed_over(seat(Team(), 7, 8), HandOver(5, 7)), HandOver(1, 8))
    assert hands(seat(team, 7, 8, 2)) == {7: [0, 5], 8: [1, 3], 2: [2, 4]}


def test_a_swap_is_not_evened_out_when_only_a_spare_seat_changes():
    team = handed_over(seat(Team(), 7, 8), HandOver(5, 7))
    assert hands(reseated(team, Lineup((7, 8), 1), COMMANDS)) == {7: [0, 1, 2, 5], 8: [3, 4]}


def test_shares_are_kept_to_but_nobody_is_left_without():
    assert hands(seat(Team(shares={7: 12, 8: 1}), 7, 8)) == {7: [0, 1, 2, 3, 4], 8: [5]}
    assert hands(seat(Team(shares={7: 6, 8: 3}), 7, 8)) == {7: [0, 1, 2, 3], 8: [4, 5]}


def test_however_they_come_and_go_the_deal_is_even_and_those_who_stay_gain_only_what_was_given_up():
    rng = random.Random(1)
    for _ in range(200):
        commands, team = list(range(rng.randint(2, 9))), Team()
        for _ in range(5):
            before, team = team, seat(team, *rng.sample(range(4), rng.randint(2, 3)), commands=commands)
            held = Counter(team.commanders.values())
            assert sorted(team.commanders) == commands and set(held) <= set(team.players)
            assert max(held.values()) - min(held[each] for each in team.players) <= 1
            for id, was in before.commanders.items():
                now = team.commanders[id]
                assert now == was or was not in team.players or now not in before.players


@pytest.mark.parametrize(("action", "code"), [(HandOver(6, 8), "clan"), (HandOver(1, 9), "partner")])
def test_only_the_sides_own_clans_go_and_only_to_its_own_players(action, code):
    with pytest.raises(Refused) as refused:
        handed_over(seat(Team(), 7, 8), action)
    assert refused.value.code == f"engine.not-your-{code}"

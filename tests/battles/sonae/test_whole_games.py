"""Whole battles, the computer, and `sengoku simulate sonae`. `scripts/soak-sonae` plays many more."""

import json
import random
from collections import Counter

import pytest

from battles.sonae.rules import computer, random_player
from battles.sonae.rules.actions import Shoot
from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.scenario import sekigahara
from battles.sonae.rules.state import View
from battles.sonae.simulation import fought, summary
from sengoku.cli import main
from tests.battles.sonae.playing import battle, east, west
from tests.battles.sonae.soak import play_and_check


@pytest.fixture
def simulate(capsys):
    def simulate(*arguments):
        assert main(["simulate", "sonae", "--json", *arguments]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return simulate


def test_every_game_ends_with_no_overlap_and_no_base_unaccounted_for():
    kinds = sum((play_and_check(seed, most_sonae=5, last_turn=8) for seed in range(12)), Counter())
    assert {"commander", "half", "nightfall", "meet", "gap", "waverer", "reaction"} <= set(kinds)


@pytest.mark.parametrize(("side", "other"), [("east", "west"), ("west", "east")])
def test_the_computer_beats_random_play_and_every_attack_follows_its_dice(simulate, side, other):
    lines = simulate("--games", "5", f"--{other}", "random")
    assert [line["winner"] for line in lines] == [side] * 5
    attacks = [attack for line in lines for attack in line["attacks"]]
    assert {(attack["kind"], attack["hit"]) for attack in attacks} == {
        (kind, hit) for kind in ("shoot", "assault") for hit in (True, False)
    }
    for attack in attacks:
        ours, theirs = map(sum, zip(attack["rolls"], attack["bonus"], strict=True))
        assert attack["hit"] == (ours > theirs)


def test_the_same_seed_gives_the_same_games_and_the_house_rule_changes_them(simulate):
    plain = simulate("--games", "1", "--seed", "4")
    assert (
        plain
        == simulate("--games", "1", "--seed", "4")
        != simulate("--games", "1", "--seed", "4", "--lower-loses")
    )


def test_the_random_player_fights():
    steps = fought(new_battle(sekigahara()), random.Random(1), [random_player.choose] * 2)
    done = Counter(type(step.action).__name__ for step in steps)
    assert min(done["Move"], done["Shoot"], done["Assault"], done["React"]) > 10 * (
        done["Finish"] + done["EndTurn"] + 1
    )


def test_the_computer_waits_its_turn_and_aims_at_a_commander_s_last_samurai():
    game = battle(east(), west(24), west(16, 24, bases="SAA AQQB", commander=True)).acting(0, 2)
    assert [computer.choose(View(side, game.board), random.Random()) for side in (1, None)] == [None, None]
    action = computer.choose(View(0, game.board), random.Random())
    assert (type(action), action.target, action.aimed) == (Shoot, 2, True)


def test_the_summary_gives_the_balance_by_kobayakawa_s_side():
    games = [("east", "east"), ("east", "east"), ("east", "west"), ("east", None), ("west", "west")]
    lines = [
        {"kobayakawa": k, "winner": w, "turns": 5, "decisions": [1, 1], "ending": "half"} for k, w in games
    ]
    assert [" ".join(line.split()) for line in summary(lines)][-4:] == [
        "Joins the East 4 50.0% 25.0% 25.0%",
        "Joins the West 1 0.0% 100.0% 0.0%",
        "Never joins 0 - - -",
        "All games 5 40.0% 40.0% 20.0%",
    ]

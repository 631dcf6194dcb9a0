"""`sengoku simulate battle`, and whole random battles."""

import json
from collections import Counter

import pytest

from sengoku.cli import main
from tests.battles.soak import play_and_check


@pytest.fixture
def simulate(capsys):
    def simulate(*arguments):
        assert main(["simulate", "battle", *arguments]) == 0
        out = capsys.readouterr().out
        return [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out

    return simulate


@pytest.mark.parametrize(("doubles", "on_a_double"), [("draw", None), ("both-die", "both"), ("again", None)])
def test_every_roll_follows_the_rules(simulate, doubles, on_a_double):
    lines = simulate("--games", "12", "--seed", "7", "--doubles", doubles, "--json")
    makus, duels = ([roll for line in lines for roll in line[key]] for key in ("maku", "duels"))
    assert {roll["dice"] for roll in makus} == {0, 2, 4, 6}
    for roll in makus:
        margin = roll["rating"] - roll["roll"]
        assert roll["dice"] == (0 if margin < 0 else {0: 2, 1: 2, 2: 4}.get(margin, 6))
    assert {a == b for a, b in (duel["rolls"] for duel in duels)} == {True, False}
    for duel in duels:
        a, b = duel["rolls"]
        assert duel["killed"] == (on_a_double if a == b else None if (a + b) % 2 else int(b < a))
    for line in lines:
        assert sum(line["heads"]) == sum(
            {None: 0, "both": 2}.get(duel["killed"], 1) for duel in line["duels"]
        )


def test_a_seed_gives_the_same_battles_and_the_summary_counts_them(simulate):
    lines = simulate("--games", "3", "--json")
    assert (
        simulate("--games", "2", "--json") == lines[:2] != simulate("--games", "2", "--seed", "2", "--json")
    )
    summary = " ".join(simulate("--games", "3").split())
    assert "Battles played: 3." in summary
    assert f"Duel rolls {sum(len(line['duels']) for line in lines)} " in summary


def test_whole_battles_keep_their_invariants():
    came_up = sum(map(play_and_check, (*range(0, 12, 2), *range(1, 80, 2))), Counter())
    rare = {
        "defects",
        "holds-back",
        "subversion",
        "delayed",
        "enters",
        "scout",
        "taken-back",
        "reaction",
    }
    assert rare <= set(came_up)

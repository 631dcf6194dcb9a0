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
    lines = simulate("--games", "10", "--seed", "7", "--doubles", doubles, "--json")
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


def outcome_of(test):
    score = sum(test["rolls"]) + test["modifier"]
    if test["troops"] == "cannon":
        return "holds" if score >= 7 and test["cause"] == "shoot" else "breaks"
    if score <= 5:
        return "breaks" if score <= 4 else "retires-disordered"
    return "retires" if test["cause"] == "melee" and (score == 6 or test["troops"] == "horse") else "holds"


def test_attacks_and_break_tests_follow_the_rules(simulate):
    lines = simulate("--games", "8", "--json")
    attacks, tests = ([each for line in lines for each in line[key]] for key in ("attacks", "break_tests"))
    assert {each["kind"] for each in attacks} == {each["cause"] for each in tests} == {"shoot", "melee"}
    for each in attacks:
        assert list(each) == ["kind", "need", "rolls", "save_need", "saves", "casualties", "disorders"]
        assert 2 <= each["need"] <= 6 and 2 <= each["save_need"] <= 6
        assert len(each["saves"]) == sum(face >= each["need"] for face in each["rolls"])
        assert each["casualties"] == sum(face < each["save_need"] for face in each["saves"])
        assert each["disorders"] is (each["kind"] == "shoot" and 6 in each["rolls"])
    assert len({each["outcome"] for each in tests}) == 4
    for each in tests:
        assert list(each) == ["cause", "troops", "rolls", "modifier", "outcome"]
        assert len(each["rolls"]) == 2 and each["modifier"] <= 0
        assert each["outcome"] == outcome_of(each)


def test_a_seed_gives_the_same_battles_and_the_summary_counts_them(simulate):
    lines = simulate("--games", "3", "--json")
    assert (
        simulate("--games", "2", "--json") == lines[:2] != simulate("--games", "2", "--seed", "2", "--json")
    )
    summary = " ".join(simulate("--games", "3").split())
    assert "Battles played: 3." in summary
    assert f"Duel rolls {sum(len(line['duels']) for line in lines)} " in summary
    kinds = Counter(attack["kind"] for line in lines for attack in line["attacks"])
    assert f"Attacks {kinds['shoot']} {kinds['melee']} " in summary


def test_whole_battles_keep_their_invariants():
    came_up = sum(map(play_and_check, range(12)), Counter())
    rare = {
        "defects",
        "holds-back",
        "subversion",
        "delayed",
        "enters",
        "scout",
        "taken-back",
        "reaction",
        "volley",
        "strike",
        "break-test",
        "valiant",
        "clash",
    }
    # Most of these follow only from a pregame, which odd seeds have.
    for seed in range(13, 400, 2):
        if rare <= set(came_up):
            break
        came_up += play_and_check(seed)
    assert rare <= set(came_up)

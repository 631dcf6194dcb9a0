import json
import os
import subprocess
import sys

import pytest

from campaigns.rules.map import SIZES, japan
from sengoku.cli import main

ISLAND = {
    "name": "Island",
    "imperial_capital": "Middle",
    "clans": {
        "East": {"capital": "Dawn", "cities": ["Dawn"]},
        "West": {"capital": "Dusk", "cities": ["Dusk"]},
    },
    "cities": {"Dawn": [35, 136], "Middle": [35, 135], "Dusk": [35, 134]},
    "roads": [["Dawn", "Middle"], ["Middle", "Dusk"]],
}


@pytest.fixture
def simulate(capsys):
    def lines(*flags):
        assert main(["simulate", "campaign", "--json", *flags]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return lines


def test_the_same_seed_gives_the_same_games_however_many(simulate):
    games = simulate("--games", "3", "--seed", "7")
    assert simulate("--games", "2", "--seed", "7") == games[:2]
    assert games[0] != games[1]


def test_each_line_has_every_turn_and_a_rightful_shogun(simulate):
    calendar = [(year, turn) for year in range(1, 6) for turn in (*range(1, 8), "winter")]
    for game in simulate("--games", "12"):
        turns, last = game["turns"], game["turns"][-1]
        assert [(turn["year"], turn["turn"]) for turn in turns] == calendar[: len(turns)]
        for turn in turns:
            assert list(turn["owners"]) == [city.name for city in japan().cities]
            assert not set(turn["out"]) & {*turn["armies"], *turn["owners"].values()}
            assert all(
                army["elements"] > 0 and army["city"] in turn["owners"] for army in turn["armies"].values()
            )
        held = {clan: list(last["owners"].values()).count(clan) for clan in game["clans"]}
        assert game["shogun"]
        for clan in game["shogun"]:
            by_kyoto = last["turn"] == "winter" and last["owners"]["Kyoto"] == clan and held[clan] >= 10
            by_time = len(turns) == 40 and held[clan] == max(held.values())
            assert clan not in last["out"] and (len(last["out"]) == 5 or by_kyoto or by_time)


def test_years_and_house_rules_are_used(simulate):
    plain = simulate("--games", "3", "--years", "1")
    assert max(len(game["turns"]) for game in plain) == 8
    assert simulate("--games", "3", "--years", "1", "--house-rule", "cheap-sieges") != plain


@pytest.mark.parametrize("clans", SIZES)
def test_in_the_club_war_every_clan_always_has_an_army_and_no_vassal_is_shogun(simulate, clans):
    for game in simulate("--games", "2", "--years", "3", "--preset", "club-war", "--clans", str(clans)):
        assert len(game["clans"]) == clans
        for turn in game["turns"]:
            assert (turn["out"], list(turn["armies"])) == ([], game["clans"])
            assert set(turn["vassals"].values()) <= set(game["clans"]) - set(turn["vassals"])
        assert not set(game["shogun"]) & set(game["turns"][-1]["vassals"])


def test_as_written_a_seed_gives_the_games_that_it_always_has(simulate):
    games = simulate("--games", "3", "--seed", "7")
    assert [(game["shogun"], len(game["turns"])) for game in games] == [
        (["Oda"], 40),
        (["Takeda"], 32),
        (["Uesugi"], 40),
    ]
    assert not any(turn["vassals"] for game in games for turn in game["turns"])


def test_a_clubs_own_map(simulate, tmp_path):
    (tmp_path / "map.json").write_text(json.dumps(ISLAND))
    for game in simulate("--games", "5", "--map", str(tmp_path / "map.json")):
        assert set(game["shogun"]) <= {"East", "West"}
        assert set(game["turns"][0]["owners"]) == set(ISLAND["cities"])


@pytest.mark.parametrize(("roads", "reason"), [([["Dawn", "Noon"]], "Noon"), (None, "cannot be read")])
def test_a_bad_map_gets_a_reason(roads, reason, tmp_path, capsys):
    if roads:
        (tmp_path / "map.json").write_text(json.dumps(ISLAND | {"roads": roads}))
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "campaign", "--map", str(tmp_path / "map.json")])
    assert reason in capsys.readouterr().err


def test_a_bad_number_of_years_gets_a_reason(capsys):
    assert main(["simulate", "campaign", "--years", "0"]) == 2
    assert "number of years" in capsys.readouterr().err


def test_the_summary_counts_the_same_games(simulate, capsys):
    wins = sum("Oda" in game["shogun"] for game in simulate("--games", "4"))
    assert main(["simulate", "campaign", "--games", "4"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("Campaigns played: 4.")
    assert ["Oda", str(wins)] in [line.split()[:2] for line in text.splitlines()]


def test_a_new_process_gives_the_same_games_with_no_django(simulate):
    program = (
        "import sys; from sengoku.cli import main; main(sys.argv[1:]);"
        "assert not {'django', 'psycopg'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", program, "simulate", "campaign", "--json", "--games", "3"]
    environment = os.environ | {"PYTHONHASHSEED": "12"}
    output = subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stdout
    assert list(map(json.loads, output.splitlines())) == simulate("--games", "3")

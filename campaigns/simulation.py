"""Whole campaigns between computer players, for `sengoku simulate campaign`."""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from armies.formats.decoding import LARGEST_FILE
from campaigns.map_file import BadMap, read_map
from campaigns.rules.clock import Tick, next_due
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.gathering import new_campaign
from campaigns.rules.map import SIZES, Map, japan, japan_for
from campaigns.rules.position import Clan
from campaigns.rules.settings import HOUSE_RULES, PRESETS, Settings
from campaigns.rules.state import CLOCK, Board, Record, State
from campaigns.rules.suggestions import suggested_cities
from campaigns.rules.times import Times, year_and_turn
from core.engine.dice import RandomDice

Line = dict[str, Any]
START = datetime(2000, 1, 1, tzinfo=UTC)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", choices=PRESETS, default="as-written", help="default: %(default)s")
    maps = parser.add_mutually_exclusive_group()
    maps.add_argument("--clans", type=int, choices=SIZES, help="our map for so many; default: as written")
    maps.add_argument("--map", type=_map, metavar="FILE", help="a map of your own")
    parser.add_argument("--years", type=int, default=Settings.years, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--house-rule", action="append", default=[], choices=HOUSE_RULES, help="may be repeated"
    )


def among_computers(map: Map, settings: Settings) -> State:
    """A campaign at its muster, with no player, so that only the clock moves it."""
    state = new_campaign("Simulation", map, settings, Times(), organiser=0)
    position = replace(state.board.position, clans=(Clan("computer"),) * len(map.houses))
    return replace(state, board=replace(state.board, position=position, step="muster", due=START))


def play(arguments: argparse.Namespace, rng: random.Random) -> Line:
    map = japan_for(arguments.clans) if arguments.clans else arguments.map or japan()
    rules = (*PRESETS[arguments.preset], *arguments.house_rule)
    # The cities to win that set-up suggests for one of our maps.
    settings = Settings(rules, arguments.years, suggested_cities(map) if arguments.clans else None)
    state, dice = among_computers(map, settings), RandomDice(rng)
    records: dict[int, Record] = {}
    while due := next_due(state.board):
        state, _ = CAMPAIGN.apply(state, CLOCK, Tick(), dice, due)
        records |= {record.serial: record for record in state.board.records}
    board = state.board
    return {
        "clans": [house.name for house in board.map.houses],
        "shogun": [board.clan_name(side) for side in board.shogun],
        "turns": [_turn(board, record) for record in records.values() if record.serial],
    }


def summary(lines: Iterable[Line]) -> Iterator[str]:
    games = turns = early = 0
    clans: list[str] = []
    shogun, out, out_early, served, freed = (Counter[str]() for _ in range(5))
    for line in lines:
        first_year = [turn for turn in line["turns"] if turn["year"] == 1][-1]
        games, turns, clans = games + 1, turns + len(line["turns"]), line["clans"]
        early += bool(first_year["out"])
        shogun.update(line["shogun"])
        out.update(line["turns"][-1]["out"])
        out_early.update(first_year["out"])
        vassals = {clan for turn in line["turns"] for clan in turn["vassals"]}
        served.update(vassals)
        freed.update(vassals - {*line["turns"][-1]["vassals"], *line["turns"][-1]["out"]})
    length = "1 turn" if (mean := round(turns / games)) == 1 else f"{mean} turns"
    yield f"Campaigns played: {games}. The average one lasted {length}, counting winters."
    yield f"A clan went out in the first year in {early} of them ({early / games:.0%})."
    width = max(14, *(len(clan) + 1 for clan in clans))
    columns = [("Shogun", 10, shogun), ("Out", 10, out), ("In year 1", 12, out_early)]
    if served:
        columns += [("Vassal", 10, served), ("Free again", 12, freed)]
    yield f"\n{'Clan':{width}}" + "".join(f"{title:>{room}}" for title, room, _ in columns)
    for clan in clans:
        yield f"{clan:{width}}" + "".join(f"{counts[clan]:>{room}}" for _, room, counts in columns)


def _turn(board: Board, record: Record) -> Line:
    position, (year, turn) = record.position, year_and_turn(record.serial)
    return {
        "year": year,
        "turn": turn,
        "owners": {
            city: None if side is None else board.clan_name(side) for city, side in position.owners.items()
        },
        "armies": {
            board.clan_name(side): {"city": army.city, "elements": len(army.elements)}
            for side, army in position.armies.items()
        },
        "out": [board.clan_name(side) for side, clan in enumerate(position.clans) if clan.out],
        "vassals": {
            board.clan_name(side): board.clan_name(clan.lord)
            for side, clan in enumerate(position.clans)
            if clan.lord is not None
        },
    }


def _map(path: str) -> Map:
    try:
        with Path(path).open("rb") as file:
            return read_map(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path} cannot be read: {error.strerror}") from error
    except BadMap as error:
        raise argparse.ArgumentTypeError(" ".join(map(str, error.faults))) from error

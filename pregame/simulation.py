"""Whole pregames between random players or the computer opponent, for `sengoku simulate pregame`."""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from armies.rules.catalogue import standard_catalogue
from core.engine.dice import RandomDice
from pregame.rules import computer, random_player
from pregame.rules.figures import AREAS, PIECES
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.scenarios import scenarios
from pregame.rules.shapes import Table
from pregame.rules.staging import staged
from pregame.rules.state import SIDES, Board, view
from pregame.rules.terms import HOUSE_RULES, Terms

Line = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--table", nargs=2, type=int, default=(72, 48), metavar=("LENGTH", "DEPTH"), help="in inches"
    )
    parser.add_argument(
        "--house-rule", action="append", default=[], choices=HOUSE_RULES, help="may be repeated"
    )
    parser.add_argument("--scenario", default="open", choices=scenarios(), help="seat 0 takes its first side")
    parser.add_argument(
        "--computer",
        action="append",
        default=[],
        type=int,
        choices=SIDES,
        help="the computer opponent takes this seat from the random player; may be repeated",
    )


def play(arguments: argparse.Namespace, rng: random.Random) -> Line:
    terms = Terms(table=Table(*arguments.table), house_rules=tuple(arguments.house_rule))
    terms = staged(terms, scenarios()[arguments.scenario])
    state, dice = new_pregame(terms, standard_catalogue()), RandomDice(rng)
    while state.board.step != "battle":
        side = rng.choice(state.board.awaited)
        choose = computer.choose if side in arguments.computer else random_player.choose
        action = choose(view(state, side), rng)
        assert action
        state, _ = PREGAME.apply(state, side, action, dice)
    return _line(state.board)


def summary(lines: Iterable[Line]) -> Iterator[str]:
    games = koku = 0
    rolled, gained, selected, discarded, removed = (Counter[str]() for _ in range(5))
    for line in lines:
        games += 1
        for player in line["players"]:
            koku += player["chest"]
            rolled.update(list(player["tables"]))
            gained.update(area for area, face in player["tables"].items() if AREAS[area].row(face).effect)
        for piece in line["terrain"]:
            selected[piece["kind"]] += 1
            discarded[piece["kind"]] += not piece["placed"]
            removed[piece["kind"]] += bool(piece["placed"]) and not piece["final"]
    yield f"Pregames played: {games}. The average war chest held {koku / games / 2:.0f} koku."
    yield f"\n{'Table':14}{'Rolled':>10}{'Paid off':>10}"
    for id, area in AREAS.items():
        yield f"{area.label!s:14}{rolled[id]:>10}{gained[id]:>10}"
    yield f"\n{'Terrain':14}{'Selected':>10}{'Discarded':>10}{'Removed':>10}"
    for id, kind in PIECES.items():
        yield f"{kind.label!s:14}{selected[id]:>10}{discarded[id]:>10}{removed[id]:>10}"


def _line(board: Board) -> Line:
    fixed = [
        {"kind": each.kind, "final": each.final and asdict(each.final)} for each in board.pieces if each.fixed
    ]
    scenario = {"scenario": board.terms.scenario.id, "ground": fixed} if board.terms.scenario else {}
    return scenario | {
        "table": [board.terms.table.width, board.terms.table.depth],
        "players": [
            {"faction": force.army.faction, "chest": force.chest, "bids": force.bids, "tables": force.tables}
            for force in board.sides
        ],
        "terrain": [
            {
                "owner": piece.owner,
                "kind": piece.kind,
                "roll": piece.roll,
                "reply": piece.reply,
                "placed": piece.placed and asdict(piece.placed),
                "final": piece.final and asdict(piece.final),
            }
            for piece in board.pieces
            if not piece.fixed
        ],
    }

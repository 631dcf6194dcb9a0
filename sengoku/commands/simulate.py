"""Have computer players play whole games by the real rules. Needs no database."""

import argparse
import json
import random
import sys

import battles.banzai.simulation
import battles.companion.simulation
import battles.sonae.simulation
import campaigns.simulation
import pregame.simulation
from core.engine.game import Refused

# Each has `add_arguments`, `play`, which gives a game's line, and `summary`.
GAMES = {
    "pregame": pregame.simulation,
    "battle": battles.companion.simulation,
    "campaign": campaigns.simulation,
    "sonae": battles.sonae.simulation,
    "banzai": battles.banzai.simulation,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(dest="game", required=True)
    for name, simulation in GAMES.items():
        game = games.add_parser(name)
        game.add_argument("--games", type=_positive, default=100, metavar="N", help="default: 100")
        game.add_argument("--seed", default="1", metavar="S", help="the same seed gives the same games")
        game.add_argument("--json", action="store_true", help="print one line of JSON a game")
        simulation.add_arguments(game)


def run(arguments: argparse.Namespace) -> int:
    simulation = GAMES[arguments.game]
    # Each game has a source of its own, so that it is the same however many are asked for.
    lines = (
        simulation.play(arguments, random.Random(f"{arguments.seed}/{n}")) for n in range(arguments.games)
    )
    try:
        for text in map(json.dumps, lines) if arguments.json else simulation.summary(lines):
            print(text)
    except Refused as refusal:
        print(f"sengoku: {refusal}", file=sys.stderr)
        return 2
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)

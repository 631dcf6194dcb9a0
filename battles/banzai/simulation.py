"""Set-ups for random clashes, for `sengoku simulate banzai`."""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from battles.banzai.rules import setup
from battles.banzai.rules.cards import command_cards
from battles.banzai.rules.clash import NAMES, SIDES, Clash, Force, Leader, why_it_stays
from battles.banzai.rules.context import TableContext
from core.engine.dice import RandomDice

Line = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--honor-from-six", action="store_true", help="6 to 10 honor tokens, not 5 to 10")


def random_clash(rng: random.Random, honor_from_six: bool = False) -> Clash:
    """Makes a clash that belongs on the hex board."""
    while True:
        clash = Clash((_force(0, rng), _force(1, rng)), rng.choice(SIDES), honor_from_six=honor_from_six)
        if not why_it_stays(clash):
            return clash


def _force(side: int, rng: random.Random) -> Force:
    leaders = (
        Leader(f"{NAMES[side]} leader {number + 1}", rng.random() < 0.25, rng.randint(0, 3))
        for number in range(rng.randint(0, 7))
    )
    return Force(rng.randint(1, 30), tuple(leaders), rng.random() < 0.8)


def play(arguments: argparse.Namespace, rng: random.Random) -> Line:
    clash = random_clash(rng, arguments.honor_from_six)
    made = setup.roll(clash, TableContext(RandomDice(rng)))
    units = zip(made.troops.units, made.stands, made.lost, strict=True)
    return {
        "tiles_rolled": made.terrain.tiles_rolled,
        "tiles": [{"type": tile.type, **tile.at._asdict()} for tile in made.terrain.tiles],
        "honor": [hand.honor for hand in made.hands],
        "dragon": [hand.dragon for hand in made.hands],
        "command": [command_cards(clash, side) for side in SIDES],
        "counters": [force.counters for force in clash.forces],
        "units": [
            {"side": unit.side, "type": unit.type, **at._asdict(), "figures": clash.figures - lost}
            for unit, at, lost in units
        ],
        "dice": made.rolls,
    }


def summary(lines: Iterable[Line]) -> Iterator[str]:
    games = rivers = dice = 0
    tiles, hands = Counter[str](), Counter[str]()
    for line in lines:
        games, dice = games + 1, dice + line["dice"]
        rivers += any(tile["type"].startswith("river") for tile in line["tiles"])
        tiles.update(tile["type"] for tile in line["tiles"])
        hands.update({key: sum(line[key]) for key in ("command", "honor", "dragon")})
    yield f"Set-ups rolled: {games}. With a river: {rivers / games:.0%}. Rolls in each: {dice / games:.0f}."
    yield "\nTiles in the average set-up"
    for type, count in sorted(tiles.items()):
        yield f"{type.capitalize():22}{count / games:>6.1f}"
    yield "\nThe average side"
    for key, words in {"command": "Command cards", "honor": "Honor tokens", "dragon": "Dragon cards"}.items():
        yield f"{words:22}{hands[key] / games / 2:>6.1f}"

"""Whole games of Sekigahara, for `sengoku simulate sonae`."""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from battles.sonae.rules import computer, random_player
from battles.sonae.rules.actions import Action
from battles.sonae.rules.attacks import KINDS
from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.scenario import sekigahara
from battles.sonae.rules.state import SIDES, Board, View
from core.engine.context import Event
from core.engine.dice import RandomDice

Line = dict[str, Any]
Chooser = Callable[[View, random.Random], Action | None]

PLAYERS: dict[str, Chooser] = {"computer": computer.choose, "random": random_player.choose}
SIDE_NAMES = ("east", "west")
ENDINGS = {"half": "half an army lost", "commander": "a commander lost", "nightfall": "nightfall"}


@dataclass(frozen=True)
class Step:
    before: Board
    side: int
    action: Action
    after: Board
    events: list[Event]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for side in SIDE_NAMES:
        parser.add_argument(
            f"--{side}",
            choices=PLAYERS,
            default="computer",
            help=f"who plays the {side.title()} (default: computer)",
        )
    parser.add_argument(
        "--lower-loses",
        action="store_true",
        help="house rule: the lower side of an assault always loses a base",
    )


def fought(board: Board, rng: random.Random, players: Sequence[Chooser]) -> Iterator[Step]:
    """Each action of a battle, to its end."""
    dice = RandomDice(rng)
    for side in SIDES:  # Or the computer would be making the random player's picks.
        board = board.with_side(side, automatic_picks=players[side] is computer.choose)
    while (awaited := board.awaited) is not None:
        action = players[awaited](View(awaited, board), rng)
        assert action
        step = Step(board, awaited, action, *SONAE.apply(board, awaited, action, dice))
        yield step
        board = step.after


def play(arguments: argparse.Namespace, rng: random.Random) -> Line:
    players = [PLAYERS[getattr(arguments, side)] for side in SIDE_NAMES]
    attacks, decisions = [], [0, 0]
    for step in fought(new_battle(sekigahara(), lower_loses=arguments.lower_loses), rng, players):
        attacks += [_attack(event) for event in step.events if event.kind in KINDS]
        decisions[step.side] += 1
    board = step.after
    assert board.result
    return {
        "winner": _side(board.result.winner),
        "ending": board.result.ending,
        "turns": board.turn,
        "decisions": decisions,
        "kobayakawa": _side(next(each.side for each in board.sonae if each.waverer)),
        "attacks": attacks,
    }


def _side(side: int | None) -> str | None:
    return None if side is None else SIDE_NAMES[side]


def _attack(event: Event) -> Line:
    fields = event.message.params
    return {
        "kind": event.kind,
        "bonus": [fields["bonus"], fields["defence_bonus"]],
        "rolls": [die.face for die in event.dice],
        "hit": event.message.code.endswith(".hit"),
    }


def summary(lines: Iterable[Line]) -> Iterator[str]:
    turns = decisions = 0
    endings = Counter[str]()
    winners = {side: Counter[str | None]() for side in (*SIDE_NAMES, None)}
    for line in lines:
        turns, decisions = turns + line["turns"], decisions + sum(line["decisions"])
        endings[line["ending"]] += 1
        winners[line["kobayakawa"]][line["winner"]] += 1
    games = endings.total()
    yield (
        f"Battles played: {games}. The average one ended in turn {turns / games:.1f}, "
        f"after {decisions / games / 2:.0f} decisions a side."
    )
    yield "Ended by " + ", ".join(f"{words}: {endings[ending]}" for ending, words in ENDINGS.items()) + "."
    yield f"\n{'Kobayakawa':18}{'Games':>7}{'East wins':>11}{'West wins':>11}{'Drawn':>11}"
    rows = {f"Joins the {side.title()}" if side else "Never joins": won for side, won in winners.items()}
    for words, won in {**rows, "All games": sum(winners.values(), Counter())}.items():
        shares = (f"{won[side] / won.total():.1%}" if won else "-" for side in (*SIDE_NAMES, None))
        yield f"{words:18}{won.total():>7}" + "".join(f"{share:>11}" for share in shares)

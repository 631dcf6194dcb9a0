"""Whole battles between random players, for `sengoku simulate battle`."""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from armies.rules.combat.breaking import OUTCOMES
from battles.companion.rules import random_player
from battles.companion.rules.game import BATTLE, Action
from battles.companion.rules.muster import new_battle
from battles.companion.rules.state import SIDES, Doubles, State, Terms, View, view
from core.engine.context import Event
from core.engine.dice import RandomDice

Line = dict[str, Any]
Chooser = Callable[[View, random.Random], Action | None]
ATTACKS = {"volley": "shoot", "strike": "melee"}
KILLED = {"battle.duel.lost": 0, "battle.duel.won": 1, "battle.duel.both-killed": "both"}


@dataclass(frozen=True)
class Step:
    before: State
    actor: int
    action: Action
    after: State
    events: list[Event]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--doubles",
        choices=get_args(Doubles),
        default="draw",
        help="what a double does in a duel (default: draw)",
    )


def fought(state: State, rng: random.Random, choose: Chooser = random_player.choose) -> Iterator[Step]:
    """Each action of a battle, to its end."""
    dice = RandomDice(rng)
    while state.board.step != "over":
        choices = ((actor, choose(view(state, actor), rng)) for actor in rng.sample(SIDES, 2))
        actor, action = next(choice for choice in choices if choice[1] is not None)
        step = Step(state, actor, action, *BATTLE.apply(state, actor, action, dice))
        yield step
        state = step.after


def play(arguments: argparse.Namespace, rng: random.Random) -> Line:
    makus, duels, attacks, break_tests = [], [], [], []
    for step in fought(new_battle(Terms(doubles=arguments.doubles), alone=False), rng):
        makus += [_maku(step, event) for event in step.events if event.kind == "maku"]
        duels += _duels(step)
        attacks += [_attack(event) for event in step.events if event.kind in ATTACKS]
        break_tests += [_break_test(event) for event in step.events if event.kind == "break-test"]
    board = step.after.board
    assert board.result
    return {
        "factions": [side.faction for side in board.sides],
        "turns": board.turn,
        "winner": board.result.winner,
        "units_lost": board.result.units_lost,
        "heads": [len(side.heads) for side in board.sides],
        "maku": makus,
        "duels": duels,
        "attacks": attacks,
        "break_tests": break_tests,
    }


def summary(lines: Iterable[Line]) -> Iterator[str]:
    games = turns = 0
    makus, duels = Counter[tuple[int, int]](), Counter[object]()
    attacks, casualties, tests = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    for line in lines:
        games, turns = games + 1, turns + line["turns"]
        makus.update((roll["rating"], roll["dice"]) for roll in line["maku"])
        duels.update(duel["killed"] for duel in line["duels"])
        tests.update((test["cause"], test["outcome"]) for test in line["break_tests"])
        for attack in line["attacks"]:
            attacks[attack["kind"]] += 1
            casualties[attack["kind"]] += attack["casualties"]
    yield f"Battles played: {games}. The average one ended in turn {turns / games:.1f}."
    yield f"\n{'Maku rolls':14}" + "".join(f"{f'{dice} dice':>8}" for dice in (0, 2, 4, 6))
    for rating in sorted({rating for rating, _ in makus}):
        yield f"{f'Rating {rating}':14}" + "".join(f"{makus[rating, dice]:>8}" for dice in (0, 2, 4, 6))
    yield f"\n{'Duel rolls':22}{duels.total():>8}"
    fates = {None: "Nobody killed", 0: "Challenger killed", 1: "Challenged killed", "both": "Both killed"}
    for killed, words in fates.items():
        yield f"{words:22}{duels[killed]:>8}"
    rows = {"Attacks": attacks, "Casualties": casualties}
    for outcome in OUTCOMES:
        rows[f"Test: {outcome}"] = Counter({cause: tests[cause, outcome] for cause in ATTACKS.values()})
    yield f"\n{'':26}{'Shooting':>10}{'Melee':>10}"
    for words, counts in rows.items():
        yield f"{words:26}{counts['shoot']:>10}{counts['melee']:>10}"


def _attack(event: Event) -> Line:
    told = event.message.params
    return {
        "kind": ATTACKS[event.kind],
        **{key: told[key] for key in ("need", "rolls", "save_need", "saves")},
        "casualties": told["count"],
        "disorders": bool(told["disorders"]),
    }


def _break_test(event: Event) -> Line:
    told = {key: event.message.params[key] for key in ("cause", "troops", "rolls", "modifier")}
    return told | {"outcome": event.message.code.removeprefix("battle.break-test.")}


def _maku(step: Step, event: Event) -> Line:
    assert event.side is not None
    board = step.after.board
    return {
        "rating": board.general(event.side).rating,
        "roll": sum(die.face for die in event.dice),
        "dice": board.sides[event.side].maku_dice,
    }


def _duels(step: Step) -> list[Line]:
    """Each roll of a duel, with the challenger's die first."""
    return [
        {"rolls": [die.face for die in event.dice], "killed": KILLED.get(event.message.code)}
        for event in step.events
        if event.kind == "duel"
    ]

"""Bids drawn from the mixed strategies that scripts/solve-bids worked out."""

import json
import random
from functools import cache
from importlib import resources
from typing import TypedDict

from pregame.rules.figures import AREAS

BOOK = resources.files(__package__).joinpath("bids.json")
WHOLE = 10_000  # What the weights of a mix add up to.
# One house rule changes the payoffs, and so has a solution of its own.
VARIANTS: dict[str, tuple[str, ...]] = {"standard": (), "bid-goes-first": ("bid-goes-first",)}


class Strategy(TypedDict):
    sure: float  # Its average gain against the best reply on the grid.
    mix: list[list[int]]  # A weight, then a bid for each area.


def strategy(chest: int, enemy_chest: int, house_rules: tuple[str, ...] = ()) -> Strategy:
    variant = "bid-goes-first" if "bid-goes-first" in house_rules else "standard"
    return _book()[f"{variant} {chest} {enemy_chest}"]


def bids(chest: int, enemy_chest: int, house_rules: tuple[str, ...], rng: random.Random) -> dict[str, int]:
    mix = strategy(chest, enemy_chest, house_rules)["mix"]
    _, *koku = rng.choices(mix, [line[0] for line in mix])[0]
    drawn = dict(zip(AREAS, koku, strict=True))
    return drawn if "steps-of-25" in house_rules else off_the_grid(drawn, enemy_chest, rng)


def off_the_grid(drawn: dict[str, int], enemy_chest: int, rng: random.Random) -> dict[str, int]:
    """One koku more than the enemy's chest is enough for any area. The rest goes on the other bids.

    No area is the worse for it, whatever the enemy bids, and one koku over the grid no longer wins.
    """
    open_to_doubt = [area for area, koku in drawn.items() if 0 < koku <= enemy_chest]
    if not open_to_doubt:
        return drawn
    trimmed = {area: min(koku, enemy_chest + 1) for area, koku in drawn.items()}
    for area in rng.choices(open_to_doubt, k=sum(drawn.values()) - sum(trimmed.values())):
        trimmed[area] += 1
    return trimmed


@cache
def _book() -> dict[str, Strategy]:
    book: dict[str, Strategy] = json.loads(BOOK.read_text("utf-8"))
    return book

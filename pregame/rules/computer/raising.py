"""The army that the computer brings."""

import random
from collections.abc import Iterator
from contextlib import suppress

from armies.rules.army import Army
from armies.rules.ready import ARMS
from core.engine.game import Refused
from pregame.rules.muster import why_not
from pregame.rules.ready import ready_for
from pregame.rules.state import HOST, Board
from pregame.rules.temperament import Temperament

# How much each temperament likes each stratagem. Guides come last, since they go with a clan on the table.
LIKING: dict[str, dict[Temperament | None, int]] = {
    "flank-march": {"wind": 3},
    "ambush": {"mountain": 3},
    "woodpecker": {"mountain": 3},
    "feigned-flight": {"wind": 3},
    "guides": {"fire": 3},
}
CUNNING = 0.5  # How often it buys one, and then another.
MOST_FOR_STRATAGEMS = 0.06  # Of its points.


def raise_army(board: Board, side: int, rng: random.Random) -> Army:
    catalogue, limits = board.catalogue, board.terms.limits
    for faction in _factions(board, side, rng):
        for stratagems in _stratagems(board, side, rng):
            with suppress(Refused):
                army = ready_for(board, side, faction, rng.choice(ARMS), stratagems)
                # A plan holds one clan back, and another must start on the table.
                if len(army.clans) > len(stratagems) and not why_not(army, catalogue, board, side):
                    return army
    part = "limit" if limits[side] == limits[HOST] else "other_limit"
    raise Refused("pregame.computer-has-no-army", part, count=limits[side])


def _factions(board: Board, side: int, rng: random.Random) -> list[str]:
    if allowed := board.terms.factions(side):
        return [id for id in allowed if id in board.catalogue.faction]
    ids = [faction.id for faction in board.catalogue.factions]
    return sorted(rng.sample(ids, len(ids)), key=lambda id: id == "other")


def _stratagems(board: Board, side: int, rng: random.Random) -> Iterator[tuple[str, ...]]:
    """What it would like, and then less and less of it."""
    left = min(board.catalogue.stratagem_points_max, board.terms.limits[side] * MOST_FOR_STRATAGEMS)
    # A club's own stratagem is only words, which it could not act on.
    prices = {each.id: each.points for each in board.catalogue.stratagems if each.id in LIKING}
    bought: list[str] = []
    while cheap := [id for id, price in prices.items() if price <= left and id not in bought]:
        if rng.random() >= CUNNING:
            break
        (id,) = rng.choices(cheap, [LIKING[id].get(board.temperament, 1) for id in cheap])
        bought.append(id)
        left -= prices[id]
    for count in range(len(bought), -1, -1):
        yield tuple(id for id in LIKING if id in bought[:count])

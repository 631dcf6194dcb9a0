"""The army that the computer brings."""

import random
from collections.abc import Iterator
from contextlib import suppress

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.ready import ARMS
from core.engine.game import Refused
from pregame.rules.muster import why_not
from pregame.rules.ready import ready_for
from pregame.rules.state import HOST, Board

# Feigned Flight and Guides call for decisions in the battle, which its opponent cannot make for it.
STRATAGEMS = ("flank-march", "ambush", "woodpecker")
CUNNING = 0.5  # How often it buys one.
MOST_FOR_A_STRATAGEM = 0.06  # Of its points.


def raise_army(board: Board, side: int, rng: random.Random) -> Army:
    catalogue, limits = board.catalogue, board.terms.limits
    for faction in _factions(board, side, rng):
        for stratagems in _stratagems(catalogue, limits[side], rng):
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


def _stratagems(catalogue: Catalogue, limit: int, rng: random.Random) -> Iterator[tuple[str, ...]]:
    most = min(catalogue.stratagem_points_max, limit * MOST_FOR_A_STRATAGEM)
    cheap = [each.id for each in catalogue.stratagems if each.id in STRATAGEMS and each.points <= most]
    if cheap and rng.random() < CUNNING:
        yield (rng.choice(cheap),)
    yield ()

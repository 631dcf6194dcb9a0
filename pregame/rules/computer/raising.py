"""The army that the computer brings."""

import random
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from importlib import resources
from itertools import chain, repeat

from armies.rules.army import Army, default_name
from armies.rules.catalogue import Catalogue
from armies.rules.filling import fill
from core.engine.game import Refused
from pregame.rules.muster import why_not
from pregame.rules.state import HOST, Board

NAMES = tomllib.loads(resources.files(__package__).joinpath("names.toml").read_text("utf-8"))
# Feigned Flight and Guides call for decisions in the battle, which its opponent cannot make for it.
STRATAGEMS = ("flank-march", "ambush", "woodpecker")
CUNNING = 0.5  # How often it buys one.
MOST_FOR_A_STRATAGEM = 0.06  # Of its points.


def raise_army(board: Board, side: int, rng: random.Random) -> Army:
    catalogue, limits = board.catalogue, board.terms.limits
    for faction in _factions(board, side, rng):
        for stratagems in _stratagems(catalogue, limits[side], rng):
            bare = Army("", faction, limits[side], stratagems=stratagems, house_rules=board.terms.list_rules)
            # A plan holds one clan back, and another must start on the table.
            armies = [p.army for p in fill(bare, catalogue).proposals if len(p.army.clans) > len(stratagems)]
            if armies := [army for army in armies if not why_not(army, catalogue, board, side)]:
                return _named(rng.choice(armies), catalogue, rng)
    part = "limit" if limits[side] == limits[HOST] else "other_limit"
    raise Refused("pregame.computer-has-no-army", part, count=limits[side])


def _factions(board: Board, side: int, rng: random.Random) -> list[str]:
    if board.terms.occasion:
        return [board.terms.occasion.factions[side]]
    ids = [faction.id for faction in board.catalogue.factions]
    return sorted(rng.sample(ids, len(ids)), key=lambda id: id == "other")


def _stratagems(catalogue: Catalogue, limit: int, rng: random.Random) -> Iterator[tuple[str, ...]]:
    most = min(catalogue.stratagem_points_max, limit * MOST_FOR_A_STRATAGEM)
    cheap = [each.id for each in catalogue.stratagems if each.id in STRATAGEMS and each.points <= most]
    if cheap and rng.random() < CUNNING:
        yield (rng.choice(cheap),)
    yield ()


def _named(army: Army, catalogue: Catalogue, rng: random.Random) -> Army:
    names = NAMES.get(army.faction, NAMES["other"])
    # When history runs out, a clan goes by its number.
    leaders = chain(rng.sample(names["leaders"], len(names["leaders"])), repeat(""))
    return replace(
        army,
        name=names["army"] if army.faction in NAMES else default_name(army.faction, catalogue),
        house="Date" if army.faction == "other" else "",
        general=replace(army.general, name=names["general"]),
        clans=tuple(replace(clan, leader=next(leaders)) for clan in army.clans),
    )

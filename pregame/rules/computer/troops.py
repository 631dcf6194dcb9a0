"""Sizing up the armies, and the choices that the tables call for."""

from itertools import product

from armies.rules.army import Clan, Unit
from armies.rules.points import unit_points
from pregame.rules.dirty_tricks import victim_of
from pregame.rules.forces import clan_units
from pregame.rules.logistics import FreeUnit, free_types
from pregame.rules.odds import FACES
from pregame.rules.state import Board, enemy

USUAL_HORSE = 0.25  # Assumed of an army whose list is on paper.


def cost(board: Board, side: int, unit: Unit) -> int:
    return unit_points(unit, board.sides[side].army, board.catalogue)


def strength(board: Board, side: int, clan: Clan) -> int:
    return sum(cost(board, side, unit) for unit in clan.units)


def horse_share(board: Board, side: int, clan: Clan | None = None) -> float:
    """The share of points that is horse, in one clan or in them all."""
    units = clan.units if clan else clan_units(board.sides[side].army)
    horse = sum(cost(board, side, unit) for unit in units if board.catalogue.unit[unit.type].type == "Horse")
    total = sum(cost(board, side, unit) for unit in units)
    return horse / total if total else USUAL_HORSE


def free_units(board: Board, side: int) -> tuple[FreeUnit, ...]:
    """Takes the dearest units on offer, for the smallest clans of foot."""
    force, types = board.sides[side], free_types(board, side)
    if not types:
        return ()
    best = max(types, key=lambda unit: unit.points)
    clans = sorted(force.army.clans, key=lambda clan: (horse_share(board, side, clan) > 0.5, len(clan.units)))
    return tuple(FreeUnit(best.id, clans[n % len(clans)].id) for n in range(force.result("logistics").count))


def cheapest_unit(board: Board, side: int) -> int:
    return min(clan_units(board.sides[side].army), key=lambda unit: cost(board, side, unit)).id


def clan_to_delay(board: Board, side: int) -> int:
    """Picks the computer's own weakest clan, or the enemy's strongest."""
    victim = victim_of(board, "delay")
    assert victim is not None
    pick = min if victim == side else max
    return pick(board.sides[victim].army.clans, key=lambda clan: strength(board, victim, clan)).id


def ninja_victims(board: Board, side: int) -> tuple[int, ...]:
    """The leaders whose fall in rating leaves the most points of troops standing idle."""
    victim = enemy(side)

    def harm(clan: Clan) -> tuple[bool, int]:
        rolls_lost = sum(one + other == clan.rating for one, other in product(FACES, FACES))
        return clan.id != board.sides[victim].delayed_clan, rolls_lost * (strength(board, victim, clan) or 1)

    clans = sorted(board.sides[victim].army.clans, key=harm, reverse=True)
    return tuple(clan.id for clan in clans[: board.sides[side].result("ninja").count])

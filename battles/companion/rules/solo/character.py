"""The figures by which the three temperaments differ (R151)."""

from dataclasses import dataclass

from battles.companion.rules.state import Board
from pregame.rules.temperament import Aim, Temperament


@dataclass(frozen=True)
class Character:
    aim: Aim  # For a clan that was given none in deployment.
    nerve: float  # The least share of decided melees that a charge must win.
    reach: int  # The moves that it counts on, in ordering a charge.
    endurance: float  # The share of a clan's strength that it loses before it falls back.
    patience: int  # The turn in which reserves march, and ambushers rise unprovoked.
    rallies_at: int  # How near to being shaken a unit is, in casualties, when it is rallied.


CHARACTERS: dict[Temperament, Character] = {
    "fire": Character("attack", nerve=0.3, reach=2, endurance=1, patience=3, rallies_at=0),
    "mountain": Character("hold", nerve=0.8, reach=1, endurance=0.6, patience=5, rallies_at=2),
    "wind": Character("flank", nerve=0.7, reach=2, endurance=0.4, patience=4, rallies_at=1),
}


def temperament_of(board: Board) -> Temperament:
    """A battle that was stored before the computer had one faces an attacker."""
    return board.terms.plan.temperament if board.terms.plan else "fire"


def character_of(board: Board) -> Character:
    return CHARACTERS[temperament_of(board)]

"""The actions of a fight. Each roll has a twin for the players' own dice, which rolls nothing."""

from dataclasses import dataclass
from typing import Literal

from battles.companion.rules.combat_state import NO_CHANGE, Cause, Change, Cover, Fighter, Outcome, Support


@dataclass(frozen=True)
class Volley:
    shooter: int
    target: int
    range: Literal["close", "medium", "long"] = "medium"
    cover: Cover = "none"
    unclear: bool = False
    enfilade: bool = False
    closing: bool = False
    change: Change = NO_CHANGE
    spare: bool = False  # Keeps the weapons table's re-rolls for later.
    # How often the player knows it to have shot in this turn, so that a stale page shoots nothing.
    again: int = 0


@dataclass(frozen=True)
class EnterVolley:
    volley: Volley
    casualties: int
    six: bool = False
    ones: bool = False  # Enough 1s to put a cannon out of action.
    re_rolls: int = 0  # Spent, of the weapons table's.


@dataclass(frozen=True)
class Melee:
    fighters: tuple[Fighter, ...]  # Of both sides.
    supports: tuple[Support, ...] = ()
    spare: bool = False
    again: int = 0


@dataclass(frozen=True)
class EnterMelee:
    melee: Melee
    casualties: tuple[int, ...]  # Caused by each fighter, in their order.
    # By side: what its Swordsmen's dice came to, and the weapons table's re-rolls that it spent.
    swordsmen: tuple[int, int] = (0, 0)
    re_rolls: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class RollBreakTest:
    unit: int
    modifier: int | None = None  # In place of ours.
    dice: int | None = None


@dataclass(frozen=True)
class EnterBreakTest:
    unit: int
    outcome: Outcome
    valiant: bool = False  # It used its re-roll.


@dataclass(frozen=True)
class CallBreakTest:
    """For a cause that only the table shows, such as an ambush."""

    unit: int
    cause: Cause = "melee"


@dataclass(frozen=True)
class Disengage:
    """Takes a unit out of a melee that has ended on the table."""

    unit: int


@dataclass(frozen=True)
class SaveReRolls:
    """Keeps a side's re-rolls from being spent unasked, in rolls that the opponent makes too."""

    side: int
    on: bool

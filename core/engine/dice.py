"""Dice, and where they come from. Rules are handed a source and never choose one."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from core.text.messages import Message

Purpose = Message | str  # TRANSITIONAL


@dataclass(frozen=True)
class Die:
    face: int
    sides: int = 6


class Dice(Protocol):
    def roll(self, seat: int, purpose: Purpose, sides: int = 6) -> Die:
        """One die, rolled by a seat. `purpose` finishes the sentence "Roll for ..."."""


class RandomDice:
    """The server's dice, from the operating system's cryptographic source; or a simulation's, seeded."""

    def __init__(self, source: random.Random | None = None) -> None:
        self.source = source or random.SystemRandom()

    def roll(self, seat: int, purpose: Purpose, sides: int = 6) -> Die:
        return Die(self.source.randint(1, sides), sides)


class RollNeeded(Exception):
    """The action is legal so far, and waits for this roll."""

    def __init__(self, seat: int, purpose: Purpose, sides: int, count: int = 1) -> None:
        super().__init__(f"Seat {seat} must roll {'a ' if count == 1 else count}D{sides} for {purpose}.")
        self.seat, self.purpose, self.sides, self.count = seat, purpose, sides, count


class GivenDice:
    """Faces that are already known: a test's script, or real dice typed in.

    When they run out the action stops with RollNeeded. Rules are pure, so applying the same action
    again with one more face carries on from where it stopped.
    """

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = list(faces)

    def roll(self, seat: int, purpose: Purpose, sides: int = 6) -> Die:
        if not self.left:
            raise RollNeeded(seat, purpose, sides)
        face = self.left.pop(0)
        if not 1 <= face <= sides:
            raise ValueError(f"A D{sides} cannot show {face}.")
        return Die(face, sides)

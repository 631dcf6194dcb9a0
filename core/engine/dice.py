"""Dice, and where they come from. Rules are handed a source and never choose one."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from core.text.messages import SENTENCES, Message


@dataclass(frozen=True)
class Die:
    face: int
    sides: int = 6


class Dice(Protocol):
    def roll(self, roller: int, purpose: Message, sides: int = 6) -> Die:
        """One die, rolled by a side. `purpose` finishes the sentence "Roll for ..."."""


def as_theirs(purpose: Message) -> Message:
    """A purpose is worded for whoever rolls. One that says "your" has a twin, which everyone else reads."""
    twin = f"{purpose.code}.theirs"
    params = {name: as_theirs(v) if isinstance(v, Message) else v for name, v in purpose.params.items()}
    return Message(twin if twin in SENTENCES else purpose.code, **params)


class RandomDice:
    """The server's dice, from the operating system's cryptographic source; or a simulation's, seeded."""

    def __init__(self, source: random.Random | None = None) -> None:
        self.source = source or random.SystemRandom()

    def roll(self, roller: int, purpose: Message, sides: int = 6) -> Die:
        return Die(self.source.randint(1, sides), sides)


class RollNeeded(Exception):
    """The action is legal so far, and waits for this roll."""

    def __init__(self, roller: int, purpose: Message, sides: int, count: int = 1) -> None:
        super().__init__(roller, purpose, sides, count)
        self.roller, self.purpose, self.sides, self.count = roller, purpose, sides, count


class GivenDice:
    """Faces that are already known: a test's script, or real dice typed in.

    When they run out the action stops with RollNeeded. Rules are pure, so applying the same action
    again with one more face carries on from where it stopped.
    """

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = list(faces)

    def roll(self, roller: int, purpose: Message, sides: int = 6) -> Die:
        if not self.left:
            raise RollNeeded(roller, purpose, sides)
        face = self.left.pop(0)
        if not 1 <= face <= sides:
            raise ValueError(f"A D{sides} cannot show {face}.")
        return Die(face, sides)

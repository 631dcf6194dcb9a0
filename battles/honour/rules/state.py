"""What honour and heroes add to a battle's state."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HonourTerms:
    """Fixed when the battle begins."""

    referee: bool = False


@dataclass(frozen=True)
class Honour:
    points: tuple[int, int] = (0, 0)

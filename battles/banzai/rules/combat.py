"""The dice of an attack, under the optional combat rules."""

from dataclasses import dataclass

EXTRA_DICE = {"front": 0, "flank": 1, "rear": 2}
WEAKENED_AT = 2


@dataclass(frozen=True)
class Count:
    own: int
    # Rolled apart, since their honor faces are ignored.
    apart: int
    weakened: bool


def count_dice(usual: int, against: str, figures_down: int) -> Count:
    """R91a: a weakened unit gives up one of its own dice."""
    weakened = figures_down >= WEAKENED_AT
    return Count(max(0, usual - weakened), EXTRA_DICE[against], weakened)

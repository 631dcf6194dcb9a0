"""The counters that each side loses after the hex battle (R91)."""

from dataclasses import dataclass

from battles.banzai.rules.clash import NAMES
from battles.banzai.rules.rolling import Roller, counted


@dataclass(frozen=True)
class Aftermath:
    victor: int
    counters: tuple[int, int]


def roll(action: Aftermath, roller: Roller) -> tuple[int, int]:
    """What the victor and the loser send to the regroup box."""
    victor, loser = action.victor, 1 - action.victor
    rolled = sum(roller.roll() == 6 for _ in range(action.counters[victor]))
    roller.note(f"{NAMES[victor]}, the victor, loses on a 6: {rolled} of {action.counters[victor]}.")
    losers = sum(roller.roll() >= 5 for _ in range(action.counters[loser]))
    roller.note(f"{NAMES[loser]} loses on a 5 or 6: {losers} of {action.counters[loser]}.")
    victors = max(0, min(rolled, losers - 1))
    if victors < rolled:
        roller.note(f"The victor must lose fewer than the loser, so his {rolled} becomes {victors}.")
    roller.note(
        f"To the regroup box: {counted(victors, 'counter')} of {NAMES[victor]}'s "
        f"and {losers} of {NAMES[loser]}'s."
    )
    return victors, losers

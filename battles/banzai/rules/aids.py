"""Aids for the hex battle: solo rolls, the dice of an attack, and the counters lost afterwards."""

from dataclasses import dataclass

from battles.banzai.rules.clash import NAMES
from battles.banzai.rules.context import TableContext

EXTRA_DICE = {"front": 0, "flank": 1, "rear": 2}
WEAKENED_AT = 2
# For each question, the sides of its die, the answer on 1 to 4, and the answer on a higher face.
QUESTIONS = {
    "draw": (12, "banzai.solo.betrayal", "banzai.solo.other-events"),
    "event": (6, "banzai.solo.event-usable", "banzai.solo.event-unusable"),
    "dragon": (6, "banzai.solo.dragon-playable", "banzai.solo.dragon-unplayable"),
}


@dataclass(frozen=True)
class Solo:
    question: str


def answer(action: Solo, context: TableContext) -> None:
    """Rolls in place of an opponent."""
    sides, low, high = QUESTIONS[action.question]
    context.log(low if context.face(sides) <= 4 else high)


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


@dataclass(frozen=True)
class Aftermath:
    victor: int
    counters: tuple[int, int]


def roll_aftermath(action: Aftermath, context: TableContext) -> tuple[int, int]:
    """Returns how many counters the victor and the loser send to the regroup box (R91)."""
    victor, loser = NAMES[action.victor], NAMES[1 - action.victor]
    victor_has, loser_has = action.counters[action.victor], action.counters[1 - action.victor]
    rolled = sum(context.face() == 6 for _ in range(victor_has))
    context.log("banzai.aftermath.victor", army=victor, lost=rolled, counters=victor_has)
    losers = sum(context.face() >= 5 for _ in range(loser_has))
    context.log("banzai.aftermath.loser", army=loser, lost=losers, counters=loser_has)
    victors = max(0, min(rolled, losers - 1))
    if victors < rolled:
        context.log("banzai.aftermath.capped", rolled=rolled, lost=victors)
    context.log("banzai.aftermath.regroup", victor=victor, count=victors, loser=loser, losers=losers)
    return victors, losers

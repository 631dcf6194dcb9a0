"""The counters that each side loses after the hex battle (R91)."""

from dataclasses import dataclass

from battles.banzai.rules.clash import NAMES
from battles.banzai.rules.context import TableContext


@dataclass(frozen=True)
class Aftermath:
    victor: int
    counters: tuple[int, int]


def roll(action: Aftermath, context: TableContext) -> tuple[int, int]:
    """Returns how many counters the victor and the loser send to the regroup box."""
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

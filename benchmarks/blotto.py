"""The allocation as a zero-sum game, in arrays: a row to an allocation, a column to an area, in koku."""

import itertools
from functools import cache

import numpy as np

from pregame.rules.computer.worth import winnings
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.odds import FACES

CHESTS = sorted(
    {face * koku for face in FACES for koku in (FIGURES.koku_a_pip, *FIGURES.rich_koku_a_pip.values())}
)


@cache
def allocations(chest, areas=None):
    """Every way to spend a whole chest on the grid. Spending less is never better."""
    areas = areas or len(AREAS)
    bids = [0, *range(FIGURES.least_bid, chest + 1, FIGURES.bid_step)]
    if areas == 1:
        return np.array([[chest]] if chest in bids else [], np.int16).reshape(-1, 1)
    return np.asfortranarray(
        np.concatenate([np.insert(allocations(chest - bid, areas - 1), 0, bid, axis=1) for bid in bids])
    )


def payoff_table(house_rules):
    """By each area's loss, tie or win, read as a number in base 3."""
    return np.array(
        [
            float(winnings(_areas(outcome, 1), house_rules) - winnings(_areas(outcome, -1), house_rules))
            for outcome in itertools.product((-1, 0, 1), repeat=len(AREAS))
        ]
    )


def payoffs(own, theirs, table):
    """A row for each of `own`, and a column for each of `theirs`."""
    outcome = np.zeros((len(own), len(theirs)), np.int16)
    for area in range(len(AREAS)):
        outcome *= 3
        outcome += own[:, area, None] > theirs[:, area]
        outcome += own[:, area, None] >= theirs[:, area]
    return table[outcome]


def gains(own, theirs, chances, table):
    """What each of `own` gains on average against a mix of `theirs`."""
    total = np.zeros(len(own))
    for bids, chance in zip(theirs, chances, strict=True):
        total += payoffs(own, bids[None], table * chance)[:, 0]
    return total


def _areas(outcome, wanted):
    return [area for area, result in zip(AREAS, outcome, strict=True) if result == wanted]

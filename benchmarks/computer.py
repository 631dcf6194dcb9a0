"""The figures of docs/developers/computer.md: `python -m benchmarks.computer`. Needs no database."""

import itertools
import random
import statistics
import time
from collections import defaultdict

import numpy as np

from armies.rules.catalogue import standard_catalogue
from benchmarks.blotto import CHESTS, allocations, gains, payoff_table, payoffs
from core.engine.dice import RandomDice
from pregame.rules import computer, random_player
from pregame.rules.computer.bidding import VARIANTS, WHOLE, off_the_grid, strategy
from pregame.rules.computer.worth import area_value
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.state import view
from pregame.rules.terms import Terms

DRAWS = 50  # Of the spare koku, for each allocation of a mix.
GAMES = 200
USUAL = range(FIGURES.koku_a_pip, 6 * FIGURES.koku_a_pip + 1, FIGURES.koku_a_pip)


def even_spreads(chest):
    """Equal bids on as many of the most valuable areas as the chest allows, for each such number."""
    ranked = sorted(AREAS, key=area_value, reverse=True)
    counts = range(1, min(len(AREAS), chest // FIGURES.least_bid) + 1)
    return np.array([[chest // n * (area in ranked[:n]) for area in AREAS] for n in counts])


def one_over(chest):
    """Bids one koku over the grid. Giving up one step pays for that in every area, and more wins no more."""
    grid = allocations(chest - FIGURES.bid_step)
    return np.concatenate([allocations(chest), grid + (grid > 0)])


def against(chest, enemy_chest, house_rules, table, rng):
    """The computer's average gain against each kind of opponent."""
    mix = np.array(strategy(chest, enemy_chest, house_rules)["mix"], np.int16)
    replies = one_over(enemy_chest)
    theirs = gains(replies, mix[:, 1:], mix[:, 0] / WHOLE, table)
    on_grid = theirs[: len(allocations(enemy_chest))]
    spreads = gains(even_spreads(enemy_chest), mix[:, 1:], mix[:, 0] / WHOLE, table)
    lines = [dict(zip(AREAS, line, strict=True)) for line in mix[:, 1:].tolist()]
    drawn = np.array(
        [[*off_the_grid(line, enemy_chest, rng).values()] for line in lines for _ in range(DRAWS)]
    )
    blunted = payoffs(drawn, replies[[theirs.argmax()]], table).reshape(-1, DRAWS).mean(axis=1)
    return {
        "random bids": -on_grid.mean(),
        "an even spread, as wide as the chest allows": -spreads[-1],
        "the best even spread": -spreads.max(),
        "a best response on the grid": -on_grid.max(),
        "a best response off the grid": -theirs.max(),
        "the same bids, once it spreads spare koku (sampled)": blunted @ mix[:, 0] / WHOLE,
    }


def bidding(house_rules):
    table, rng = payoff_table(house_rules), random.Random(1)
    pairs = list(itertools.product(CHESTS, CHESTS))
    found = {pair: against(*pair, house_rules, table, rng) for pair in pairs}
    groups = (list(itertools.product(USUAL, USUAL)), [(100, 600)], [(300, 300)], [(600, 600)], [(600, 300)])
    yield (
        "| Against | D6 x 100 each | "
        + " | ".join("{} v {}".format(*group[0]) for group in groups[1:])
        + " |"
    )
    for name in found[pairs[0]]:
        averages = (statistics.mean(found[pair][name] for pair in group) for group in groups)
        yield f"| {name} | " + " | ".join(f"{average:+.2f}" for average in averages) + " |"
    sure = {pair: found[pair]["a best response on the grid"] for pair in pairs}
    gaps = [-sure[one, other] - sure[other, one] for one, other in pairs]
    yield f"Distance from optimal: {statistics.mean(gaps):.3f} on average, {max(gaps):.3f} at most"
    losses = {pair: sure[pair] - found[pair]["a best response off the grid"] for pair in pairs}
    yield f"Leaving the grid gains most at {max(losses, key=losses.get)}: {max(losses.values()):.2f}"


def pace():
    took = defaultdict(list)
    for number in range(GAMES):
        rng = random.Random(number)
        state = new_pregame(Terms(), standard_catalogue())
        while state.board.step != "battle":
            seat = rng.choice(state.board.awaited)
            began = time.process_time()
            action = (random_player, computer)[seat].choose(view(state, seat), rng)
            if seat:
                took[state.board.step].append(1000 * (time.process_time() - began))
            state, _ = PREGAME.apply(state, seat, action, RandomDice(rng))
    for step, times in took.items():
        yield f"{step}: median {statistics.median(times):.1f} ms of CPU, slowest {max(times):.0f} ms"


if __name__ == "__main__":
    print(", ".join(f"{area} {float(area_value(area)):.2f}" for area in AREAS))
    for variant, house_rules in VARIANTS.items():
        print(f"\n{variant}", *bidding(house_rules), sep="\n", flush=True)
    print(f"\n{GAMES} games", *pace(), sep="\n")

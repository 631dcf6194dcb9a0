"""Times the sonae computer and the page's questions. It needs no server: `python -m benchmarks.sonae`."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import process_time

from battles.sonae.rules import computer, ground
from battles.sonae.rules.attacks import attacks
from battles.sonae.rules.deployment import new_battle, random_terrain
from battles.sonae.rules.scenario import MOST_SONAE, Army, Lord, Scenario, sekigahara
from battles.sonae.simulation import fought
from pregame.rules.figures import PIECES
from pregame.rules.shapes import Table

GAMES = 20


def largest() -> Scenario:
    lords = tuple(Lord(f"Lord {number}", commander=not number) for number in range(MOST_SONAE))
    table = Table(96, 48)
    terrain = random_terrain(table, random.Random(1), [*PIECES])
    return Scenario("Twelve sonae a side", (Army("Red", lords), Army("Blue", lords)), table, terrain)


def measure() -> Iterator[str]:
    for scenario in (sekigahara(), largest()):
        turns: dict[tuple[int, int, int], float] = defaultdict(float)
        queries: dict[str, list[float]] = defaultdict(list)
        for seed in range(GAMES):
            rng, start = random.Random(seed), process_time()
            for step in fought(new_battle(scenario), rng, [computer.choose] * 2):
                board = step.before
                turns[seed, board.turn, board.active] += process_time() - start
                if board.acting and board.decisions % 10 == 0:
                    sonae = board.actor
                    queries["targets and odds"].append(_timed(partial(attacks, board, sonae)))
                    queries["outline of a move"].append(_timed(partial(ground.reach, board, sonae)))
                    queries["snapping a tap"].append(_timed(partial(ground.snap, board, sonae, (24, 18))))
                start = process_time()
        for name, times in {"a whole turn, with its reactions": list(turns.values()), **queries}.items():
            middle, worst = median(times) * 1000, max(times) * 1000
            yield f"{scenario.title}, {name}: median {middle:.1f} ms, worst {worst:.1f} ms"


def _timed(call: Callable[[], object]) -> float:
    start = process_time()
    call()
    return process_time() - start


if __name__ == "__main__":
    for line in measure():
        print(line, flush=True)

"""Runs a large number of seeded games, for the soak scripts."""

import argparse
from collections import Counter
from functools import partial
from multiprocessing import Pool


def soak(play_and_check, games, description):
    """`play_and_check` takes a seed, and counts what came up in that game."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=2)
    arguments = parser.parse_args()
    with Pool(arguments.processes) as pool:
        seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)
        kinds = sum(pool.imap_unordered(partial(_naming_its_seed, play_and_check), seeds, 10), Counter())
    print(f"{arguments.games} battles held. What came up:")
    for kind, count in kinds.most_common():
        print(f"{kind:16}{count:>8}")


def _naming_its_seed(play_and_check, seed):
    try:
        return play_and_check(seed)
    except Exception as error:
        error.add_note(f"Seed {seed}")
        raise

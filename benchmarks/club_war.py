"""The Club war's aims, measured between computer players on each map that we ship. Needs no database."""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from campaigns import simulation
from campaigns.rules.map import SIZES


def measure(clans, games, seed, flags):
    """One map's row, from the lines that `sengoku simulate campaign --json` would print."""
    parser = argparse.ArgumentParser()
    simulation.add_arguments(parser)
    arguments = parser.parse_args(["--preset", "club-war", "--years", "3", "--clans", str(clans), *flags])
    tally, wins = Counter(), Counter()
    for number in range(games):
        line = simulation.play(arguments, random.Random(f"{seed}/{number}"))
        turns, last = line["turns"], line["turns"][-1]
        served = {clan for turn in turns for clan in turn["vassals"]}
        tally["idle"] += len({clan for turn in turns for clan in line["clans"] if clan not in turn["armies"]})
        tally["early"] += last["year"] == 1
        tally["served"] += len(served)
        tally["freed"] += len(served - set(last["vassals"]))
        wins.update({clan: (clan in line["shogun"]) / len(line["shogun"]) for clan in line["clans"]})
    shares = {clan: won * len(wins) / games for clan, won in wins.items()}
    early, freed = tally["early"] / games, tally["freed"] / max(tally["served"], 1)
    least, most = min(shares, key=shares.get), max(shares, key=shares.get)
    met = not tally["idle"] and early < 0.05 and shares[least] >= 0.5 and shares[most] <= 2 and freed >= 0.25
    cells = (
        clans,
        tally["idle"],
        f"{early:.1%}",
        f"{shares[least]:.2f} ({least}) to {shares[most]:.2f} ({most})",
        f"{freed:.0%} of {tally['served']:,}",
        "yes" if met else "no",
    )
    return cells, shares


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to the simulation.")
    parser.add_argument("--games", type=int, default=1000, help="for each map; default: 1000")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--clans", type=int, nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--jobs", type=int, default=1, help="how many maps to play at once")
    parser.add_argument("--shares", action="store_true", help="also print every clan's share")
    options, flags = parser.parse_known_args()
    print(
        "| Clans | Out, or with no army | End in year 1 | Wins, against an even share | Vassals freed | Met |"
    )
    print("|---|---|---|---|---|---|")
    missed, row = False, partial(measure, games=options.games, seed=options.seed, flags=flags)
    with ProcessPoolExecutor(options.jobs) as pool:
        for cells, shares in pool.map(row, options.clans):
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
            if options.shares:
                print(", ".join(f"{clan} {share:.2f}" for clan, share in shares.items()))
            missed |= cells[-1] == "no"
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

"""How long "Fill my points" takes to search. It needs no server: `python -m benchmarks.filling`."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from time import process_time

from armies.rules.army import Army
from armies.rules.catalogue import standard_catalogue
from armies.rules.edits import new_army
from armies.rules.filling import fill
from armies.rules.limits import HIGHEST_LIMIT

RUNS = 3


def measure() -> Iterator[str]:
    catalogue = standard_catalogue()
    collections = [None, *(dict.fromkeys(catalogue.unit, count) for count in (3, 8, 99))]
    empty = [new_army(faction, 800, catalogue) for faction in catalogue.faction]
    begun = [fill(army, catalogue).proposals[0].army for army in empty]
    for limit, armies, target in (
        (2000, [*empty, *begun], " (target: 200 ms)"),
        (20_000, empty[:3], ""),
        (HIGHEST_LIMIT, empty[:3], ""),
    ):
        times = [_time(replace(army, limit=limit), owned) for army in armies for owned in collections]
        yield (
            f"Filling to {limit:,} points{target}, processor time: median {median(times):.0f} ms, "
            f"slowest {max(times):.0f} ms, of {len(times)} cases"
        )


def _time(army: Army, owned: dict[str, int] | None) -> float:
    """The median processor time of a few runs, in milliseconds. Nothing is remembered between them."""
    times = []
    for _ in range(RUNS):
        start = process_time()
        filling = fill(army, standard_catalogue(), owned)
        times.append((process_time() - start) * 1000)
        if not filling.proposals:
            raise RuntimeError(f"No search was timed: {filling.notes}")
    return median(times)


if __name__ == "__main__":
    print(*measure(), sep="\n")

"""How long "Fill my points" takes to search. It needs no server: `python -m benchmarks.filling`."""

import random
from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from time import process_time

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.edits import new_army
from armies.rules.filling import fill
from armies.rules.holdings import Holdings
from armies.rules.limits import HIGHEST_LIMIT
from armies.rules.stock import Stock

RUNS = 3


def measure() -> Iterator[str]:
    standard, target = standard_catalogue(), " (target: 200 ms)"
    yield _line(f"to 2,000 points{target}", [standard], 2000, len(standard.factions))
    for options in 10, 50:
        wide = [_hundred_types(seed, options) for seed in range(3)]
        yield _line(f"to 2,000 points with 100 unit types and {options} options{target}", wide, 2000, 1)
    awkward = [_hundred_types(seed, 10, awkward=True) for seed in range(3)]
    yield _line(
        f"to 2,001 points with 100 unit types, of which one has an odd price{target}", awkward, 2001, 1
    )
    for limit in 20_000, HIGHEST_LIMIT:
        yield _line(f"to {limit:,} points", [standard], limit, 1)


def _line(what: str, catalogues: list[Catalogue], limit: int, factions: int) -> str:
    """Times a new list and one of 800 points, each with no collection and with several."""
    times = []
    for catalogue in catalogues:
        units = [Holdings.of_units(dict.fromkeys(catalogue.unit, count)) for count in (3, 8, 99)]
        held = *units, units[0].with_boxes(1), Holdings().with_boxes(8)
        for faction in list(catalogue.faction)[:factions]:
            new = new_army(faction, 800, catalogue)
            for army in new, fill(new, catalogue).proposals[0].army:
                for owned in None, *(each.stock(catalogue) for each in held):
                    times.append(_time(replace(army, limit=limit), catalogue, owned))
    return (
        f"Filling {what}, processor time: median {median(times):.0f} ms, "
        f"slowest {max(times):.0f} ms, of {len(times)} cases"
    )


def _hundred_types(seed: int, options: int, awkward: bool = False) -> Catalogue:
    """Each option is open to a fifth of the units. If `awkward`, only the last type makes an odd total."""
    dice, standard, step = random.Random(seed), standard_catalogue(), 2 if awkward else 1
    more = [dice.choice(standard.units[2:12]) for _ in range(100 - len(standard.units))]
    ids = [*standard.unit, *(f"club-{number}" for number in range(len(more)))]
    units = [
        entry.model_dump() | {"id": id, "points": dice.randrange(16, 70, step) + (awkward and id == ids[-1])}
        for id, entry in zip(ids, (*standard.units, *more), strict=True)
    ]
    offered = [
        {
            "id": f"o{n}",
            "name": "Option",
            "points": dice.randrange(step, 11, step),
            "units": dice.sample(ids, 20),
        }
        for n in range(options)
    ]
    return Catalogue.model_validate(standard.model_dump() | {"units": units, "options": offered})


def _time(army: Army, catalogue: Catalogue, owned: Stock | None) -> float:
    """The median processor time of a few runs, in milliseconds. Nothing is remembered between them."""
    times = []
    for _ in range(RUNS):
        start = process_time()
        filling = fill(army, catalogue, owned)
        times.append((process_time() - start) * 1000)
        # The Ikko-Ikki need peasants, and the boxes hold none.
        if not filling.proposals and catalogue.faction[army.faction].daimyo:
            raise RuntimeError(f"No search was timed: {filling.notes}")
    return median(times)


if __name__ == "__main__":
    print(*measure(), sep="\n")

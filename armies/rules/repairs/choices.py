"""Repairs for options and stratagems."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import Army
from armies.rules.points import stratagem_points
from armies.rules.repairs.bench import MOST_ALIKE, Bench, Repair, counted
from armies.rules.restrictions import Violation


def barred_option(bench: Bench, violation: Violation) -> Iterator[Repair]:
    option = bench.catalogue.option[violation.about[0]]
    yield _ticking(bench, violation, option.id, taken=False)
    barred = bench.barred[option.id]
    if len(barred) > 1:

        def drop_all() -> Army:
            army = bench.army
            for id in barred:
                army = edits.set_option(army, id, option.id, False, bench.catalogue)
            return army

        yield Repair("Drop it from every unit", drop_all)


def needy_option(bench: Bench, violation: Violation) -> Iterator[Repair]:
    option, needed = violation.about
    if bench.catalogue.option[needed].open_to(bench.unit[violation.ids[0]].type, bench.army.faction):
        yield _ticking(bench, violation, needed, taken=True)
    yield _ticking(bench, violation, option, taken=False)


def _ticking(bench: Bench, violation: Violation, id: str, taken: bool) -> Repair:
    return Repair(
        f"{'Take' if taken else 'Drop'} {bench.catalogue.option[id].name}",
        partial(edits.set_option, bench.army, violation.ids[0], id, taken, bench.catalogue),
    )


def dear_stratagems(bench: Bench, violation: Violation) -> Iterator[Repair]:
    army, catalogue = bench.army, bench.catalogue
    enough = [id for id in dict.fromkeys(army.stratagems) if catalogue.stratagem[id].points >= violation.by]
    for id in enough[:MOST_ALIKE]:
        yield Repair(f"Drop {catalogue.stratagem[id].name}", partial(edits.remove_stratagem, army, id))
    if not enough:
        kept = army
        while stratagem_points(kept, catalogue) > catalogue.stratagem_points_max:
            kept = replace(kept, stratagems=kept.stratagems[:-1])
        names = " and ".join(catalogue.stratagem[id].name for id in kept.stratagems)
        yield Repair(f"Keep only {names}" if names else "Drop every stratagem", lambda: kept)


def repeated_stratagem(bench: Bench, violation: Violation) -> Iterator[Repair]:
    id, army = violation.about[0], bench.army
    for _ in range(violation.by):
        army = edits.remove_stratagem(army, id)
    yield Repair(f"Drop {counted(violation.by, bench.catalogue.stratagem[id].name)}", lambda: army)

"""Repairs for a list with too many of a unit, too few, or one that it may not have."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import GENERAL, Army, Unit, clan_name
from armies.rules.repairs.bench import MOST_ALIKE, Bench, Repair, counted
from armies.rules.restrictions import Violation


def no_hatamoto(bench: Bench, violation: Violation) -> Iterator[Repair]:
    for entry in [each for each in bench.catalogue.units if each.troops == "hatamoto"][:MOST_ALIKE]:
        add = partial(edits.add_unit, bench.army, GENERAL, entry.id, bench.new_id, bench.catalogue)
        yield Repair(f"Add {entry.name}, +{bench.price(entry.id)}", add)


def too_many_hatamoto(bench: Bench, violation: Violation) -> Iterator[Repair]:
    guards = [bench.unit[id] for id in violation.ids]
    first_of_each = {unit.type: unit for unit in reversed(guards)}
    for kept in [unit for unit in guards if first_of_each[unit.type] is unit][:MOST_ALIKE]:
        cuts = {unit.id: unit.count - (unit is kept) for unit in guards}
        yield bench.removal(f"Keep one {bench.entry(kept).name}; remove the rest", cuts)


def not_allowed(bench: Bench, violation: Violation) -> Iterator[Repair]:
    unit = bench.unit[violation.ids[0]]
    entry = bench.entry(unit)
    if unit.id in bench.clan_of and (other := bench.stand_in(entry)):
        change = partial(edits.change_type, bench.army, unit.id, other.id, bench.catalogue)
        yield Repair(f"Change to {other.name}", change)
    yield bench.removal(f"Remove {counted(unit.count, entry.name)}", {unit.id: unit.count})


def over_cap(bench: Bench, violation: Violation) -> Iterator[Repair]:
    entry, cuts, left = bench.catalogue.unit[violation.about[0]], {}, violation.by
    for id in reversed(violation.ids):
        if cut := min(left, bench.unit[id].count):
            cuts[id], left = cut, left - cut
    extra = f"{violation.by} × {entry.name}"
    yield bench.removal(f"Remove {extra}", cuts)
    if other := bench.stand_in(entry):
        yield Repair(f"Change {extra} to {other.name}", partial(_changed, bench, cuts, other.id))


def _changed(bench: Bench, cuts: dict[int, int], type: str) -> Army:
    army = bench.army
    for id, count in cuts.items():
        unit: Unit = bench.unit[id]
        if count < unit.count:
            # Only the last line that is cut can be cut in part, so one new id is enough.
            rest, part = replace(unit, count=unit.count - count), replace(unit, id=bench.new_id, count=count)
            army, id = edits.put_units(army, id, rest, replace(part, name="")), part.id
        army = edits.change_type(army, id, type, bench.catalogue)
    return army


def under_minimum(bench: Bench, violation: Violation) -> Iterator[Repair]:
    army = bench.army
    clan = min(army.clans, key=lambda clan: sum(unit.count for unit in clan.units), default=None)
    where = clan_name(army, clan) if clan else "a new clan"
    for type in violation.about[:MOST_ALIKE]:
        entry = bench.catalogue.unit[type]
        if entry.open_to(bench.catalogue.faction[army.faction]):
            add = partial(bench.enlisting, army, type, violation.by, clan.id if clan else None)
            yield Repair(f"Add {counted(violation.by, entry.name)} to {where}", add)

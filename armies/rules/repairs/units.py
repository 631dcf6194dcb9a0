"""Repairs for a list with too many of a unit, too few, or one that it may not have."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import GENERAL, Army, Unit, clan_name
from armies.rules.catalogue import UnitType
from armies.rules.repairs.bench import MOST_ALIKE, Bench, Repair, counted
from armies.rules.restrictions import Violation


def no_hatamoto(bench: Bench, violation: Violation) -> Iterator[Repair]:
    return (_new_guard(bench, entry) for entry in bench.guards[:MOST_ALIKE])


def _new_guard(bench: Bench, entry: UnitType) -> Repair:
    add = partial(edits.add_unit, bench.army, GENERAL, entry.id, bench.new_id, bench.catalogue)
    return Repair(f"Add {entry.name}, +{bench.price(entry.id)}", add)


def too_many_hatamoto(bench: Bench, violation: Violation) -> Iterator[Repair]:
    guards = [bench.unit[id] for id in violation.ids]
    first_of_each = {unit.type: unit for unit in reversed(guards)}
    firsts = [unit for unit in guards if first_of_each[unit.type] is unit]
    for kept in ([unit for unit in firsts if bench.entry(unit) in bench.guards] or firsts)[:MOST_ALIKE]:
        cuts = {unit.id: unit.count - (unit is kept) for unit in guards}
        yield bench.removal(f"Keep one {bench.entry(kept).name}; remove the rest", cuts)


def not_allowed(bench: Bench, violation: Violation) -> Iterator[Repair]:
    unit = bench.unit[violation.ids[0]]
    entry = bench.entry(unit)
    if unit.id in bench.clan_of and (other := bench.stand_in(entry, unit.count)):
        change = partial(edits.change_type, bench.army, unit.id, other.id, bench.catalogue)
        yield Repair(f"Change to {other.name}", change)
    yield bench.removal(f"Remove {counted(unit.count, entry.name)}", {unit.id: unit.count})


def over_cap(bench: Bench, violation: Violation) -> Iterator[Repair]:
    entry, cuts, left = bench.catalogue.unit[violation.about[0]], {}, violation.by
    for id in reversed(violation.ids):
        if cut := min(left, bench.unit[id].count):
            cuts[id], left = cut, left - cut
    extra = f"{violation.by} × {entry.name}"
    guard = entry.troops == "hatamoto"
    others = (
        [each for each in bench.guards if each != entry] if guard else [bench.stand_in(entry, violation.by)]
    )
    changes = [
        Repair(f"Change {extra} to {other.name}", partial(_changed, bench, cuts, other.id))
        for other in others[:MOST_ALIKE]
        if other
    ]
    removal = bench.removal(f"Remove {extra}", cuts)
    # A daimyo cannot do without hatamoto, so a banned kind is better changed than removed.
    yield from (*changes, removal) if guard else (removal, *changes)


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
    held = [unit for unit in army.units if bench.entry(unit).troops == "hatamoto"]
    for entry in (bench.catalogue.unit[type] for type in violation.about):
        if not bench.has_room(entry.id, violation.by):
            continue
        if entry.troops != "hatamoto":
            add = partial(bench.enlisting, army, entry.id, violation.by, clan.id if clan else None)
            yield Repair(f"Add {counted(violation.by, entry.name)} to {where}", add)
        elif violation.by == 1 and not held:
            yield _new_guard(bench, entry)
        elif violation.by == 1 and held[0].type != entry.id:
            change = partial(edits.change_type, army, held[0].id, entry.id, bench.catalogue)
            yield Repair(f"Change {bench.entry(held[0]).name} to {entry.name}", change)

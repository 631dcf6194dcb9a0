"""Repairs for units and clans: too many, too few, barred, or under the wrong command (R5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import GENERAL, Army, Unit, clan_label, command_labels
from armies.rules.phrases import several
from armies.rules.repairs.context import MOST_ALIKE, Repair, RepairContext
from armies.rules.restrictions import Violation
from core.text.messages import Message


def no_hatamoto(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    return (context.addition(entry, GENERAL) for entry in context.guards[:MOST_ALIKE])


def too_many_hatamoto(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    guards = [context.unit[id] for id in violation.ids]
    first_of_each = {unit.type: unit for unit in reversed(guards)}
    firsts = [unit for unit in guards if first_of_each[unit.type] is unit]
    for kept in ([unit for unit in firsts if context.entry(unit) in context.guards] or firsts)[:MOST_ALIKE]:
        cuts = {unit.id: unit.count - (unit is kept) for unit in guards}
        yield context.removal(Message("army.repair.keep-one", unit=context.entry(kept).name), cuts)


def not_allowed(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    unit = context.unit[violation.ids[0]]
    entry = context.entry(unit)
    if unit.id in context.clan_of and (other := context.stand_in(entry, unit.count)):
        change = partial(edits.change_type, context.army, unit.id, other.id, context.catalogue)
        yield Repair(Message("army.repair.change-to", other=other.name), change)
    label = Message("army.repair.remove", units=(several(unit.count, entry.name),))
    yield context.removal(label, {unit.id: unit.count})


def over_cap(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    entry, cuts, left = context.catalogue.unit[violation.about[0]], {}, violation.by
    for id in reversed(violation.ids):
        if cut := min(left, context.unit[id].count):
            cuts[id], left = cut, left - cut
    extra = Message("army.several", count=violation.by, name=entry.name)
    guard, stand_in = entry.troops == "hatamoto", context.stand_in(entry, violation.by)
    removal = context.removal(Message("army.repair.remove", units=(extra,)), cuts)
    if not guard:
        yield removal
    others = [each for each in (context.guards if guard else [stand_in]) if each and each != entry]
    for other in others[:MOST_ALIKE]:
        label = Message("army.repair.change", units=extra, other=other.name)
        yield Repair(label, partial(_changed, context, cuts, other.id))
    # A daimyo cannot do without hatamoto, so a banned kind is better changed than removed.
    if guard:
        yield removal


def _changed(context: RepairContext, cuts: dict[int, int], type: str) -> Army:
    army = context.army
    for id, count in cuts.items():
        unit: Unit = context.unit[id]
        if count < unit.count:
            # Only the last line that is cut can be cut in part, so one new id is enough.
            part = replace(unit, id=context.new_id, count=count, name="")
            army, id = edits.put_units(army, id, replace(unit, count=unit.count - count), part), part.id
        army = edits.change_type(army, id, type, context.catalogue)
    return army


def under_minimum(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    army = context.army
    clan = min(army.clans, key=lambda clan: clan.unit_count, default=None)
    where = clan_label(army, clan) if clan else Message("army.new-clan")
    held = [unit for unit in army.units if context.entry(unit).troops == "hatamoto"]
    for entry in (context.catalogue.unit[type] for type in violation.about):
        if not context.has_room(entry.id, violation.by):
            continue
        if entry.troops != "hatamoto":
            add = partial(context.with_units, entry.id, violation.by, clan.id if clan else None)
            units = several(violation.by, entry.name)
            yield Repair(Message("army.repair.add-to", units=units, clan=where), add)
        elif violation.by == 1 and not held:
            yield context.addition(entry, GENERAL)
        elif violation.by == 1 and held[0].type != entry.id:
            change = partial(edits.change_type, army, held[0].id, entry.id, context.catalogue)
            label = Message("army.repair.change", units=context.entry(held[0]).name, other=entry.name)
            yield Repair(label, change)


def wrong_command(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    army, id = context.army, violation.ids[0]
    labels = command_labels(army)
    commands = [GENERAL] if id in context.clan_of else [clan.id for clan in army.clans[:MOST_ALIKE]]
    for command in commands:
        label = Message("army.repair.move", command=labels[command])
        yield Repair(label, partial(edits.move_unit, army, id, command))
    if not commands:
        label = Message("army.repair.move", command=Message("army.new-clan"))
        yield Repair(label, partial(_new_clan_of, context, [id]))


def no_clan(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    strays = [unit.id for unit in context.army.general.units if context.entry(unit).troops != "hatamoto"]
    if strays:
        yield Repair(Message("army.repair.make-clan"), partial(_new_clan_of, context, strays))
    elif entry := context.default_unit:
        label = Message("army.repair.add-clan-of", unit=entry.name)
        yield Repair(label, partial(context.with_units, entry.id, 1, None))
    else:
        yield Repair(Message("army.repair.add-clan"), partial(_new_clan_of, context, []))


def _new_clan_of(context: RepairContext, ids: list[int]) -> Army:
    army = edits.add_clan(context.army, context.new_id, context.catalogue)
    for id in ids:
        army = edits.move_unit(army, id, context.new_id)
    return army


def empty_clan(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    army, id = context.army, violation.ids[0]
    if entry := context.default_unit:
        yield context.addition(entry, id)
    if len(army.clans) > 1 or not entry:
        others = tuple(clan for clan in army.clans if clan.id != id)
        yield Repair(Message("army.repair.remove-clan"), partial(replace, army, clans=others))

"""Repairs for who leads whom (R5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import GENERAL, Army, command_labels
from armies.rules.repairs.context import MOST_ALIKE, Repair, RepairContext
from armies.rules.restrictions import Violation
from core.text.messages import Message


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
    elif entry := context.rank_and_file:
        label = Message("army.repair.add-clan-of", unit=entry.name)
        yield Repair(label, partial(context.enlisting, entry.id, 1, None))
    else:
        yield Repair(Message("army.repair.add-clan"), partial(_new_clan_of, context, []))


def _new_clan_of(context: RepairContext, ids: list[int]) -> Army:
    army = edits.add_clan(context.army, context.new_id, context.catalogue)
    for id in ids:
        army = edits.move_unit(army, id, context.new_id)
    return army


def empty_clan(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    army, id = context.army, violation.ids[0]
    if entry := context.rank_and_file:
        yield context.recruiting(entry, id)
    if len(army.clans) > 1 or not entry:
        others = tuple(clan for clan in army.clans if clan.id != id)
        yield Repair(Message("army.repair.remove-clan"), partial(replace, army, clans=others))

"""Repairs for options and stratagems."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import Army
from armies.rules.phrases import several
from armies.rules.points import stratagem_points
from armies.rules.repairs.context import MOST_ALIKE, Repair, RepairContext
from armies.rules.restrictions import Violation
from core.text.messages import Message


def barred_option(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    option = context.catalogue.option[violation.about[0]]
    yield _option_repair(context, violation, option.id, taken=False)
    if len(context.barred[option.id]) > 1:
        yield Repair(Message("army.repair.drop-everywhere"), partial(_dropped_everywhere, context, option.id))


def _dropped_everywhere(context: RepairContext, option: str) -> Army:
    army = context.army
    for id in context.barred[option]:
        army = edits.set_option(army, id, option, False, context.catalogue)
    return army


def needy_option(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    option, needed = violation.about
    if context.catalogue.option[needed].open_to(context.unit[violation.ids[0]].type, context.army.faction):
        yield _option_repair(context, violation, needed, taken=True)
    yield _option_repair(context, violation, option, taken=False)


def _option_repair(context: RepairContext, violation: Violation, id: str, taken: bool) -> Repair:
    name = context.catalogue.option[id].name
    label = Message("army.repair.take", option=name) if taken else Message("army.repair.drop", what=name)
    return Repair(
        label, partial(edits.set_option, context.army, violation.ids[0], id, taken, context.catalogue)
    )


def dear_stratagems(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    army, catalogue = context.army, context.catalogue
    enough = [id for id in dict.fromkeys(army.stratagems) if catalogue.stratagem[id].points >= violation.by]
    for id in enough[:MOST_ALIKE]:
        label = Message("army.repair.drop", what=catalogue.stratagem[id].name)
        yield Repair(label, partial(edits.remove_stratagem, army, id))
    if not enough:
        kept = army
        while stratagem_points(kept, catalogue) > catalogue.stratagem_points_max:
            kept = replace(kept, stratagems=kept.stratagems[:-1])
        names = tuple(catalogue.stratagem[id].name for id in kept.stratagems)
        code = "army.repair.keep-only" if names else "army.repair.drop-stratagems"
        yield Repair(Message(code, stratagems=names), lambda: kept)


def repeated_stratagem(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    id, army = violation.about[0], context.army
    for _ in range(violation.by):
        army = edits.remove_stratagem(army, id)
    extra = several(violation.by, context.catalogue.stratagem[id].name)
    yield Repair(Message("army.repair.drop", what=extra), lambda: army)

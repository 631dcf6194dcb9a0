"""Repairs for a list over its limit: the smallest cuts that are enough, or a higher limit."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from armies.rules import edits
from armies.rules.army import Unit, clan_label
from armies.rules.limits import HIGHEST_LIMIT
from armies.rules.phrases import several
from armies.rules.points import points_each
from armies.rules.profiles import is_compulsory
from armies.rules.repairs.context import MOST_ALIKE, Repair, RepairContext
from armies.rules.restrictions import Violation
from core.text.messages import Message


def over_limit(context: RepairContext, violation: Violation) -> Iterator[Repair]:
    army, over = context.army, violation.by
    enough = sorted((cut for cut in _single_cuts(context) if cut[0] >= over), key=lambda cut: cut[0])
    distinct = {(repair.label, saving): repair for saving, repair in enough}
    for (_, saving), repair in list(distinct.items())[:MOST_ALIKE]:
        yield _with_saving(repair, saving)
    if not enough:
        yield from _trimming(context, over)
    total = (army.limit or 0) + over
    if total <= HIGHEST_LIMIT:
        yield Repair(Message("army.repair.raise-limit", limit=total), partial(replace, army, limit=total))
    else:
        yield Repair(Message("army.repair.remove-limit"), partial(replace, army, limit=None))


def _with_saving(repair: Repair, points: int) -> Repair:
    return replace(repair, label=Message("army.repair.saving", repair=repair.label, points=points))


def _single_cuts(context: RepairContext) -> Iterator[tuple[int, Repair]]:
    """Yields each thing that could go without breaking another rule, and the points that it saves."""
    army, catalogue = context.army, context.catalogue
    for clan in army.clans:
        name = clan_label(army, clan)
        size = clan.unit_count
        # Lines that are alike would give the same label.
        for unit in {(unit.type, unit.options): unit for unit in clan.units}.values():
            if size > 1 and _spare(context, unit, context.held):
                label = Message("army.repair.remove-one", unit=context.entry(unit).name, clan=name)
                yield points_each(unit, army, catalogue), context.removal(label, {unit.id: 1})
        for rating, points in catalogue.leader_points.items():
            lower = partial(edits.with_clan, army, replace(clan, rating=rating))
            label = Message("army.repair.rating", clan=name, rating=rating)
            yield catalogue.leader_points[clan.rating] - points, Repair(label, lower)
    for unit in army.units:
        needed = {catalogue.option[id].horse_need for id in unit.options}
        for option in (catalogue.option[id] for id in unit.options if id not in needed):
            if not is_compulsory(option, unit.type, army):
                drop = partial(edits.set_option, army, unit.id, option.id, False, catalogue)
                units = several(unit.count, context.entry(unit).name)
                label = Message("army.repair.drop-from", option=option.name, units=units)
                yield option.points * unit.count, Repair(label, drop)
    for stratagem in (catalogue.stratagem[id] for id in army.stratagems):
        drop = partial(edits.remove_stratagem, army, stratagem.id)
        yield stratagem.points, Repair(Message("army.repair.drop", what=stratagem.name), drop)


def _spare(context: RepairContext, unit: Unit, held: Counter[str]) -> bool:
    return context.entry(unit).troops != "hatamoto" and all(
        quota.short(held) < 0 for quota in context.quotas if unit.type in quota.types
    )


def _trimming(context: RepairContext, over: int) -> Iterator[Repair]:
    """Units go from the end of the list, and with the last of a clan its leader."""
    army, catalogue = context.army, context.catalogue
    cuts: Counter[int] = Counter()
    held, saved, clans = context.held.copy(), 0, len(army.clans)
    for clan in reversed(army.clans):
        left = clan.unit_count
        for unit in reversed(clan.units):
            while saved < over and cuts[unit.id] < unit.count and _spare(context, unit, held):
                if left == clans == 1:
                    break
                cuts[unit.id] += 1
                held[unit.type] -= 1
                left -= 1
                saved += points_each(unit, army, catalogue)
                if not left:
                    saved, clans = saved + catalogue.leader_points[clan.rating], clans - 1
    if saved >= over:
        gone = context.held - held
        if len(gone) <= MOST_ALIKE:
            units = tuple(several(count, catalogue.unit[type].name) for type, count in gone.items())
            label = Message("army.repair.remove", units=units)
        else:
            label = Message("army.repair.remove-last", count=gone.total())
        yield _with_saving(context.removal(label, cuts), saved)

"""How one version of a list differs from another. Units and clans are matched by their ids."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from armies.rules.army import HOUSE_RULES, Army, Unit, command_labels
from armies.rules.catalogue import Catalogue
from armies.rules.comparison import title
from armies.rules.phrases import Label, semicolons, several
from core.text.messages import Message


@dataclass(frozen=True)
class _Version:
    army: Army
    catalogue: Catalogue

    @cached_property
    def commands(self) -> dict[int, Label]:
        return command_labels(self.army)

    @cached_property
    def units(self) -> dict[int, tuple[int, Unit]]:
        return {unit.id: (command, unit) for command, units in self.army.commands.items() for unit in units}

    def label(self, unit: Unit, count: int = 1) -> Label:
        return several(count, self.catalogue.unit[unit.type].name)


def differences(
    before: Army, after: Army, catalogue: Catalogue, catalogue_after: Catalogue | None = None
) -> list[Message]:
    old, new = _Version(before, catalogue), _Version(after, catalogue_after or catalogue)
    found = [change for part in (_heading, _clans, _units, _extras) for change in part(old, new)]
    return found or ([Message("army.change.order")] if before != after else [])


def in_short(changes: list[Message]) -> Message:
    """Names the first two changes, and counts the rest."""
    first = semicolons(changes[:2])
    return Message("army.change.more", changes=first, count=len(changes) - 2) if changes[2:] else first


def _heading(old: _Version, new: _Version) -> Iterator[Message]:
    before, after = old.army, new.army
    if old.catalogue != new.catalogue:
        yield Message("army.change.catalogue", catalogue=title(new.catalogue))
    if before.faction != after.faction:
        yield Message("army.change.faction", faction=new.catalogue.faction[after.faction].name)
    if before.limit != after.limit:
        limit = after.limit
        yield Message("army.change.no-limit") if limit is None else Message("army.change.limit", limit=limit)
    yield from _naming(Message("army.the-list"), before.name, after.name)
    yield from _naming(Message("army.the-house"), before.house, after.house)
    yield from _naming(Message("army.the-general"), before.general.name, after.general.name)


def _clans(old: _Version, new: _Version) -> Iterator[Message]:
    earlier = {clan.id: clan for clan in old.army.clans}
    for id in earlier:
        if id not in new.commands:
            yield Message("army.change.clan-removed", clan=old.commands[id])
    for number, clan in enumerate(new.army.clans, 1):
        if clan.id not in earlier:
            yield Message("army.change.clan-added", clan=new.commands[clan.id])
            continue
        yield from _naming(Message("army.the-leader", number=number), earlier[clan.id].leader, clan.leader)
        if clan.rating != earlier[clan.id].rating:
            yield Message("army.change.rating", clan=new.commands[clan.id], rating=clan.rating)


def _units(old: _Version, new: _Version) -> Iterator[Message]:
    for id, (command, unit) in old.units.items():
        if id not in new.units:
            units = old.label(unit, unit.count)
            yield Message("army.change.units-removed", units=units, command=old.commands[command])
    for id, (command, unit) in new.units.items():
        where, name = new.commands[command], new.label(unit)
        if id not in old.units:
            yield Message("army.change.units-added", units=new.label(unit, unit.count), command=where)
            continue
        was_under, was = old.units[id]
        if was.type != unit.type:
            yield Message("army.change.unit-type", unit=old.label(was), other=name)
        if was_under != command:
            yield Message("army.change.unit-moved", unit=name, command=where)
        if more := unit.count - was.count:
            code = "army.change.units-added" if more > 0 else "army.change.units-removed"
            yield Message(code, units=new.label(unit, abs(more)), command=where)
        for each in was.options:
            if each not in unit.options:
                yield Message("army.change.option-dropped", option=old.catalogue.option[each].name, unit=name)
        for each in unit.options:
            if each not in was.options:
                yield Message("army.change.option-taken", option=new.catalogue.option[each].name, unit=name)
        yield from _naming(name, was.name, unit.name)


def _extras(old: _Version, new: _Version) -> Iterator[Message]:
    before, after = old.army, new.army
    for id in (Counter(before.stratagems) - Counter(after.stratagems)).elements():
        yield Message("army.change.stratagem-dropped", stratagem=old.catalogue.stratagem[id].name)
    for id in (Counter(after.stratagems) - Counter(before.stratagems)).elements():
        yield Message("army.change.stratagem-bought", stratagem=new.catalogue.stratagem[id].name)
    for rule, (_, effect) in HOUSE_RULES.items():
        if (rule in before.house_rules) != (taken := rule in after.house_rules):
            yield Message(
                "army.change.house-rule-taken" if taken else "army.change.house-rule-dropped", rule=effect
            )
    if before.notes != after.notes:
        yield Message("army.change.notes")


def _naming(what: Label, before: str, after: str) -> Iterator[Message]:
    if before != after:
        yield Message("army.change.named" if after else "army.change.unnamed", what=what, name=after)

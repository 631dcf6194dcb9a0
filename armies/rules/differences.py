"""How one version of a list differs from another, in words. Units and clans are matched by their ids."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from armies.rules.army import GENERAL, HOUSE_RULES, Army, Unit, clan_name
from armies.rules.catalogue import Catalogue


@dataclass(frozen=True)
class _Side:
    army: Army
    catalogue: Catalogue

    @cached_property
    def commands(self) -> dict[int, str]:
        return {GENERAL: "the general"} | {clan.id: clan_name(self.army, clan) for clan in self.army.clans}

    @cached_property
    def units(self) -> dict[int, tuple[int, Unit]]:
        under = [(GENERAL, self.army.general.units), *((clan.id, clan.units) for clan in self.army.clans)]
        return {unit.id: (command, unit) for command, units in under for unit in units}

    def named(self, unit: Unit, count: int = 1) -> str:
        return f"{f'{count} × ' if count > 1 else ''}{self.catalogue.unit[unit.type].name}"


def differences(
    before: Army, after: Army, catalogue: Catalogue, catalogue_after: Catalogue | None = None
) -> list[str]:
    old, new = _Side(before, catalogue), _Side(after, catalogue_after or catalogue)
    found = [words for part in (_heading, _clans, _units, _extras) for words in part(old, new)]
    return found or (["Changed the order"] if before != after else [])


def _heading(old: _Side, new: _Side) -> Iterator[str]:
    before, after = old.army, new.army
    if old.catalogue != new.catalogue:
        yield f"Moved to the catalogue {new.catalogue.name}, version {new.catalogue.version}"
    if before.faction != after.faction:
        yield f"Changed the faction to {new.catalogue.faction[after.faction].name}"
    if before.limit != after.limit:
        yield "Removed the limit" if after.limit is None else f"Set the limit to {after.limit}"
    yield from _naming("the list", before.name, after.name)
    yield from _naming("the house", before.house, after.house)
    yield from _naming("the general", before.general.name, after.general.name)


def _clans(old: _Side, new: _Side) -> Iterator[str]:
    earlier = {clan.id: clan for clan in old.army.clans}
    yield from (f"Removed {old.commands[id]}" for id in earlier if id not in new.commands)
    for place, clan in enumerate(new.army.clans, 1):
        if clan.id not in earlier:
            yield f"Added {new.commands[clan.id]}"
            continue
        yield from _naming(f"the leader of clan {place}", earlier[clan.id].leader, clan.leader)
        if clan.rating != earlier[clan.id].rating:
            yield f"Set the rating of {new.commands[clan.id]} to {clan.rating}"


def _units(old: _Side, new: _Side) -> Iterator[str]:
    for id, (command, unit) in old.units.items():
        if id not in new.units:
            yield f"Removed {old.named(unit, unit.count)} from {old.commands[command]}"
    for id, (command, unit) in new.units.items():
        where, name = new.commands[command], new.named(unit)
        if id not in old.units:
            yield f"Added {new.named(unit, unit.count)} to {where}"
            continue
        was_under, was = old.units[id]
        if was.type != unit.type:
            yield f"Changed {old.named(was)} to {name}"
        if was_under != command:
            yield f"Moved {name} to {where}"
        if unit.count > was.count:
            yield f"Added {new.named(unit, unit.count - was.count)} to {where}"
        if unit.count < was.count:
            yield f"Removed {new.named(unit, was.count - unit.count)} from {where}"
        for option in was.options:
            if option not in unit.options:
                yield f"Dropped {old.catalogue.option[option].name} from {name}"
        for option in unit.options:
            if option not in was.options:
                yield f"Took {new.catalogue.option[option].name} for {name}"
        yield from _naming(name, was.name, unit.name)


def _extras(old: _Side, new: _Side) -> Iterator[str]:
    before, after = old.army, new.army
    for id in (Counter(before.stratagems) - Counter(after.stratagems)).elements():
        yield f"Dropped {old.catalogue.stratagem[id].name}"
    for id in (Counter(after.stratagems) - Counter(before.stratagems)).elements():
        yield f"Bought {new.catalogue.stratagem[id].name}"
    for rule, (_, effect) in HOUSE_RULES.items():
        if (rule in before.house_rules) != (rule in after.house_rules):
            yield f"{'Took up' if rule in after.house_rules else 'Dropped'} the house rule “{effect}”"
    if before.notes != after.notes:
        yield "Changed the notes"


def _naming(what: str, before: str, after: str) -> Iterator[str]:
    if before != after:
        yield f"Named {what} “{after}”" if after else f"Cleared the name of {what}"

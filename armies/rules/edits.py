"""Changes to a list. Each names its unit or clan by id, so that changes made in two tabs merge.

An edit may leave a list illegal. It is refused only if it makes no sense for the list as it now stands.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from armies.rules.army import GENERAL, Army, Clan, General, HouseRule, Unit, default_name, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.quotas import guards_for
from core.engine.game import Refused

Part = TypeVar("Part", Unit, Clan)


def new_army(faction: str, limit: int | None, catalogue: Catalogue) -> Army:
    """Starts a list with what every army of the faction needs, so that only units are left to choose."""
    army = Army(default_name(faction, catalogue), faction, limit)
    guards = tuple(Unit(1, entry.id) for entry in guards_for(army, catalogue)[:1])
    return add_clan(replace(army, general=General(units=guards)), 2, catalogue)


def add_clan(army: Army, new_id: int, catalogue: Catalogue) -> Army:
    return replace(army, clans=(*army.clans, Clan(new_id, rating=max(catalogue.leader_points))))


def remove_clan(army: Army, clan_id: int, units_seen: int) -> Army:
    if find_clan(army, clan_id).unit_count > units_seen:
        raise Refused("army.clan-has-grown")
    return replace(army, clans=tuple(other for other in army.clans if other.id != clan_id))


def add_unit(army: Army, command: int, type: str, new_id: int, catalogue: Catalogue, count: int = 1) -> Army:
    """Adds units, on the line of their like if the command has one."""
    _check_open(army, type, catalogue)
    units = _units_under(army, command)
    for unit in units:
        if unit.type == type and not unit.options and not unit.name:
            return step_count(army, unit.id, count)
    return with_units(army, command, (*units, Unit(new_id, type, count)))


def change_type(army: Army, unit_id: int, type: str, catalogue: Catalogue) -> Army:
    """The unit keeps its place and name, and those of its options that the new type may take."""
    _check_open(army, type, catalogue)
    _, unit = find_unit(army, unit_id)
    options = tuple(id for id in unit.options if catalogue.option[id].open_to(type, army.faction))
    return army if type == unit.type else put_units(army, unit_id, replace(unit, type=type, options=options))


def step_count(army: Army, unit_id: int, step: int) -> Army:
    """A line never steps below one, so that a tap too many does not lose its options."""
    _, unit = find_unit(army, unit_id)
    return put_units(army, unit_id, replace(unit, count=max(1, unit.count + step)))


def copy_unit(army: Army, unit_id: int, new_id: int) -> Army:
    _, unit = find_unit(army, unit_id)
    return put_units(army, unit_id, unit, replace(unit, id=new_id))


def remove_unit(army: Army, unit_id: int) -> Army:
    return put_units(army, unit_id)


def move_unit(army: Army, unit_id: int, command: int, before: int | None = None) -> Army:
    """Puts a unit ahead of the one named, or else last. Unlike a step, that is the same when done twice."""
    _, unit = find_unit(army, unit_id)
    army = remove_unit(army, unit_id)
    return with_units(army, command, _placed(unit, _units_under(army, command), before))


def shift_unit(army: Army, unit_id: int, step: int) -> Army:
    """Moves a unit up or down within its command."""
    command, unit = find_unit(army, unit_id)
    return with_units(army, command, _shifted(unit, _units_under(army, command), step))


def move_clan(army: Army, clan_id: int, before: int | None = None) -> Army:
    return replace(army, clans=_placed(find_clan(army, clan_id), army.clans, before))


def shift_clan(army: Army, clan_id: int, step: int) -> Army:
    return replace(army, clans=_shifted(find_clan(army, clan_id), army.clans, step))


def _placed(part: Part, among: Sequence[Part], before: int | None) -> tuple[Part, ...]:
    others: list[Part] = [other for other in among if other.id != part.id]
    ids = [*(other.id for other in others), None]
    if before not in ids:
        raise Refused("army.place-gone")
    others.insert(ids.index(before), part)
    return tuple(others)


def _shifted(part: Part, among: Sequence[Part], step: int) -> tuple[Part, ...]:
    parts, place = list(among), among.index(part)
    parts.insert(max(0, place + step), parts.pop(place))
    return tuple(parts)


def set_option(army: Army, unit_id: int, option_id: str, taken: bool, catalogue: Catalogue) -> Army:
    _, unit = find_unit(army, unit_id)
    option = catalogue.option[option_id]
    if taken and not option.open_to(unit.type, army.faction):
        raise Refused("army.option-closed", unit=catalogue.unit[unit.type].name, option=option.name)
    wanted = {*unit.options, option_id} if taken else set(unit.options) - {option_id}
    return put_units(
        army, unit_id, replace(unit, options=tuple(id for id in catalogue.option if id in wanted))
    )


def add_stratagem(army: Army, id: str) -> Army:
    return replace(army, stratagems=(*army.stratagems, id))


def remove_stratagem(army: Army, id: str) -> Army:
    stratagems = list(army.stratagems)
    if id in stratagems:
        stratagems.remove(id)
    return replace(army, stratagems=tuple(stratagems))


def set_house_rule(army: Army, rule: HouseRule, used: bool) -> Army:
    rules = {*army.house_rules, rule} if used else set(army.house_rules) - {rule}
    return replace(army, house_rules=tuple(sorted(rules)))


def set_faction(army: Army, faction: str, catalogue: Catalogue) -> Army:
    """Every choice stays, legal or not. Only a name that the player never chose follows the faction."""
    named = army.name != default_name(army.faction, catalogue)
    return replace(army, faction=faction, name=army.name if named else default_name(faction, catalogue))


def with_clan(army: Army, clan: Clan) -> Army:
    return replace(army, clans=tuple(clan if other.id == clan.id else other for other in army.clans))


def find_clan(army: Army, clan_id: int) -> Clan:
    for clan in army.clans:
        if clan.id == clan_id:
            return clan
    raise Refused("army.clan-gone")


def _check_open(army: Army, type: str, catalogue: Catalogue) -> None:
    entry = catalogue.unit[type]
    if not entry.open_to(catalogue.faction[army.faction]):
        raise Refused("army.unit-not-allowed", faction=faction_name(army, catalogue), unit=entry.name)


def find_unit(army: Army, unit_id: int) -> tuple[int, Unit]:
    for command, units in army.commands.items():
        for unit in units:
            if unit.id == unit_id:
                return command, unit
    raise Refused("army.unit-gone")


def _units_under(army: Army, command: int) -> tuple[Unit, ...]:
    return army.general.units if command == GENERAL else find_clan(army, command).units


def with_units(army: Army, command: int, units: Sequence[Unit]) -> Army:
    if command == GENERAL:
        return replace(army, general=replace(army.general, units=tuple(units)))
    return with_clan(army, replace(find_clan(army, command), units=tuple(units)))


def put_units(army: Army, unit_id: int, *instead: Unit) -> Army:
    command, unit = find_unit(army, unit_id)
    units = _units_under(army, command)
    place = units.index(unit)
    return with_units(army, command, (*units[:place], *instead, *units[place + 1 :]))

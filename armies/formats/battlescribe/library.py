"""The library, a `.cat` that every faction draws on: leaders, units, options and special rules."""

from collections.abc import Iterable, Iterator, Mapping
from xml.etree.ElementTree import Element

from armies.formats.battlescribe import descriptions
from armies.formats.battlescribe.ids import entry_id, faction_id, library_id, link_id, system_id
from armies.formats.battlescribe.markup import (
    condition,
    constraint,
    constraint_id,
    cost,
    document,
    element,
    entry,
    entry_link,
    modifier,
    shared,
)
from armies.rules.army import HOUSE_RULES, Army
from armies.rules.catalogue import Catalogue, Leader, Option, UnitType
from armies.rules.profiles import Profile, is_compulsory
from core.text.messages import Message


def write_library(catalogue: Catalogue) -> bytes:
    names = [name for unit in catalogue.units for name in unit.special]
    rules = descriptions.rules_named([*names, *(option.gains for option in catalogue.options)], catalogue)
    entries = (
        *map(_leader, catalogue.leaders),
        *(_unit(unit, catalogue, rules) for unit in catalogue.units),
        *(_option(option, catalogue, rules) for option in catalogue.options),
    )
    return document(
        "catalogue",
        shared("sharedSelectionEntries", entries),
        shared("sharedRules", rules.values()),
        id=library_id(catalogue),
        name=descriptions.word("library"),
        revision=catalogue.version,
        library=True,
        gameSystemId=system_id(catalogue),
        gameSystemRevision=catalogue.version,
    )


def _leader(leader: Leader) -> Element:
    id, name = entry_id("leader", leader.rating), Message("army.leader", rating=leader.rating)
    profile = descriptions.profile("commander", id, name, {"rating": leader.rating})
    once = constraint(id, "max", 1, "parent")
    return entry("selectionEntry", id, name, once, profile, cost(leader.points), type="model")


def _unit(unit: UnitType, catalogue: Catalogue, rules: Mapping[str, Element]) -> Element:
    id = entry_id("unit", unit.id)
    plain = Profile(
        unit.name, unit.type, unit.weapons, unit.melee, unit.shoot, unit.morale, unit.stamina, unit.special
    )
    changes = (
        modifier(type, descriptions.column_id(column), value, _taken(option.id, id))
        for option in catalogue.options
        if unit.id in option.units
        for type, column, value in _effects(option, unit)
    )
    return entry(
        "selectionEntry",
        id,
        unit.name,
        descriptions.profile("unit", id, unit.name, descriptions.cells_of(plain), *changes),
        *_rule_links(id, unit.special, rules),
        *(_offer(option, unit, catalogue) for option in catalogue.options),
        cost(unit.points),
        type="unit",
    )


def _taken(option: str, unit_entry: str) -> Element:
    return condition("atLeast", 1, entry_id("option", option), unit_entry)


def _effects(option: Option, unit: UnitType) -> Iterator[tuple[str, str, object]]:
    """Yields what an option does to a unit's profile: how, to which column and by what."""
    if option.weapon and option.replaces in unit.weapons:
        yield "set", "weapons", ", ".join(option.weapon if w == option.replaces else w for w in unit.weapons)
    elif option.weapon and option.weapon not in unit.weapons:
        yield "append", "weapons", f"+ {option.weapon}"
    if option.shoot and not unit.shoot:
        yield "set", "shoot", option.shoot
    if option.gains and option.gains not in unit.special:
        yield "append", "special", f"+ {option.gains}"
    for column, change in ("melee", option.melee), ("morale", option.morale), ("stamina", option.stamina):
        if change:
            yield "increment" if change > 0 else "decrement", column, abs(change)


def _offer(option: Option, unit: UnitType, catalogue: Catalogue) -> Element:
    """Links even an option that the unit cannot take, hidden, so that a list with it is flagged, not cut."""
    target, is_offered = entry_id("option", option.id), unit.id in option.units
    id = link_id(entry_id("unit", unit.id), target)
    terms = []
    # A unit has a compulsory option whatever else it lacks.
    if is_offered and option.horse_need and unit.type == "Horse" and not option.compulsory:
        lacking = condition("lessThan", 1, entry_id("option", option.horse_need), "parent")
        terms.append(modifier("set", "hidden", True, lacking))
    if is_offered and option.compulsory:
        # An entry's minimum does not bind a faction from which it is hidden.
        terms += [*_waivers(option, unit, constraint_id(id, "min")), constraint(id, "min", 1, "parent")]
    return entry_link(id, option.name, target, *terms, hidden=not is_offered)


def _waivers(option: Option, unit: UnitType, minimum: str) -> Iterator[Element]:
    """Lifts a compulsory option's minimum under each house rule that makes it a choice (R2)."""
    for rule in HOUSE_RULES:
        army = Army("", next(iter(option.factions or ()), ""), house_rules=(rule,))
        if not is_compulsory(option, unit.id, army):
            yield modifier("set", minimum, 0, condition("atLeast", 1, entry_id("house-rule", rule), "roster"))


def _option(option: Option, catalogue: Catalogue, rules: Mapping[str, Element]) -> Element:
    id = entry_id("option", option.id)
    elsewhere = (
        condition("notInstanceOf", 1, faction_id(catalogue, faction), "primary-catalogue")
        for faction in dict.fromkeys(option.factions or ())
    )
    return entry(
        "selectionEntry",
        id,
        option.name,
        *([] if option.factions is None else [modifier("set", "hidden", True, *elsewhere)]),
        constraint(id, "max", 1, "parent"),
        *_rule_links(id, [option.gains or ""], rules),
        cost(option.points),
        type="upgrade",
    )


def _rule_links(holder: str, names: Iterable[str], rules: Mapping[str, Element]) -> Iterator[Element]:
    for name in dict.fromkeys(names):
        if name in rules:
            target = rules[name].attrib["id"]
            id = link_id(holder, target)
            yield element("infoLink", id=id, name=name, hidden=False, targetId=target, type="rule")

"""A faction's `.cat`: the general and the clans, and which units they may lead and how many."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from armies.formats.battlescribe import descriptions
from armies.formats.battlescribe.descriptions import word
from armies.formats.battlescribe.ids import entry_id, faction_id, group_id, library_id, link_id, system_id
from armies.formats.battlescribe.markup import (
    condition,
    constraint,
    constraint_id,
    cost,
    document,
    element,
    entry,
    entry_link,
    for_each,
    modifier,
)
from armies.formats.battlescribe.system import category_link
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue, Faction
from armies.rules.quotas import PEASANTS, most_of, quotas_of
from core.text.messages import Message

GENERAL, CLAN = entry_id("general"), entry_id("clan")


def write_faction(faction: Faction, catalogue: Catalogue) -> bytes:
    id, library = faction_id(catalogue, faction.id), library_id(catalogue)
    return document(
        "catalogue",
        _general(faction, catalogue),
        _clan(faction, catalogue),
        element(
            "catalogueLink",
            id=link_id("faction", "library"),
            name=word("library"),
            targetId=library,
            type="catalogue",
            importRootEntries=False,
        ),
        id=id,
        name=faction.name,
        revision=catalogue.version,
        library=False,
        gameSystemId=system_id(catalogue),
        gameSystemRevision=catalogue.version,
    )


def general_profile() -> Element:
    return descriptions.profile("commander", GENERAL, Message("army.general"), {"rating": word("rolled")})


def _general(faction: Faction, catalogue: Catalogue) -> Element:
    guards = group_id(GENERAL, "unit")
    limits = _exactly_one(guards, "parent") if faction.daimyo else ()
    return entry(
        "selectionEntry",
        GENERAL,
        Message("army.general"),
        *_exactly_one(GENERAL, "force"),
        general_profile(),
        category_link(GENERAL, "commands"),
        entry("selectionEntryGroup", guards, word("hatamoto"), *limits, *_units(GENERAL, faction, catalogue)),
        cost(catalogue.general_points),
        type="unit",
    )


def _clan(faction: Faction, catalogue: Catalogue) -> Element:
    leader, units = group_id(CLAN, "leader"), group_id(CLAN, "unit")
    ratings = {entry_id("leader", rating): rating for rating in catalogue.leader_points}
    return entry(
        "selectionEntry",
        CLAN,
        word("clan"),
        constraint(CLAN, "min", 1, "force"),
        category_link(CLAN, "commands"),
        entry(
            "selectionEntryGroup",
            leader,
            word("leader"),
            *_exactly_one(leader, "parent"),
            *(
                entry_link(link_id(CLAN, id), Message("army.leader", rating=r), id)
                for id, r in ratings.items()
            ),
            defaultSelectionEntryId=link_id(CLAN, entry_id("leader", max(catalogue.leader_points))),
        ),
        entry(
            "selectionEntryGroup",
            units,
            word("units"),
            constraint(units, "min", 1, "parent"),
            *_units(CLAN, faction, catalogue),
        ),
        cost(0),
        type="unit",
    )


def _exactly_one(owner: str, scope: str) -> tuple[Element, Element]:
    return constraint(owner, "min", 1, scope), constraint(owner, "max", 1, scope)


def _units(command: str, faction: Faction, catalogue: Catalogue) -> Iterator[Element]:
    """Links even the units that a command cannot lead, hidden, so that a list with one is flagged, not cut.

    An app fills a group's minimum from the top, so those come last.
    """
    most = {unit.id: most_of(unit, faction, catalogue) for unit in catalogue.units}
    minimums = _minimums(faction, catalogue)
    led = {
        unit.id
        for unit in catalogue.units
        if (unit.troops == "hatamoto") == (command == GENERAL) and most[unit.id] != 0
    }
    for unit in sorted(catalogue.units, key=lambda unit: unit.id not in led):
        target, cap = entry_id("unit", unit.id), most[unit.id]
        limits = [*minimums[unit.id], *([constraint(target, "max", cap, "roster")] if cap else [])]
        is_led = unit.id in led
        yield entry_link(link_id(command, target), unit.name, target, *limits * is_led, hidden=not is_led)


def _minimums(faction: Faction, catalogue: Catalogue) -> defaultdict[str, list[Element]]:
    """Returns each unit's minimum, after the modifiers by which the house rule pools the peasants' (R4)."""
    least = defaultdict[str, int](int)
    for quota in quotas_of(Army("", faction.id), catalogue):
        least[quota.types[0]] = max(least[quota.types[0]], quota.least)
    limits = defaultdict[str, list[Element]](list)
    if pooled := max(least.get(id, 0) for id in PEASANTS):
        peasants = (catalogue.unit[id] for id in PEASANTS if id in catalogue.unit)
        allowed = [unit.id for unit in peasants if most_of(unit, faction, catalogue) != 0]
        for id in allowed:
            # The first kind needs the whole minimum, less one for each unit of the other.
            field = constraint_id(entry_id("unit", id), "min")
            others = allowed[1:] if id == allowed[0] else []
            limits[id] = [
                modifier("set", field, pooled if id == allowed[0] else 0, _either()),
                *(modifier("decrement", field, 1, for_each(entry_id("unit", o)), _either()) for o in others),
            ]
            least.setdefault(id, 0)
    for id, count in least.items():
        limits[id].append(constraint(entry_id("unit", id), "min", count, "roster"))
    return limits


def _either() -> Element:
    return condition("atLeast", 1, entry_id("house-rule", "peasants-either"), "roster")

"""Writing a list as a roster: a `.ros`, or the `.rosz` that is a zip of it. `ids` has its shape."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from armies.formats.battlescribe import descriptions, ids
from armies.formats.battlescribe.descriptions import word
from armies.formats.battlescribe.factions import CLAN, GENERAL, general_profile
from armies.formats.battlescribe.markup import cost, document, element, text, zipped
from armies.formats.battlescribe.system import categories_of, category_id, stratagem_rule
from armies.rules.army import HOUSE_RULES, Army, Clan, Unit
from armies.rules.catalogue import Catalogue
from armies.rules.points import total_points
from armies.rules.profiles import options_of, profile_of
from core.text.messages import Message

# Each unit repeats its profile and its options' names. Past this many characters the roster might be too
# large to import, so it leaves them to the data, from which an app takes them anyway.
MOST_REPEATED_TEXT = 300_000


def write_rosz(army: Army, catalogue: Catalogue) -> bytes:
    return zipped({"sengoku.ros": write_ros(army, catalogue)})


def write_ros(army: Army, catalogue: Catalogue) -> bytes:
    return document(
        "roster",
        cost(total_points(army, catalogue)),
        *([] if army.limit is None else [cost(army.limit, "costLimit")]),
        _Force(army, catalogue).element(),
        *([text("customNotes", army.notes)] if army.notes else []),
        # Indentation would double the size of a large one.
        indented=army.unit_count <= 100,
        id=ids.id_of("roster", ascii(army)),
        name=army.name,
        gameSystemId=ids.system_id(catalogue),
        gameSystemName=descriptions.system_name(catalogue),
        gameSystemRevision=catalogue.version,
    )


class _Force:
    def __init__(self, army: Army, catalogue: Catalogue) -> None:
        self.army, self.catalogue = army, catalogue
        self.profiles = {unit.id: profile_of(unit, army, catalogue) for unit in army.units}
        size = 0
        for unit in army.units:
            names = [option.name for option in options_of(unit, army, catalogue)]
            size += unit.count * len(f"{self.profiles[unit.id]}{names}")
        self.is_brief = size > MOST_REPEATED_TEXT

    def element(self) -> Element:
        army, catalogue = self.army, self.catalogue
        special = (name for profile in self.profiles.values() for name in profile.special)
        return element(
            "force",
            *descriptions.rules_named(special, catalogue).values(),
            self.general(),
            *map(self.clan, army.clans),
            *(self.stratagem(id, place) for place, id in enumerate(army.stratagems)),
            *(
                _root(ids.entry_id("house-rule", id), id, HOUSE_RULES[id][1], "house-rules", cost(0))
                for id in army.house_rules
            ),
            *(_category(ids.FORCE, each, primary=False) for each in categories_of(catalogue)),
            id=ids.force_id(catalogue),
            name=word("army"),
            entryId=ids.FORCE,
            customName=army.house or None,
            catalogueId=ids.faction_id(catalogue, army.faction),
            catalogueRevision=catalogue.version,
            catalogueName=catalogue.faction[army.faction].name,
        )

    def general(self) -> Element:
        general = self.army.general
        units = (each for unit in general.units for each in self.line(unit, GENERAL))
        parts = general_profile(), *units, cost(self.catalogue.general_points)
        return _root(GENERAL, "general", Message("army.general"), "commands", *parts, called=general.name)

    def clan(self, clan: Clan) -> Element:
        id, name = ids.entry_id("leader", clan.rating), Message("army.leader", rating=clan.rating)
        leader = element(
            "selection",
            descriptions.profile("commander", id, name, {"rating": clan.rating}),
            cost(self.catalogue.leader_points[clan.rating]),
            id=f"leader-{clan.id}",
            name=name,
            entryId=f"{ids.link_id(CLAN, id)}::{id}",
            entryGroupId=ids.group_id(CLAN, "leader"),
            number=1,
            type="model",
        )
        parts = leader, *(each for unit in clan.units for each in self.line(unit, CLAN)), cost(0)
        return _root(CLAN, f"clan-{clan.id}", word("clan"), "commands", *parts, called=clan.leader)

    def line(self, unit: Unit, command: str) -> Iterator[Element]:
        """The apps count units together only if they could never differ, and ours have options."""
        type, target = self.catalogue.unit[unit.type], ids.entry_id("unit", unit.type)
        link, cells = ids.link_id(command, target), descriptions.cells_of(self.profiles[unit.id])
        profile = [] if self.is_brief else [descriptions.profile("unit", target, type.name, cells)]
        paid = (option.id for option in options_of(unit, self.army, self.catalogue))
        options = [self.catalogue.option[id] for id in dict.fromkeys((*unit.options, *paid))]
        for copy in range(1, unit.count + 1):
            id = ids.unit_selection_id(unit.id, copy)
            taken = (
                element(
                    "selection",
                    cost(option.points),
                    id=f"{id}-{place}{'' if option.id in unit.options else ids.IMPLIED}",
                    name=option.name[:10] if self.is_brief else option.name,
                    entryId=f"{link}::{ids.link_id(target, entry)}::{entry}",
                    number=1,
                    type="upgrade",
                )
                for place, option in enumerate(options)
                for entry in [ids.entry_id("option", option.id)]
            )
            yield element(
                "selection",
                *profile,
                *taken,
                cost(type.points),
                id=id,
                name=type.name,
                entryId=f"{link}::{target}",
                entryGroupId=ids.group_id(command, "unit"),
                customName=unit.name or None,
                number=1,
                type="unit",
            )

    def stratagem(self, id: str, place: int) -> Element:
        bought = self.catalogue.stratagem[id]
        parts = stratagem_rule(bought), cost(bought.points)
        return _root(ids.entry_id("stratagem", id), f"stratagem-{place}", bought.name, "stratagems", *parts)


def _root(entry: str, id: str, name: object, category: str, *parts: Element, called: str = "") -> Element:
    """Makes a selection that the force itself holds."""
    return element(
        "selection",
        *parts,
        _category(id, category, primary=True),
        id=id,
        name=name,
        entryId=entry,
        customName=called or None,
        number=1,
        type="unit" if category == "commands" else "upgrade",
    )


def _category(holder: str, category: str, primary: bool) -> Element:
    target = category_id(category)
    return element(
        "category", id=ids.link_id(holder, target), name=word(category), entryId=target, primary=primary
    )

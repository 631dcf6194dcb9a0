"""What sets a faction apart, read from the catalogue."""

from armies.rules.catalogue import Catalogue, Faction, Option
from armies.rules.phrases import semicolons, troops_label
from armies.rules.quotas import most_of
from core.text.messages import Message


def perks_of(faction: Faction, catalogue: Catalogue) -> Message:
    perks = [] if faction.daimyo else [_without_daimyo(faction, catalogue)]
    # A unit that most factions field sets nobody apart.
    few = (unit for unit in catalogue.units if 0 < 2 * len(unit.factions or ()) <= len(catalogue.factions))
    if own := tuple(unit.name for unit in few if unit.open_to(faction)):
        perks.append(Message("army.perk.units", units=own))
    perks += [
        Message("army.perk.option", option=option.name, troops=_takers(option, catalogue))
        for option in catalogue.options
        if option.units and faction.id in (option.factions or ())
    ]
    perks += [
        Message("army.perk.cap", count=cap.raised[faction.id], unit=catalogue.unit[cap.unit].name)
        for cap in catalogue.caps
        if faction.id in cap.raised
    ]
    return semicolons(perks) if perks else Message("army.perk.none")


def _without_daimyo(faction: Faction, catalogue: Catalogue) -> Message:
    uncapped = {unit.troops for unit in catalogue.units if most_of(unit, faction, catalogue) is None}
    return Message("army.perk.no-daimyo" if {"peasants", "monks"} <= uncapped else "army.perk.no-hatamoto")


def _takers(option: Option, catalogue: Catalogue) -> tuple[Message, ...]:
    entries = [catalogue.unit[id] for id in option.units]
    horse = [Message("army.role.horse")] if any(entry.type == "Horse" for entry in entries) else []
    foot = [entry for entry in entries if entry.type != "Horse"]
    for weapon, troops in (("Arquebus", "teppo"), ("Bow", "archers")):
        if foot and all(weapon in entry.weapons for entry in foot):
            return (*horse, troops_label(troops))
    return (*horse, *dict.fromkeys(troops_label(entry.troops) for entry in foot))

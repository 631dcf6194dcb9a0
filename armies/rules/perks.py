"""What sets a faction apart, read from the catalogue."""

from armies.rules.catalogue import Catalogue, Faction, Option
from armies.rules.phrases import semicolons, troops_label
from core.text.messages import Message


def perks_of(faction: Faction, catalogue: Catalogue) -> Message:
    perks = [] if faction.daimyo else [Message("army.perk.no-daimyo")]
    perks += [
        Message("army.perk.option", option=option.name, troops=_takers(option, catalogue))
        for option in catalogue.options
        if faction.id in (option.factions or ())
    ]
    perks += [
        Message("army.perk.cap", count=cap.raised[faction.id], unit=catalogue.unit[cap.unit].name)
        for cap in catalogue.caps
        if faction.id in cap.raised
    ]
    return semicolons(perks) if perks else Message("army.perk.none")


def _takers(option: Option, catalogue: Catalogue) -> tuple[Message, ...]:
    entries = [catalogue.unit[id] for id in option.units]
    horse = [Message("army.role.horse")] if any(entry.type == "Horse" for entry in entries) else []
    foot = [entry for entry in entries if entry.type != "Horse"]
    for weapon, troops in (("Arquebus", "teppo"), ("Bow", "archers")):
        if foot and all(weapon in entry.weapons for entry in foot):
            return (*horse, troops_label(troops))
    return (*horse, *dict.fromkeys(troops_label(entry.troops) for entry in foot))

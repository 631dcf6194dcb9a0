"""A unit as its options leave it."""

from dataclasses import dataclass

from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue, Option


@dataclass(frozen=True)
class Profile:
    name: str
    type: str
    weapons: tuple[str, ...]
    melee: int
    shoot: str | None
    morale: int
    stamina: int
    special: tuple[str, ...]


def is_compulsory(option: Option, unit_type: str, army: Army) -> bool:
    """R2: Tokugawa teppo have First Fire whether it is listed or not."""
    return (
        option.compulsory
        and option.open_to(unit_type, army.faction)
        and not (option.id == "first-fire" and "first-fire-optional" in army.house_rules)
    )


def options_of(unit: Unit, army: Army, catalogue: Catalogue) -> tuple[Option, ...]:
    """Returns the options that a unit has and pays for, in the catalogue's order, allowed or not."""
    return tuple(
        option
        for option in (catalogue.options if unit.options else catalogue.compulsory_options)
        if option.id in unit.options or is_compulsory(option, unit.type, army)
    )


def profile_of(unit: Unit, army: Army, catalogue: Catalogue) -> Profile:
    base = catalogue.unit[unit.type]
    weapons, shoot, special = list(base.weapons), base.shoot, list(base.special)
    melee, morale, stamina = base.melee, base.morale, base.stamina
    for option in options_of(unit, army, catalogue):
        melee, morale, stamina = melee + option.melee, morale + option.morale, stamina + option.stamina
        if option.weapon and option.replaces in weapons:
            weapons[weapons.index(option.replaces)] = option.weapon
        elif option.weapon and option.weapon not in weapons:
            weapons.append(option.weapon)
        if option.gains and option.gains not in special:
            special.append(option.gains)
        shoot = shoot or option.shoot
    if (melee, morale, stamina) != (base.melee, base.morale, base.stamina):
        melee, morale, stamina = max(melee, 0), min(max(morale, 2), 6), max(stamina, 1)
    return Profile(base.name, base.type, tuple(weapons), melee, shoot, morale, stamina, tuple(special))

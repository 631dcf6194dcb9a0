"""What a unit fights as. One that was typed in borrows a standard profile (R133)."""

from dataclasses import replace
from functools import cache

from armies.rules.catalogue import standard_catalogue
from armies.rules.combat.fighters import Arm, Fighter
from armies.rules.profiles import Profile
from battles.companion.rules.state import Unit

GUNS = ("teppo", "arquebus", "gun", "musket", "matchlock", "shot")
BOWS = ("yumi", "bow", "archer")


def profile(unit: Unit) -> Profile:
    return unit.profile or _borrowed(unit.name.lower(), unit.troops, unit.horse, unit.stamina)


def standing(unit: Unit, won_last_round: bool = False) -> Fighter:
    """The unit as the sums of combat take it."""
    first_fire = not unit.has_fired
    return Fighter(profile(unit), unit.casualties, unit.shaken, unit.disordered, first_fire, won_last_round)


def kind(unit: Unit) -> Arm:
    return Fighter(profile(unit)).arm


@cache
def _standard(id: str) -> Profile:
    base = standard_catalogue().unit[id]
    return Profile(
        base.name, base.type, base.weapons, base.melee, base.shoot, base.morale, base.stamina, base.special
    )


def _borrowed(name: str, troops: str, horse: bool, stamina: int) -> Profile:
    weapon = "teppo" if any(w in name for w in GUNS) else "yumi" if any(w in name for w in BOWS) else "yari"
    found = _standard(_entry(troops, horse, weapon, "skirmish" in name))
    if weapon != "yari" and not found.shoot:
        # The lists have no such unit, so it adds the weapon of the ashigaru who carry one.
        armed = _standard(f"ashigaru-{weapon}{'-skirmishers' if horse else ''}")
        found = replace(found, weapons=found.weapons + armed.weapons, shoot=armed.shoot)
    return replace(found, stamina=stamina)


def _entry(troops: str, horse: bool, weapon: str, skirmishing: bool) -> str:
    if horse:
        return "hatamoto-mounted" if troops == "hatamoto" else "mounted-samurai"
    if troops == "ashigaru":
        return f"ashigaru-{weapon}{'-skirmishers' if skirmishing and weapon != 'yari' else ''}"
    return {
        "hatamoto": "hatamoto-foot",
        "samurai": "samurai-yumi" if weapon == "yumi" else "samurai-yari",
        "peasants": "peasants-teppo" if weapon == "teppo" else "peasants",
        "ordnance": "cannon",
    }.get(troops, troops)

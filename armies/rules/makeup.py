"""What an army amounts to: where its points go, and what it can deal and take."""

import re
from collections import Counter
from dataclasses import dataclass

from armies.rules import points
from armies.rules.army import Army, Unit
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.profiles import profile_of
from core.text.messages import Message

ARMS = ("commanders", "horse", "melee", "missile", "cannon", "options", "stratagems")


@dataclass(frozen=True)
class Makeup:
    spent: tuple[tuple[Message, int], ...]
    units: int
    melee: int
    shooting: int
    stamina: int


def makeup_of(army: Army, catalogue: Catalogue) -> Makeup:
    leaders = sum(catalogue.leader_points[clan.rating] for clan in army.clans)
    spent = Counter(
        commanders=catalogue.general_points + leaders, stratagems=points.stratagem_points(army, catalogue)
    )
    melee = shooting = stamina = 0
    alike = Counter[tuple[str, tuple[str, ...]]]()
    for unit in army.units:
        alike[unit.type, unit.options] += unit.count
    for (type, options), count in alike.items():
        unit = Unit(0, type, count, options)
        entry, profile = catalogue.unit[type], profile_of(unit, army, catalogue)
        spent[_arm(entry)] += count * entry.points
        spent["options"] += points.unit_points(unit, army, catalogue) - count * entry.points
        melee += count * profile.melee
        shooting += count * _dice(profile.shoot)
        stamina += count * profile.stamina
    by_arm = tuple((Message(f"army.arm.{arm}"), spent[arm]) for arm in ARMS if spent[arm])
    return Makeup(by_arm, army.unit_count, melee, shooting, stamina)


def _arm(entry: UnitType) -> str:
    by_type = {"Horse": "horse", "Ordnance": "cannon"}
    return by_type.get(entry.type, "missile" if entry.shoot else "melee")


def _dice(shoot: str | None) -> int:
    """A cannon's "3-2-1" counts as its dice at the closest range."""
    found = re.match(r"[0-9]{1,5}", shoot or "")
    return int(found[0]) if found else 0

"""Taste: what a wargamer would like an army to look like. Nothing here decides what is legal."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.filling.additions import Additions
from armies.rules.filling.clans import USUAL_CLAN, clans_wanted, places_in
from armies.rules.owning import counts_of
from core.text.messages import Message

Role = Literal["horse", "warriors", "spears", "bows", "guns", "skirmishers", "cannon"]
# In the order in which they are dealt into clans, so that neighbours fight well together.
ROLES: tuple[Role, ...] = ("horse", "warriors", "spears", "bows", "guns", "skirmishers", "cannon")

MOST_CANNON = 2
FIREARM = re.compile("arquebus|teppo|musket|matchlock|gun", re.IGNORECASE)


@dataclass(frozen=True)
class Style:
    name: Message
    # What an army must have, to bear the name.
    mark: Role | None
    # Shares of the army's units, in the order of `ROLES`.
    shares: tuple[float, ...]


STYLES = (
    Style(Message("army.style.balanced"), None, (3, 4, 4.5, 2, 3, 1, 0.4)),
    Style(Message("army.style.horse"), "horse", (9, 1.5, 3.5, 1, 1, 0.2, 0.01)),
    Style(Message("army.style.guns"), "guns", (0.8, 1.5, 4, 0.3, 9, 1.5, 1.2)),
)


def role_of(entry: UnitType) -> Role:
    """Tells a unit's role from its profile, so that a club's own units have one."""
    match entry.type:
        case "Horse":
            return "horse"
        case "Ordnance":
            return "cannon"
        case "Skirmishers":
            return "skirmishers"
    if entry.shoot and _has_firearm(entry):
        return "guns"
    if entry.troops in ("ashigaru", "peasants"):
        return "bows" if entry.shoot else "spears"
    return "warriors"


def roles_of(counts: Counter[str], catalogue: Catalogue) -> Counter[Role]:
    """Counts the units in each role, in the order of `ROLES`. Hatamoto have none."""
    roles = Counter(dict.fromkeys(ROLES, 0))
    for id, count in counts.items():
        if catalogue.unit[id].troops != "hatamoto":
            roles[role_of(catalogue.unit[id])] += count
    return +roles


def wishes(style: Style, army: Army, catalogue: Catalogue, additions: Additions, points: int) -> list[int]:
    """Returns how many of each slot the style would buy with about that many points.

    Units are dealt one at a time to the role that is furthest below its share, counting those in the list.
    """
    slots, have = additions.slots, counts_of(army)
    counts = [slot.least for slot in slots]
    entries = {index: catalogue.unit[slot.type] for index, slot in enumerate(slots) if slot.kind == "units"}
    roles = {index: role_of(entry) for index, entry in entries.items()}
    likings = {index: liking(entry, army, catalogue) for index, entry in entries.items()}
    shares = dict(zip(ROLES, style.shares, strict=True))
    have.update({entry.id: counts[index] for index, entry in entries.items()})
    in_role = roles_of(have, catalogue)

    def claim(index: int) -> tuple[float, float]:
        role = roles[index]
        enough = role == "cannon" and in_role[role] >= MOST_CANNON
        return (0 if enough else shares[role] / (2 * in_role[role] + 1)), likings[index] / (
            2 * have[entries[index].id] + 1
        )

    def has_figures(index: int) -> bool:
        draw = slots[index].draw
        return (
            not draw or drawn[draw.pool] + draw.of(counts[index] + 1) - draw.of(counts[index]) <= draw.spare
        )

    if guards := [index for index, slot in enumerate(slots) if slot.kind == "hatamoto"]:
        counts[min(guards, key=lambda index: slots[index].menu.cheapest)] = 1
    prices, leaders = [slot.menu.cheapest for slot in slots], slots[-1]
    units, places = sum(counts[index] for index in entries), places_in(army, USUAL_CLAN)
    points -= sum(map(int.__mul__, counts[:-1], prices))
    while units < additions.room:
        drawn = Counter[int]()
        for slot, count in zip(slots, counts, strict=True):
            if slot.draw:
                drawn[slot.draw.pool] += slot.draw.of(count)
        clans = min(leaders.most, clans_wanted(units + 1, places, USUAL_CLAN))
        left = points - clans * prices[-1] - max(0, clans - 1) * (leaders.menu.dearest - prices[-1])
        within = [i for i in entries if counts[i] < slots[i].most and prices[i] <= points and has_figures(i)]
        index = max(within, key=claim, default=None)
        if index is None or prices[index] > 2 * left:
            break
        counts[index] += 1
        have[entries[index].id] += 1
        in_role[roles[index]] += 1
        units += 1
        points -= prices[index]
    counts[-1] = min(additions.leaders[units], clans_wanted(units, places, USUAL_CLAN))
    return counts


def _has_firearm(entry: UnitType) -> bool:
    return any(FIREARM.search(weapon) for weapon in entry.weapons)


def liking(entry: UnitType, army: Army, catalogue: Catalogue) -> float:
    """Weighs a type within its role. A daimyo leads samurai; the Ikko-Ikki, monks and peasants."""
    if not catalogue.faction[army.faction].daimyo:
        return 6 if entry.troops in ("monks", "peasants") else 1
    if entry.troops == "samurai":
        return 2 if entry.shoot else 6
    return 2 if _has_firearm(entry) else 1

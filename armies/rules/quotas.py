"""The fewest and the most of each unit that an army may field."""

from collections.abc import Mapping
from dataclasses import dataclass

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue, Faction, UnitType

# R4 and its house rule concern these alone, whatever other minimums a club has set.
PEASANTS = ("peasants", "peasants-teppo")


@dataclass(frozen=True)
class Quota:
    """A minimum that one or several types of unit must meet between them."""

    code: str
    types: tuple[str, ...]
    least: int

    @property
    def ruling(self) -> str | None:
        return "R4" if self.types[0] in PEASANTS else None

    def short(self, held: Mapping[str, int]) -> int:
        """Returns how many units are missing, which is negative if the army has some to spare."""
        return self.least - sum(held.get(type, 0) for type in self.types)


def quotas_of(army: Army, catalogue: Catalogue) -> list[Quota]:
    quotas = [Quota(m.code, (m.unit,), m.least) for m in catalogue.minimums if m.faction == army.faction]
    pooled = [quota for quota in quotas if quota.types[0] in PEASANTS]
    if not pooled or "peasants-either" not in army.house_rules:
        return quotas
    types = tuple(id for id in PEASANTS if id in catalogue.unit)
    either = Quota(pooled[0].code, types, max(quota.least for quota in pooled))
    return [either, *(quota for quota in quotas if quota not in pooled)]


def most_of(entry: UnitType, faction: Faction, catalogue: Catalogue) -> int | None:
    """Returns a unit's cap: None if it has none, and 0 if the faction may not field it."""
    if not entry.open_to(faction):
        return 0
    caps = (cap.most_for(faction) for cap in catalogue.caps if cap.unit == entry.id)
    return min((most for most in caps if most is not None), default=None)


def guards_for(army: Army, catalogue: Catalogue) -> list[UnitType]:
    """Returns the hatamoto that this army could legally have."""
    faction = catalogue.faction[army.faction]
    guards = [
        entry
        for entry in catalogue.units
        if entry.troops == "hatamoto" and most_of(entry, faction, catalogue) != 0
    ]
    wanted = {type for quota in quotas_of(army, catalogue) if quota.least for type in quota.types}
    return [entry for entry in guards if entry.id in wanted] or guards

"""A unit as it stands, and what its profile says of how it fights."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from armies.rules.combat.figures import Figures
from armies.rules.profiles import Profile

Arm = Literal["foot", "horse", "cannon"]
Weapon = Literal["firearm", "bow", "cannon"]

_BOW = re.compile(r"\b(bows?|longbows?|yumi)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Fighter:
    profile: Profile
    casualties: int = 0
    shaken: bool = False
    disordered: bool = False
    # It has not shot yet. That matters only with the First Fire rule.
    first_fire: bool = True
    won_last_round: bool = False

    @property
    def steady(self) -> bool:
        return not (self.shaken or self.disordered)

    @property
    def arm(self) -> Arm:
        return (
            "horse"
            if self.profile.type == "Horse"
            else "cannon"
            if self.profile.type == "Ordnance"
            else "foot"
        )

    @property
    def skirmishing(self) -> bool:
        return self.profile.type == "Skirmishers"

    @property
    def shoot_dice(self) -> tuple[int, ...]:
        """The numbers of its Shoot value: one, or one for each range, as in "3-2-1"."""
        return tuple(int(each) for each in re.findall(r"[0-9]+", self.profile.shoot or ""))

    @property
    def weapon(self) -> Weapon | None:
        """What it shoots with, if it shoots (R130)."""
        if not any(self.shoot_dice):
            return None
        if self.arm == "cannon":
            return "cannon"
        return "bow" if self.has("Bows") or any(map(_BOW.search, self.profile.weapons)) else "firearm"

    @property
    def elite(self) -> int | None:
        """The score on which it shakes off disorder."""
        scores = (re.fullmatch(r"elite ([1-6])\+?", rule) for rule in sorted(_folded(self.profile.special)))
        return next((int(score[1]) for score in scores if score), None)

    def has(self, rule: str) -> bool:
        return rule.casefold() in _folded(self.profile.special)

    def reach(self, figures: Figures) -> int:
        """How far it shoots, or 0."""
        ranges = {"firearm": figures.firearm_range, "bow": figures.bow_range, "cannon": figures.cannon_range}
        return ranges.get(self.weapon or "", 0)

    def move(self, figures: Figures) -> int:
        return {"foot": figures.foot_move, "horse": figures.horse_move, "cannon": figures.cannon_move}[
            self.arm
        ]


@lru_cache(maxsize=512)
def _folded(special: tuple[str, ...]) -> frozenset[str]:
    # A club types its units' rules, in any case.
    return frozenset(rule.casefold() for rule in special)

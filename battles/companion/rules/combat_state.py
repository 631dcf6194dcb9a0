"""What players declare about a fight, and what the board remembers of one."""

from dataclasses import dataclass
from typing import Literal

from armies.rules.combat.attacks import Cover as Cover
from armies.rules.combat.breaking import Cause as Cause
from armies.rules.combat.figures import Outcome as Outcome

Reason = Literal["excess", "closing-fire", "lost", "drawn", "support", "called"]


@dataclass(frozen=True)
class Change:
    """What the players put in place of our figures, since the rulebook decides. None keeps ours."""

    dice: int | None = None
    need: int | None = None
    save: int | None = None


NO_CHANGE = Change()


@dataclass(frozen=True)
class Fighter:
    unit: int
    # None strikes the enemy across from it, in the order that each side was named (R134).
    target: int | None = None
    charging: bool = False
    flanked: bool = False  # It is engaged in its flank or rear.
    cover: Cover = "none"  # Its own.
    change: Change = NO_CHANGE


@dataclass(frozen=True)
class Support:
    side: int
    place: Literal["rear", "left", "right"]
    unit: int | None = None  # If it is named, it is tested unasked when the unit that it supports breaks.


@dataclass(frozen=True)
class Engagement:
    """A melee that goes on, as it was last fought."""

    fighters: tuple[Fighter, ...]
    supports: tuple[Support, ...] = ()
    winner: int | None = None


@dataclass(frozen=True)
class OwedTest:
    unit: int
    cause: Cause
    reason: Reason
    excess: int = 0
    cannon: bool = False  # It took casualties from cannon.
    supports: tuple[Support, ...] = ()
    by: tuple[int, ...] = ()  # The enemy units that brought it about.


@dataclass(frozen=True)
class Struck:
    """One unit's attack, as it fell. With the players' own dice there are no faces."""

    unit: int
    target: int
    dice: int
    need: int
    save_need: int
    casualties: int
    disorders: bool = False
    rolls: tuple[int, ...] = ()  # After re-rolls.
    re_rolled: tuple[int, ...] = ()  # Places in `rolls`.
    hits: int = 0
    saves: tuple[int, ...] = ()


@dataclass(frozen=True)
class Tested:
    unit: int
    outcome: Outcome
    rolls: tuple[int, ...] = ()
    modifier: int = 0


@dataclass(frozen=True)
class Fought:
    """The last volley or round of melee, and the break tests that have followed it."""

    kind: Literal["shoot", "melee", "test"]
    strikes: tuple[Struck, ...] = ()
    # A melee's, by side. Each total is the casualties caused, the supports and the swordsmen.
    totals: tuple[int, int] = (0, 0)
    supports: tuple[int, int] = (0, 0)
    swordsmen: tuple[int, int] = (0, 0)
    winner: int | None = None
    tests: tuple[Tested, ...] = ()

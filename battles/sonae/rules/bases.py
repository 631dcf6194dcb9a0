"""A sonae's bases: what they add to a roll, and the rows that they can form."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from battles.sonae.rules.state import BASES, ROW, Base, Bases, Face, Kind, Sonae
from core.text.messages import Message

MELEE = {"samurai": 2, "ashigaru": 1, "arquebus": 0, "bow": 0}


def ordered(bases: Iterable[Base]) -> Bases:
    return tuple(sorted(bases, key=BASES.index))


def without(bases: Bases, taken: Bases) -> Bases:
    left = list(bases)
    for base in taken:
        left.remove(base)
    return tuple(left)


def tally(bases: Bases) -> tuple[Message, ...]:
    """How many there are of each kind, for a list such as "2 samurai and 1 bow"."""
    return tuple(Message(f"sonae.bases.{base}", count=bases.count(base)) for base in BASES if base in bases)


@lru_cache(maxsize=4096)
def selections(bases: Bases, count: int) -> tuple[Bases, ...]:
    """Lists each different way to pick `count` bases, or all of them if there are fewer."""
    return tuple(dict.fromkeys(combinations(ordered(bases), min(count, len(bases)))))


def fronts(sonae: Sonae) -> list[Bases]:
    return list(selections(sonae.bases, ROW))


def melee(bases: Bases) -> int:
    return sum(MELEE[base] for base in bases)


def has_missiles(bases: Bases) -> bool:
    return "arquebus" in bases or "bow" in bases


def survives(bases: Bases) -> bool:
    return len(bases) >= ROW and "samurai" in bases


def attack_bonus(kind: Kind, front: Bases) -> int:
    return front.count("arquebus") if kind == "shoot" else melee(front)


def defence_bonus(kind: Kind, target: Sonae, meeting: Bases) -> int:
    """R76: every bow counts against a shot. R75: an assault is met with the same roll as it is made."""
    return target.bases.count("bow") if kind == "shoot" else melee(meeting)


def meetings(target: Sonae, face: Face) -> tuple[Bases, ...]:
    """The sets of bases that could meet an attack on this face."""
    return (target.front,) if face == "front" else selections(target.behind, ROW)


def exposes(row: Bases, bases: Bases) -> bool:
    """Whether every samurai is in this row, where aimed attacks could finish the sonae."""
    return row.count("samurai") == bases.count("samurai")


@lru_cache(maxsize=4096)
def best_front(kind: Kind, bases: Bases, guarded: bool = False) -> Bases:
    """The row with the best bonus. When `guarded`, or if it costs no bonus, a samurai stays behind."""

    def merit(row: Bases) -> tuple[int, ...]:
        able, safe = kind == "assault" or has_missiles(row), not exposes(row, bases)
        return (able, guarded and safe, attack_bonus(kind, row), safe, melee(row))

    return max(selections(bases, ROW), key=merit)

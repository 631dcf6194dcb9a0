"""A clash in the board game, and whether it goes to the hex board."""

from dataclasses import dataclass

from core.text.messages import Message

SIDES = (0, 1)
NAMES = ("Oda", "Anti-Oda")
MOST_COUNTERS = 99


@dataclass(frozen=True)
class Leader:
    name: str
    daimyo: bool = False
    bravery: int = 0


@dataclass(frozen=True)
class Force:
    counters: int
    leaders: tuple[Leader, ...] = ()
    in_communication: bool = True


@dataclass(frozen=True)
class Clash:
    forces: tuple[Force, Force]
    attacker: int = 0
    siege: bool = False
    honor_from_six: bool = False
    figures: int = 4

    def lead(self, side: int) -> int:
        """Counts how many more soldier counters a side has than the other."""
        return self.forces[side].counters - self.forces[1 - side].counters


def why_it_stays(clash: Clash) -> Message | None:
    """Says why a clash is fought in the board game, or None if it belongs on the hex board."""
    fewer, more = sorted(force.counters for force in clash.forces)
    if clash.siege:
        return Message("banzai.siege")
    if more == fewer == 1:
        return Message("banzai.too-small")
    if more > 2 * fewer:
        return Message("banzai.uneven", more=more, fewer=fewer)
    return None

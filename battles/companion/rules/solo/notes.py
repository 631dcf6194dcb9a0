"""What the solo general has been told, and has ordered. All of it is open to the player."""

from dataclasses import dataclass, replace
from typing import Literal

from core.text.messages import Message

# The answers to "How near is the enemy?", in inches. The last stands for anything farther.
GAPS = CLOSE, NEAR, _, _, FAR = 6, 12, 18, 24, 30

Stance = Literal["hold", "take", "advance", "flank", "charge", "retire", "feign", "fight", "death-bound"]
FORWARD = ("take", "advance", "flank", "charge")
MOVING = (*FORWARD, "retire")
Stage = Literal["scouted", "decided", "given", "moved"]


@dataclass(frozen=True)
class Orders:
    """One clan's, for one turn."""

    stance: Stance
    # Where it is going, as a sentence.
    heading: Message
    rolled: bool = False
    moves: int = 0
    blunder: Message | None = None
    rallied: bool = False  # It has had its chance to.
    rally: Message | None = None
    sentences: tuple[Message, ...] = ()


@dataclass(frozen=True)
class ClanNotes:
    command: int
    gap: int = FAR
    foe: int | None = None  # The player's nearest clan.
    seen_in: int = 0  # The turn in which the gap was last given.
    advanced: int = 0  # Inches from its post, as the general reckons them.
    orders: Orders | None = None


@dataclass(frozen=True)
class Notes:
    turn: int = 0
    clans: tuple[ClanNotes, ...] = ()
    feints: int = 0  # How many of its feigned flights have been carried out.
    # These lapse with the turn.
    stages: tuple[Stage, ...] = ()
    out_of_reach: tuple[int, ...] = ()  # Its units that can reach none of their targets.

    def in_turn(self, turn: int) -> "Notes":
        if turn == self.turn:
            return self
        return Notes(turn, tuple(replace(clan, orders=None) for clan in self.clans), self.feints)

    def of(self, command: int) -> ClanNotes:
        return next((clan for clan in self.clans if clan.command == command), None) or ClanNotes(command)

    def with_clan(self, changed: ClanNotes) -> "Notes":
        others = (clan for clan in self.clans if clan.command != changed.command)
        return replace(self, clans=(*others, changed))

    def past(self, stage: Stage) -> "Notes":
        return self if stage in self.stages else replace(self, stages=(*self.stages, stage))

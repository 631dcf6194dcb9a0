"""What honour and heroes add to a battle's state. All of it is public."""

from dataclasses import dataclass, field
from typing import Literal

from battles.companion.rules.cards import Deck, Order, starter_deck
from core.text.messages import Message

PipDie = Literal["d4", "d6", "average", "d6+1"]


@dataclass(frozen=True)
class Scores:
    """The figures that are ours and not the author's, which each game may change."""

    award: int = 1  # R36
    pip_die: PipDie = "d6"  # R36b
    order_cost: int = 1  # R37a
    signal_needs: int = 3  # R38
    signal_step: int = 12
    signal_combat: int = 1
    successors: tuple[PipDie, ...] = ("d4", "d6", "d6", "d6", "average", "d6+1")  # R39
    hero_succeeds: int = 9  # R40
    hero_fails: int = 5
    crossing: int = 2  # R42


@dataclass(frozen=True)
class HonourTerms:
    """The terms of honour and heroes, which are fixed when the battle begins."""

    referee: bool = False
    deck: Deck = field(default_factory=starter_deck)
    scores: Scores = Scores()


@dataclass(frozen=True)
class Errand:
    """What a messenger carries. With no order, it is seppuku."""

    order: Order | None
    card: int | None = None


@dataclass(frozen=True)
class Leader:
    """A commander's orders and pips. Cards are known by their place in the deck."""

    command: int
    die: PipDie
    order: Order = "hold"
    card: int | None = None
    turns_held: int = 0
    errand: Errand | None = None
    in_combat: bool = False
    ones: int = 0  # Rolls of 1 pip, running.
    lost_before: int = 0  # Strength that was lost under those whom he succeeded.
    stunned: bool = False  # His head was taken, so the command sits out its next turn.
    # These two wait for an answer.
    misread: int | None = None
    condemned: bool = False
    # These lapse at the end of the turn.
    pips: int = 0
    rolled: bool = False
    ordered: bool = False
    free_card: bool = False


@dataclass(frozen=True)
class Hero:
    unit: int
    name: str = ""
    fate: Message | None = None  # How he died.
    stands: int = 0  # The rolls that he has made as a rearguard who still holds.
    crossing: bool = False
    # These lapse at the end of the turn.
    acted: bool = False
    charged: int | None = None  # The unit that his friends may follow him against.


@dataclass(frozen=True)
class Entry:
    number: int
    side: int
    points: int
    deed: str | Message  # As a player typed it, or as the rules name it.
    turn: int


@dataclass(frozen=True)
class Gauntlet:
    """A challenge that waits for its answer."""

    hero: int
    against: int  # A command's id for its leader, or a unit's for its hero.


@dataclass(frozen=True)
class MoraleTest:
    number: int
    side: int
    cause: Message
    unit: int | None = None  # None when the players must measure which units test.
    restores: bool = False


@dataclass(frozen=True)
class Honour:
    leaders: tuple[Leader, ...] = ()
    heroes: tuple[Hero, ...] = ()
    ledger: tuple[Entry, ...] = ()
    claims: tuple[Entry, ...] = ()
    gauntlet: Gauntlet | None = None
    tests: tuple[MoraleTest, ...] = ()
    # The sides that may still set their opening orders.
    opening: tuple[int, ...] = (0, 1)
    count: int = 0  # Numbers entries and tests.

    def leader(self, command: int) -> Leader:
        return next(each for each in self.leaders if each.command == command)

    @property
    def misread(self) -> bool:
        return any(each.misread is not None for each in self.leaders)

    @property
    def condemned(self) -> bool:
        return any(each.condemned for each in self.leaders)

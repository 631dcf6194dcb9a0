"""What a sonae battle is made of. Nothing in it is secret."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from core.engine.game import Viewer, digest
from core.text.messages import Message
from pregame.rules.figures import PIECES
from pregame.rules.shapes import Point, Shape, Table

Base = Literal["samurai", "ashigaru", "arquebus", "bow"]
Bases = tuple[Base, ...]
Face = Literal["front", "flank", "rear"]
Kind = Literal["shoot", "assault"]
Step = Literal["deploy", "activate", "react", "act", "pick", "over"]
Ending = Literal["commander", "half", "nightfall", "conceded"]

SIDES = (0, 1)
BASES: Bases = ("samurai", "ashigaru", "arquebus", "bow")
FACES: tuple[Face, ...] = ("front", "flank", "rear")
ROW = 3
SIZE = 4
MOVE = 6
DIFFICULT_MOVE = 3
RANGE = 12
REACTION = 4
DEPLOYMENT = 8
DIFFICULT = ("river", "forest", "marsh", "steep-hill")


@dataclass(frozen=True)
class Spot:
    """A sonae's centre, and the way that it faces in degrees from +x towards +y."""

    x: float
    y: float
    facing: float

    @property
    def centre(self) -> Point:
        return (self.x, self.y)


@dataclass(frozen=True)
class Piece:
    kind: str  # A key of the pregame's PIECES.
    shape: Shape
    name: str = ""

    @property
    def title(self) -> str | Message:
        return self.name or PIECES[self.kind].label

    @property
    def difficult(self) -> bool:
        return self.kind in DIFFICULT

    @property
    def hides(self) -> bool:
        return PIECES[self.kind].hides


@dataclass(frozen=True)
class Sonae:
    id: int  # Its place in `Board.sonae`.
    lord: str
    side: int | None  # None until a waverer has taken a side.
    front: Bases
    behind: Bases
    quality: int = 3
    commander: bool = False
    waverer: bool = False
    spot: Spot | None = None  # None off the table, and when there is no map.
    lost: Bases = ()
    eliminated: bool = False
    # The next four last for one side's turn.
    activated: bool = False
    reacted: bool = False
    rearranged: bool = False
    disengaged: bool = False

    @property
    def bases(self) -> Bases:
        return self.front + self.behind

    @property
    def rows(self) -> tuple[Bases, ...]:
        """The bases in rows, with the front row first."""
        return tuple(self.bases[start : start + ROW] for start in range(0, len(self.bases), ROW))

    @property
    def in_play(self) -> bool:
        return self.side is not None and not self.eliminated


@dataclass(frozen=True)
class Side:
    name: str
    automatic_picks: bool = True
    automatic_reactions: bool = False
    ready: bool = True


@dataclass(frozen=True)
class Wavering:
    """How a lord who waits off the table takes a side."""

    near: Point
    from_turn: int
    joins: tuple[tuple[int, ...], tuple[int, ...]]  # The faces that win him for each side.


@dataclass(frozen=True)
class Activation:
    sonae: int
    actions: int  # Those not yet spent.
    failures: int = 0
    reaction: bool = False


@dataclass(frozen=True)
class Fight:
    """An attack that has been declared, and waits for a pick."""

    kind: Kind
    attacker: int
    target: int
    face: Face
    aimed: bool


@dataclass(frozen=True)
class Choice:
    """A pick among a sonae's bases: those that meet an attack, the one lost, or the one that fills a gap."""

    kind: Literal["meet", "loss", "gap"]
    side: int
    sonae: int
    options: tuple[Bases, ...]
    fight: Fight


@dataclass(frozen=True)
class Result:
    winner: int | None
    ending: Ending


@dataclass(frozen=True)
class Board:
    title: str
    table: Table
    sides: tuple[Side, Side]
    sonae: tuple[Sonae, ...]
    terrain: tuple[Piece, ...]
    last_turn: int
    mapped: bool = True
    lower_loses: bool = False  # The house rule of R75.
    wavering: Wavering | None = None
    turn: int = 1
    active: int = 0
    activation: Activation | None = None
    offers: int = 0  # Reactions still on offer to the side that is not active.
    reaction: Activation | None = None
    choice: Choice | None = None
    result: Result | None = None
    decisions: int = 0  # How many have been made, so that a stale form can be told.

    @property
    def step(self) -> Step:
        if self.result:
            return "over"
        if not (self.sides[0].ready and self.sides[1].ready):
            return "deploy"
        if self.choice:
            return "pick"
        if self.offers and not self.reaction:
            return "react"
        return "act" if self.activation else "activate"

    @property
    def awaited(self) -> int | None:
        """The side that decides now."""
        if self.result:
            return None
        if self.step == "deploy":
            return int(self.sides[0].ready)
        if self.choice:
            return self.choice.side
        return 1 - self.active if self.offers or self.reaction else self.active

    @property
    def acting(self) -> Activation | None:
        """The activation or reaction whose actions are being spent."""
        return self.reaction or (None if self.offers else self.activation)

    @property
    def actor(self) -> Sonae:
        assert self.acting
        return self.sonae[self.acting.sonae]

    @property
    def undecided(self) -> Sonae | None:
        """A lord who has yet to take a side."""
        return next((each for each in self.sonae if each.side is None), None)

    @property
    def terrain_stamp(self) -> str:
        return f"terrain-{digest(self.terrain)}"

    def army(self, side: int) -> list[Sonae]:
        """A side's sonae that are still in play."""
        return [each for each in self.sonae if each.side == side and not each.eliminated]

    def enemies(self, sonae: Sonae) -> list[Sonae]:
        return [] if sonae.side is None else self.army(1 - sonae.side)

    def with_sonae(self, id: int, **changes: Any) -> "Board":
        changed = replace(self.sonae[id], **changes)
        return replace(self, sonae=(*self.sonae[:id], changed, *self.sonae[id + 1 :]))

    def with_side(self, side: int, **changes: Any) -> "Board":
        changed = replace(self.sides[side], **changes)
        return replace(self, sides=(self.sides[0], changed) if side else (changed, self.sides[1]))


@dataclass(frozen=True)
class View:
    viewer: Viewer
    board: Board

    @property
    def deciding(self) -> bool:
        """Whether the viewer has a decision to make. Both sides deploy at once."""
        if self.viewer is None or self.viewer not in SIDES:
            return False
        deploying = self.board.step == "deploy"
        return not self.board.sides[self.viewer].ready if deploying else self.board.awaited == self.viewer

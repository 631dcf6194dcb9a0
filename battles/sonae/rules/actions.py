"""What a player may do. A sonae is named by its id, and a piece of terrain by its place in the list."""

from dataclasses import dataclass

from battles.sonae.rules.state import Bases, Face
from pregame.rules.shapes import Point, Shape


class Action:
    pass


@dataclass(frozen=True)
class Place(Action):
    sonae: int
    to: Point
    facing: float | None = None


@dataclass(frozen=True)
class ShiftTerrain(Action):
    piece: int
    shape: Shape


@dataclass(frozen=True)
class Ready(Action):
    terrain_seen: str | None = None  # A `Board.terrain_stamp`. None agrees to any.


@dataclass(frozen=True)
class Activate(Action):
    sonae: int
    dice: int


@dataclass(frozen=True)
class EndTurn(Action):
    pass


@dataclass(frozen=True)
class React(Action):
    sonae: int


@dataclass(frozen=True)
class Decline(Action):
    """Lets every reaction now on offer go."""


@dataclass(frozen=True)
class Move(Action):
    to: Point | None = None  # With a map.
    facing: float | None = None  # None leaves it to the rules.
    leaves_melee: bool = False  # With no map.


@dataclass(frozen=True)
class Shoot(Action):
    target: int
    aimed: bool = False
    face: Face = "front"  # With no map.
    front: Bases | None = None  # None brings the best bases forward.


@dataclass(frozen=True)
class Assault(Action):
    target: int
    aimed: bool = False  # A targeted assault.
    face: Face = "front"
    front: Bases | None = None


@dataclass(frozen=True)
class Rearrange(Action):
    front: Bases


@dataclass(frozen=True)
class Finish(Action):
    """Gives up what is left of an activation or a reaction."""


@dataclass(frozen=True)
class Pick(Action):
    bases: Bases


@dataclass(frozen=True)
class SetAutomatic(Action):
    picks: bool
    reactions: bool


@dataclass(frozen=True)
class Concede(Action):
    pass

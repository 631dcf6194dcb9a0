"""The computer's deployment, as the battle remembers it. It is open to all, and never changes.

Places are in inches and in the computer's own axes: `x` from its left hand, `y` from its own edge.
"""

from dataclasses import dataclass

from core.text.messages import Message
from pregame.rules.temperament import Aim, Temperament


@dataclass(frozen=True)
class Ground:
    name: Message  # As in `Board.pieces`.
    kind: str
    # On a real table, only the middle of the half that it was rolled for.
    x: float
    y: float


@dataclass(frozen=True)
class Post:
    """Where a command began, and what for. One that was delayed or held back has no post."""

    command: int
    x: float
    y: float
    aim: Aim
    piece: Message | None = None  # The ground that it holds or makes for.


@dataclass(frozen=True)
class Plan:
    temperament: Temperament
    posts: tuple[Post, ...] = ()
    pieces: tuple[Ground, ...] = ()
    width: int = 72
    depth: int = 48
    # Whether the pieces' places are known, which on a real table they are not.
    measured: bool = True
    points: int = 0  # Its army's limit, in a battle with no pregame.

    def post(self, command: int) -> Post | None:
        return next((post for post in self.posts if post.command == command), None)

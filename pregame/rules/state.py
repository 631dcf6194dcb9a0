"""A pregame's state: a board that is open to all, and beside it each player's secrets.

A secret reaches the board only when a rule copies it there. Those are the reveal points:
the lists (less stratagems) when both are in; the bids when both are sealed; terrain selections
when both are sealed, or at once when one player goes first; which units are held back when
deployment begins; rival plans in one piece when it ends; and the computer's plans when the player
asks for them on the battle sheet.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Discriminator

from armies.rules.army import Army, Clan, Unit
from armies.rules.catalogue import Catalogue
from core.engine.game import Viewer
from core.engine.lineup import Team
from core.text.messages import Message
from pregame.rules.figures import AREAS, KINDS, Row
from pregame.rules.shapes import Point, Shape
from pregame.rules.temperament import Temperament
from pregame.rules.terms import Terms

SIDES = (0, 1)
HOST = 0

Step = Literal[
    "muster",
    "allocation",
    "choice",
    "tables",
    "logistics",
    "garrison",
    "delay",
    "ninja",
    "going-first",
    "selection",
    "replacement",
    "piece",
    "placement",
    "discard",
    "reply",
    "plans",
    "maku",
    "deployment",
    "battle",
    "over",
]
ORDER: tuple[Step, ...] = get_args(Step)

# What a side may hand to the computer.
Duty = Literal["terrain", "replies", "maku"]
DUTIES: tuple[Duty, ...] = get_args(Duty)

# Any of the dataclasses that the table of actions lists.
Action: TypeAlias = object


@dataclass(frozen=True)
class FlankMarch:
    clan: int
    flank: Literal["left", "right"]  # As its owner sees the table.
    stratagem: Literal["flank-march"] = "flank-march"


@dataclass(frozen=True)
class Ambush:
    troops: int  # A clan's id or a unit's.
    piece: int
    cover: Literal["in", "behind"]
    spot: Point | None = None  # None on the real table.
    stratagem: Literal["ambush"] = "ambush"


@dataclass(frozen=True)
class Woodpecker:
    clan: int
    piece: int
    stratagem: Literal["woodpecker"] = "woodpecker"


@dataclass(frozen=True)
class Guides:
    clan: int
    piece: int
    stratagem: Literal["guides"] = "guides"


Plan = Annotated[FlankMarch | Ambush | Woodpecker | Guides, Discriminator("stratagem")]


@dataclass(frozen=True)
class BroughtClans:
    """What a partner has put into the side's army, and from which of their lists."""

    player: int
    clans: tuple[Clan, ...]
    list_id: str = ""


@dataclass(frozen=True)
class Secrets:
    army: Army | None = None
    bids: dict[str, int] | None = None
    selection: tuple[str, ...] | None = None
    # One for each of the army's stratagems; None where it needs no plan, or is lost.
    plans: tuple[Plan | None, ...] | None = None
    # The stored list that the army was copied from, for its record. Empty if there is none.
    list_id: str = ""
    # The army ends in these partners' clans, and was `before_partners` without them.
    partners: tuple[BroughtClans, ...] = ()
    before_partners: Army | None = None

    @property
    def own_army(self) -> Army | None:
        return self.before_partners or self.army


@dataclass(frozen=True)
class Force:
    """All that both players know of one side."""

    # As the tables have changed it, one unit to a line, with no stratagems. Empty until both lists are in.
    army: Army = field(default_factory=lambda: Army("", "other"))
    points: int = 0
    general_rating: int = 0
    chest: int = 0
    bids: dict[str, int] | None = None
    to_roll: tuple[str, ...] = ()
    tables: dict[str, int] = field(default_factory=dict)
    re_rolls: int = 0
    re_roll_dice: tuple[int, ...] = ()
    free_units: tuple[int, ...] = ()
    garrison: Unit | None = None
    delayed_clan: int | None = None
    ninja_victims: tuple[int, ...] = ()
    selection: tuple[str, ...] | None = None
    replacements: int = 0
    to_place: tuple[str, ...] = ()
    maku: Point | None = None
    delegated: tuple[Duty, ...] = ()
    # The moves that the computer made for it: each one's step, and how many pieces had been rolled for.
    stood_in: tuple[tuple[Step, int], ...] = ()
    # Units' ids. On paper: clans' ids, and a clan's id negated for each single unit of it.
    held_back: tuple[int, ...] = ()
    revealed: tuple[Plan, ...] = ()
    # The rest of its plans, once it has given them up for the battle sheet.
    laid_open: tuple[Plan, ...] | None = None
    # From a quick muster: its clans have no units here, and its points are unknown.
    on_paper: bool = False

    def result(self, area: str) -> Row:
        """What this side rolled in an area. An area that it did not roll gives nothing."""
        return AREAS[area].row(self.tables[area]) if area in self.tables else Row(0)


@dataclass(frozen=True)
class Piece:
    number: int
    owner: int
    kind: str
    roll: int
    fate: Literal["in-hand", "standing", "discarded", "removed"] = "in-hand"
    reply: int | None = None
    placed: Shape | None = None
    final: Shape | None = None

    @property
    def label(self) -> Message:
        return Message("pregame.piece-name", kind=KINDS[self.kind].noun, number=self.number)

    @property
    def fixed(self) -> bool:
        """Whether a scenario laid it, with no roll and no reply."""
        return not self.roll


@dataclass(frozen=True)
class Result:
    winner: int | None  # None for a draw.
    units_lost: tuple[int, int]
    general_killed: tuple[bool, bool]


@dataclass(frozen=True)
class Board:
    terms: Terms
    catalogue: Catalogue
    step: Step = "muster"
    awaited: tuple[int, ...] = SIDES
    sides: tuple[Force, Force] = (Force(), Force())
    goes_first: int | None = None
    places_next: int | None = None
    # In the order that they were rolled for, numbered from 1.
    pieces: tuple[Piece, ...] = ()
    deploys_first: int | None = None
    result: Result | None = None
    teams: tuple[Team, Team] = (Team(), Team())
    # At the muster: the partners who have brought clans or taken a share, and the sides that will not wait.
    decided: tuple[int, ...] = ()
    starting: tuple[int, ...] = ()
    # The computer's, if it was picked or drawn as the game was started.
    temperament: Temperament | None = None

    @property
    def standing(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.fate == "standing"]

    @property
    def is_sealed(self) -> bool:
        """Whether this step's moves are made unseen."""
        unseen_selection = self.step == "selection" and self.goes_first is None
        return unseen_selection or self.step in ("muster", "allocation", "plans")

    def reached(self, step: Step) -> bool:
        return ORDER.index(step) <= ORDER.index(self.step)


@dataclass(frozen=True)
class State:
    board: Board
    secrets: tuple[Secrets, Secrets] = (Secrets(), Secrets())

    def with_board(self, board: Board) -> "State":
        return replace(self, board=board)

    def with_force(self, side: int, force: Force) -> "State":
        first, second = self.board.sides
        return self.with_board(replace(self.board, sides=(first, force) if side else (force, second)))

    def with_secrets(self, side: int, secrets: Secrets) -> "State":
        first, second = self.secrets
        return replace(self, secrets=(first, secrets) if side else (secrets, second))

    def awaiting(self, *sides: int) -> "State":
        return self.with_board(replace(self.board, awaited=tuple(sorted(set(sides)))))

    def done(self, side: int) -> "State":
        return self.awaiting(*(other for other in self.board.awaited if other != side))


@dataclass(frozen=True)
class View:
    viewer: Viewer
    board: Board
    secrets: Secrets  # The viewer's own. A spectator's are empty.


def view(state: State, viewer: Viewer) -> View:
    return View(viewer, state.board, Secrets() if viewer is None else state.secrets[viewer])


def enemy(side: int) -> int:
    return 1 - side

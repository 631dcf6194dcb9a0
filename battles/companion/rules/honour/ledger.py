"""The honour ledger, and who judges an award (R36)."""

from dataclasses import dataclass

from armies.rules.limits import CONTROL_CHARACTER, LONGEST_NAME
from battles.companion.rules.honour.layer import honour_of, terms_of, with_honour
from battles.companion.rules.honour_state import Entry
from battles.companion.rules.moves import is_playing
from battles.companion.rules.state import NEUTRAL, SIDES, Board, View, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused, Viewer
from core.text.messages import Message

MOST_POINTS = 9
MOST_CLAIMS = 20
MOST_ENTRIES = 500


@dataclass(frozen=True)
class Award:
    """An award from its judge stands at once. From anybody else it is a claim."""

    side: int
    deed: str
    points: int


@dataclass(frozen=True)
class Judge:
    claim: int
    agreed: bool


def totals(board: Board) -> tuple[int, int]:
    first, second = (sum(e.points for e in honour_of(board).ledger if e.side == side) for side in SIDES)
    return first, second


def judge_of(board: Board, side: int, points: int) -> int:
    """The referee judges an award, or else the player whom it goes against."""
    return NEUTRAL if terms_of(board).referee else enemy(side) if points > 0 else side


def judges(board: Board, actor: Viewer, side: int, points: int) -> bool:
    return actor is not None and (board.alone or actor == judge_of(board, side, points))


def verdicts(board: Board, actor: Viewer, entry: Entry) -> tuple[bool, ...]:
    """The answers open to the actor. Once a result is reported, a player may give way (R36a)."""
    if judges(board, actor, entry.side, entry.points):
        return True, False
    if board.result is None or actor not in SIDES:
        return ()
    return ((actor == entry.side) != (entry.points > 0),)


def enter(board: Board, side: int, points: int, deed: str | Message, context: ActionContext) -> Board:
    honour = honour_of(board)
    context.log(
        "honour.honour.gained" if points > 0 else "honour.honour.lost", side, points=abs(points), deed=deed
    )
    entry = Entry(honour.count + 1, side, points, deed, board.turn)
    return with_honour(board, ledger=(*honour.ledger, entry), count=entry.number)


def claim(board: Board, side: int, points: int, deed: str | Message, context: ActionContext) -> Board:
    if board.alone:
        return enter(board, side, points, deed, context)
    honour = honour_of(board)
    context.log("honour.claim", side, points=points, deed=deed)
    entry = Entry(honour.count + 1, side, points, deed, board.turn)
    return with_honour(board, claims=(*honour.claims, entry), count=entry.number)


def award(board: Board, actor: int, action: Award, context: ActionContext) -> Board:
    honour, deed = honour_of(board), action.deed.strip().rstrip(". ")
    if action.side not in SIDES:
        raise Refused("honour.no-such-side", "side")
    if len(deed) > LONGEST_NAME:
        raise Refused("honour.deed-too-long", "deed", most=LONGEST_NAME)
    if CONTROL_CHARACTER.search(deed):
        raise Refused("honour.deed-control-character", "deed")
    if not deed:
        raise Refused("honour.no-deed", "deed")
    if not 0 < abs(action.points) <= MOST_POINTS:
        raise Refused("honour.points-range", "points", most=MOST_POINTS)
    if len(honour.ledger) >= MOST_ENTRIES:
        raise Refused("honour.ledger-full", most=MOST_ENTRIES)
    if judges(board, actor, action.side, action.points):
        return enter(board, action.side, action.points, deed, context)
    if len(honour.claims) >= MOST_CLAIMS:
        raise Refused("honour.too-many-claims", most=MOST_CLAIMS)
    return claim(board, action.side, action.points, deed, context)


def judge(board: Board, actor: int, action: Judge, context: ActionContext) -> Board:
    claims = honour_of(board).claims
    entry = next((each for each in claims if each.number == action.claim), None)
    if entry is None:
        raise Refused("honour.claim-judged")
    if action.agreed not in verdicts(board, actor, entry):
        raise Refused("honour.not-your-claim", ruling="R36")
    board = with_honour(board, claims=tuple(each for each in claims if each != entry))
    if action.agreed:
        return enter(board, entry.side, entry.points, entry.deed, context)
    context.log("honour.no-honour", deed=entry.deed)
    return board


def has_a_say(seen: View) -> bool:
    refereeing = seen.viewer == NEUTRAL and terms_of(seen.board).referee
    return seen.board.step == "battle" and (is_playing(seen) or refereeing)


def to_judge(seen: View) -> list[Entry]:
    return [each for each in honour_of(seen.board).claims if verdicts(seen.board, seen.viewer, each)]

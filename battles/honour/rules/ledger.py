"""The honour ledger, and who judges an award (R36)."""

from dataclasses import dataclass

from armies.rules.limits import name_fault
from battles.companion.rules.moves import in_the_open
from battles.companion.rules.state import SIDES, THIRD_SEAT, Board, View, enemy
from battles.honour.rules.layer import changed, honour_of, in_honour_battle, terms_of
from battles.honour.rules.state import Entry
from core.engine.context import ActionContext
from core.engine.game import Refused, Viewer

MOST_POINTS = 9
MOST_CLAIMS = 20
MOST_ENTRIES = 500


@dataclass(frozen=True)
class Award:
    """From its judge it stands at once. From anybody else it is a claim."""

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
    """With no referee, the player whom it goes against."""
    return THIRD_SEAT if terms_of(board).referee else enemy(side) if points > 0 else side


def judges(board: Board, seat: Viewer, side: int, points: int) -> bool:
    return seat is not None and (board.alone or seat == judge_of(board, side, points))


def verdicts(board: Board, seat: Viewer, entry: Entry) -> tuple[bool, ...]:
    """R36a: once a result is reported a player may give way, so that an absent judge stalls nothing."""
    if judges(board, seat, entry.side, entry.points):
        return True, False
    if board.result is None or seat not in SIDES:
        return ()
    return ((seat == entry.side) != (entry.points > 0),)


def enter(board: Board, side: int, points: int, deed: str, context: ActionContext) -> Board:
    honour = honour_of(board)
    context.note("honour", side, f"{'gains' if points > 0 else 'loses'} {abs(points)} honour: {deed}.")
    entry = Entry(honour.count + 1, side, points, deed, board.turn)
    return changed(board, ledger=(*honour.ledger, entry), count=entry.number)


def claim(board: Board, side: int, points: int, deed: str, context: ActionContext) -> Board:
    if board.alone:
        return enter(board, side, points, deed, context)
    honour = honour_of(board)
    context.note("claim", side, f"is put forward for {points:+} honour: {deed}.")
    entry = Entry(honour.count + 1, side, points, deed, board.turn)
    return changed(board, claims=(*honour.claims, entry), count=entry.number)


def award(board: Board, seat: int, action: Award, context: ActionContext) -> Board:
    honour, deed = honour_of(board), action.deed.strip().rstrip(". ")
    if action.side not in SIDES:
        raise Refused("Honour goes to one of the two sides.", "side")
    if fault := name_fault(deed) or (None if deed else "Say what the deed was."):
        raise Refused(fault.replace("A name", "A deed"), "deed")
    if not 0 < abs(action.points) <= MOST_POINTS:
        raise Refused(f"An award is from 1 to {MOST_POINTS} points, or as many below zero.", "points")
    if len(honour.ledger) >= MOST_ENTRIES:
        raise Refused(f"The ledger is full, at {MOST_ENTRIES} entries.")
    if judges(board, seat, action.side, action.points):
        return enter(board, action.side, action.points, deed, context)
    if len(honour.claims) >= MOST_CLAIMS:
        raise Refused(f"{MOST_CLAIMS} claims are waiting already. Have those judged first.")
    return claim(board, action.side, action.points, deed, context)


def judge(board: Board, seat: int, action: Judge, context: ActionContext) -> Board:
    claims = honour_of(board).claims
    entry = next((each for each in claims if each.number == action.claim), None)
    if entry is None:
        raise Refused("That claim has been judged.")
    if action.agreed not in verdicts(board, seat, entry):
        raise Refused("That claim is not yours to judge.", ruling="R36")
    board = changed(board, claims=tuple(each for each in claims if each != entry))
    if action.agreed:
        return enter(board, entry.side, entry.points, entry.deed, context)
    context.note("no-honour", None, f"No award is made: {entry.deed}.")
    return board


def to_judge(seen: View) -> list[Entry]:
    claims = honour_of(seen.board).claims
    return [each for each in claims if verdicts(seen.board, seen.viewer, each)]


def _has_a_say(seen: View) -> bool:
    board = seen.board
    refereeing = board.honour and board.step == "battle" and seen.viewer == THIRD_SEAT
    return in_honour_battle(seen) or bool(refereeing and terms_of(board).referee)


MOVES = {
    Award: in_the_open(award, _has_a_say),
    Judge: in_the_open(judge, lambda seen: _has_a_say(seen) and bool(to_judge(seen))),
}

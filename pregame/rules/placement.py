"""Step 5, second part: rolling for each piece, placing it, and the opponent's reply."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules.figures import PIECES
from pregame.rules.fitting import check_move, check_placement
from pregame.rules.shapes import Shape
from pregame.rules.state import Piece, State, enemy
from pregame.rules.zones import rolled_zone

# How far each face of the reply lets the opponent move a piece.
REACH = {3: 6, 4: 6, 5: 12}
REMOVES = 6


@dataclass(frozen=True)
class RollForPiece:
    kind: str


@dataclass(frozen=True)
class Place:
    shape: Shape | None  # None on the real table.


@dataclass(frozen=True)
class AskToDiscard:
    pass


@dataclass(frozen=True)
class AgreeToDiscard:
    pass


@dataclass(frozen=True)
class MovePiece:
    shape: Shape | None  # None on the real table.


@dataclass(frozen=True)
class RemovePiece:
    pass


@dataclass(frozen=True)
class LeavePiece:
    pass


def begin_piece(state: State, context: ActionContext) -> State:
    seat = state.board.places_next
    if seat is None:
        seat = context.roll_off(0, 1, "the first piece")
    return state.awaiting(seat if state.board.sides[seat].to_place else enemy(seat))


def roll_for_piece(state: State, seat: int, action: RollForPiece, context: ActionContext) -> State:
    side = state.board.sides[seat]
    if action.kind not in side.to_place:
        raise Refused("Pick one of the pieces that you have left.", "kind")
    die = context.roll(seat, f"where the {PIECES[action.kind].name.lower()} goes")
    piece = Piece(len(state.board.pieces) + 1, seat, action.kind, die.face)
    zone = rolled_zone(piece)
    where = zone.in_words("their own" if zone.seat == seat else "the opponent's")
    context.note("piece", seat, f"rolls for {piece.name}: {where}.", die)
    left = list(side.to_place)
    left.remove(action.kind)
    state = state.with_board(
        replace(state.board, pieces=(*state.board.pieces, piece), places_next=enemy(seat))
    )
    return state.with_side(seat, replace(side, to_place=tuple(left))).done(seat)


def begin_placement(state: State, context: ActionContext) -> State:
    return state.awaiting(state.board.pieces[-1].owner)


def place(state: State, seat: int, action: Place, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    shape = None if state.board.terms.real_table else check_placement(state.board, seat, action.shape)
    context.note("placed", seat, f"places {piece.name}.")
    return _in_hand(state, replace(piece, fate="standing", placed=shape, final=shape)).done(seat)


def ask_to_discard(state: State, seat: int, action: AskToDiscard, context: ActionContext) -> State:
    context.note("discard-asked", seat, f"says that {state.board.pieces[-1].name} will not fit.")
    return state.done(seat)


def begin_discard(state: State, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    return state.awaiting(enemy(piece.owner)) if piece.fate == "in-hand" else state


def agree_to_discard(state: State, seat: int, action: AgreeToDiscard, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    context.note("discarded", seat, f"agrees, and {piece.name} is discarded.")
    return _in_hand(state, replace(piece, fate="discarded")).done(seat)


def begin_reply(state: State, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    if piece.fate != "standing":
        return state
    seat = enemy(piece.owner)
    die = context.roll(seat, f"your reply to {piece.name}")
    context.note("reply", seat, f"replies to {piece.name}: {reply_in_words(die.face)}.", die)
    state = _in_hand(state, replace(piece, reply=die.face))
    return state.awaiting(seat) if die.face in (*REACH, REMOVES) else state


def reply_in_words(face: int) -> str:
    if face in REACH:
        return f"it may be moved up to {REACH[face]}″"
    return "it may be removed" if face == REMOVES else "it stays"


def move_piece(state: State, seat: int, action: MovePiece, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    assert piece.reply
    shape = (
        None if state.board.terms.real_table else check_move(state.board, action.shape, REACH[piece.reply])
    )
    context.note("moved", seat, f"moves {piece.name}.")
    return _in_hand(state, replace(piece, final=shape)).done(seat)


def remove_piece(state: State, seat: int, action: RemovePiece, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    context.note("removed", seat, f"removes {piece.name}.")
    return _in_hand(state, replace(piece, fate="removed", final=None)).done(seat)


def leave_piece(state: State, seat: int, action: LeavePiece, context: ActionContext) -> State:
    context.note("left", seat, f"leaves {state.board.pieces[-1].name} where it is.")
    return state.done(seat)


def _in_hand(state: State, piece: Piece) -> State:
    return state.with_board(replace(state.board, pieces=(*state.board.pieces[:-1], piece)))

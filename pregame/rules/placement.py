"""Step 5, second part: rolling for each piece, placing it, and the opponent's reply."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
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
    side = state.board.places_next
    if side is None:
        side = context.roll_off(0, 1, Message("pregame.for-first-piece"))
    return state.awaiting(side if state.board.sides[side].to_place else enemy(side))


def roll_for_piece(state: State, side: int, action: RollForPiece, context: ActionContext) -> State:
    force = state.board.sides[side]
    if action.kind not in force.to_place:
        raise Refused("pregame.piece-not-left", "kind")
    die = context.roll(side, Message("pregame.for-zone", kind=PIECES[action.kind].noun))
    piece = Piece(len(state.board.pieces) + 1, side, action.kind, die.face)
    zone = rolled_zone(piece)
    where = zone.described("own" if zone.side == side else "opponent")
    context.log("pregame.piece", side, die, piece=piece.label, where=where)
    left = list(force.to_place)
    left.remove(action.kind)
    state = state.with_board(
        replace(state.board, pieces=(*state.board.pieces, piece), places_next=enemy(side))
    )
    return state.with_force(side, replace(force, to_place=tuple(left))).done(side)


def begin_placement(state: State, context: ActionContext) -> State:
    return state.awaiting(state.board.pieces[-1].owner)


def place(state: State, side: int, action: Place, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    shape = None if state.board.terms.real_table else check_placement(state.board, side, action.shape)
    context.log("pregame.placed", side, piece=piece.label)
    return _in_hand(state, replace(piece, fate="standing", placed=shape, final=shape)).done(side)


def ask_to_discard(state: State, side: int, action: AskToDiscard, context: ActionContext) -> State:
    context.log("pregame.discard-asked", side, piece=state.board.pieces[-1].label)
    return state.done(side)


def begin_discard(state: State, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    return state.awaiting(enemy(piece.owner)) if piece.fate == "in-hand" else state


def agree_to_discard(state: State, side: int, action: AgreeToDiscard, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    context.log("pregame.discarded", side, piece=piece.label)
    return _in_hand(state, replace(piece, fate="discarded")).done(side)


def begin_reply(state: State, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    if piece.fate != "standing":
        return state
    side = enemy(piece.owner)
    die = context.roll(side, Message("pregame.for-reply", piece=piece.label))
    context.log("pregame.reply", side, die, piece=piece.label, outcome=_outcome(die.face))
    state = _in_hand(state, replace(piece, reply=die.face))
    return state.awaiting(side) if die.face in (*REACH, REMOVES) else state


def _outcome(face: int) -> Message:
    if face in REACH:
        return Message("pregame.may-be-moved", reach=REACH[face])
    return Message("pregame.may-be-removed" if face == REMOVES else "pregame.stays")


def move_piece(state: State, side: int, action: MovePiece, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    assert piece.reply
    shape = (
        None if state.board.terms.real_table else check_move(state.board, action.shape, REACH[piece.reply])
    )
    context.log("pregame.moved", side, piece=piece.label)
    return _in_hand(state, replace(piece, final=shape)).done(side)


def remove_piece(state: State, side: int, action: RemovePiece, context: ActionContext) -> State:
    piece = state.board.pieces[-1]
    context.log("pregame.removed", side, piece=piece.label)
    return _in_hand(state, replace(piece, fate="removed", final=None)).done(side)


def leave_piece(state: State, side: int, action: LeavePiece, context: ActionContext) -> State:
    context.log("pregame.left", side, piece=state.board.pieces[-1].label)
    return state.done(side)


def _in_hand(state: State, piece: Piece) -> State:
    return state.with_board(replace(state.board, pieces=(*state.board.pieces[:-1], piece)))

"""Step 5, first part: who goes first, which pieces each player selects, and who keeps a contested one."""

from collections import Counter
from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.allocation import winner_of
from pregame.rules.figures import FIGURES, NOTHING, PIECES
from pregame.rules.state import SIDES, Board, State, enemy


@dataclass(frozen=True)
class GoFirst:
    accept: bool


@dataclass(frozen=True)
class SelectTerrain:
    kinds: tuple[str, ...]


@dataclass(frozen=True)
class PickReplacements:
    kinds: tuple[str, ...]


def begin_going_first(state: State, context: ActionContext) -> State:
    board = state.board
    if "bid-goes-first" in board.terms.house_rules:
        return state.awaiting(*(side for side in SIDES if winner_of(board, "terrain") == side))
    return state.awaiting(*(side for side in SIDES if board.sides[side].result("terrain").effect))


def go_first(state: State, side: int, action: GoFirst, context: ActionContext) -> State:
    if not action.accept:
        context.log("pregame.going-first.declined", side)
        return state.done(side)
    context.log("pregame.going-first", side)
    return state.with_board(replace(state.board, goes_first=side, places_next=side)).done(side)


def room_for(board: Board, side: int) -> dict[str, int]:
    """How many more of each kind a player may take, going by the selections that are in the open."""
    own, theirs = (Counter(board.sides[each].selection) for each in (side, enemy(side)))
    own["river"] += _has_fixed_river(board)
    return {
        kind: max(0, piece.most - own[kind] - (theirs[kind] if _shared_cap(board, kind) else 0))
        for kind, piece in PIECES.items()
    }


def pieces_allowed(board: Board, side: int) -> range:
    """How many pieces may be picked. R20: up to as many as were lost, and at least enough to make two."""
    force, scenario = board.sides[side], board.terms.scenario
    least, most = (0, scenario.pieces) if scenario else (FIGURES.least_pieces, FIGURES.most_pieces)
    if not force.replacements:
        return range(least, most + 1)
    return range(max(0, least - len(force.to_place)), force.replacements + 1)


def begin_selection(state: State, context: ActionContext) -> State:
    board = state.board
    waiting = [side for side in SIDES if board.sides[side].selection is None]
    return state.awaiting(board.goes_first) if board.goes_first in waiting else state.awaiting(*waiting)


def select_terrain(state: State, side: int, action: SelectTerrain, context: ActionContext) -> State:
    kinds = _checked(state.board, side, action.kinds)
    if side in state.board.awaited and state.board.goes_first is None:
        context.log("pregame.selection-sealed", side)
    return state.with_secrets(side, replace(state.secrets[side], selection=kinds)).done(side)


def finish_selection(state: State, context: ActionContext) -> State:
    for side in SIDES:
        force, kinds = state.board.sides[side], state.secrets[side].selection
        if kinds is not None and force.selection is None:
            context.log("pregame.selection", side, pieces=itemised(kinds))
            state = state.with_force(side, replace(force, selection=kinds, to_place=kinds))
    for kind, piece in PIECES.items():
        excess = sum((force.selection or ()).count(kind) for force in state.board.sides) - piece.most
        if excess > 0 and _shared_cap(state.board, kind):
            prize = Message("pregame.for-river" if kind == "river" else "pregame.for-pieces", kind=piece.noun)
            loser = enemy(context.roll_off(0, 1, prize))
            force = state.board.sides[loser]
            kept = tuple((Counter(force.to_place) - Counter({kind: excess})).elements())
            context.log("pregame.piece-lost", loser, pieces=piece.several(excess))
            force = replace(force, selection=kept, to_place=kept, replacements=force.replacements + excess)
            state = state.with_force(loser, force)
    return state


def begin_replacement(state: State, context: ActionContext) -> State:
    # One at a time, so that replacements cannot clash in their turn.
    return state.awaiting(*[side for side in SIDES if state.board.sides[side].replacements][:1])


def pick_replacements(state: State, side: int, action: PickReplacements, context: ActionContext) -> State:
    force = state.board.sides[side]
    kinds = _checked(state.board, side, action.kinds)
    context.log("pregame.replacement", side, pieces=itemised(kinds))
    pieces = (*force.to_place, *kinds)
    return state.with_force(side, replace(force, selection=pieces, to_place=pieces, replacements=0)).done(
        side
    )


def itemised(kinds: tuple[str, ...]) -> tuple[Message, ...]:
    return tuple(PIECES[kind].several(count) for kind, count in Counter(kinds).items()) or (NOTHING,)


def _has_fixed_river(board: Board) -> bool:
    return any(piece.fixed and piece.kind == "river" for piece in board.pieces)


def _shared_cap(board: Board, kind: str) -> bool:
    return kind == "river" or "caps-per-table" in board.terms.house_rules


def _checked(board: Board, side: int, kinds: tuple[str, ...]) -> tuple[str, ...]:
    room, allowed = room_for(board, side), pieces_allowed(board, side)
    for kind, count in Counter(kinds).items():
        if kind not in PIECES:
            raise Refused("pregame.unknown-terrain", kind=kind)
        if count > room[kind]:
            code = "pregame.over-table-cap" if _shared_cap(board, kind) else "pregame.over-player-cap"
            raise Refused(code, kind, "R19", pieces=PIECES[kind].several(PIECES[kind].most))
    if len(kinds) not in allowed:
        code = "pregame.select-between" if len(allowed) > 1 else "pregame.select-exactly"
        raise Refused(code, "total", least=allowed[0], count=allowed[-1], selected=len(kinds))
    return tuple(sorted(kinds, key=list(PIECES).index))

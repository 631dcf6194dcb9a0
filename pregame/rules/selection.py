"""Step 5, first part: who goes first, which pieces each player selects, and who keeps a contested one."""

from collections import Counter
from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted, listed
from pregame.rules.allocation import winner_of
from pregame.rules.figures import FIGURES, PIECES
from pregame.rules.state import SEATS, Board, State, enemy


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
        return state.awaiting(*(seat for seat in SEATS if winner_of(board, "terrain") == seat))
    return state.awaiting(*(seat for seat in SEATS if board.sides[seat].result("terrain").effect))


def go_first(state: State, seat: int, action: GoFirst, context: ActionContext) -> State:
    if not action.accept:
        context.note("going-first", seat, "declines to go first with terrain.")
        return state.done(seat)
    context.note("going-first", seat, "goes first with terrain.")
    return state.with_board(replace(state.board, goes_first=seat, places_next=seat)).done(seat)


def room_for(board: Board, seat: int) -> dict[str, int]:
    """How many more of each kind a player may take, going by the selections that are in the open."""
    own, theirs = (Counter(board.sides[each].selection) for each in (seat, enemy(seat)))
    return {
        kind: max(0, piece.most - own[kind] - (theirs[kind] if _shared_cap(board, kind) else 0))
        for kind, piece in PIECES.items()
    }


def replacements_due(board: Board, seat: int) -> range:
    """R20: up to as many as were lost, and at least enough to make two pieces."""
    side = board.sides[seat]
    return range(max(0, FIGURES.least_pieces - len(side.to_place)), side.replacements + 1)


def begin_selection(state: State, context: ActionContext) -> State:
    board = state.board
    waiting = [seat for seat in SEATS if board.sides[seat].selection is None]
    return state.awaiting(board.goes_first) if board.goes_first in waiting else state.awaiting(*waiting)


def select_terrain(state: State, seat: int, action: SelectTerrain, context: ActionContext) -> State:
    kinds = _checked(state.board, seat, action.kinds, range(FIGURES.least_pieces, FIGURES.most_pieces + 1))
    if seat in state.board.awaited and state.board.goes_first is None:
        context.note("selection-sealed", seat, "seals a selection of terrain.")
    return state.with_secrets(seat, replace(state.secrets[seat], selection=kinds)).done(seat)


def finish_selection(state: State, context: ActionContext) -> State:
    for seat in SEATS:
        side, kinds = state.board.sides[seat], state.secrets[seat].selection
        if kinds is not None and side.selection is None:
            context.note("selection", seat, f"selects {in_words(kinds)}.")
            state = state.with_side(seat, replace(side, selection=kinds, to_place=kinds))
    for kind, piece in PIECES.items():
        excess = sum((side.selection or ()).count(kind) for side in state.board.sides) - piece.most
        if excess > 0 and _shared_cap(state.board, kind):
            prize = "the river" if kind == "river" else f"the {piece.name.lower()} pieces"
            loser = enemy(context.roll_off(0, 1, prize))
            side = state.board.sides[loser]
            kept = tuple((Counter(side.to_place) - Counter({kind: excess})).elements())
            context.note("piece-lost", loser, f"gives up {in_words((kind,) * excess)}.")
            side = replace(side, selection=kept, to_place=kept, replacements=side.replacements + excess)
            state = state.with_side(loser, side)
    return state


def begin_replacement(state: State, context: ActionContext) -> State:
    # One at a time, so that replacements cannot clash in their turn.
    return state.awaiting(*[seat for seat in SEATS if state.board.sides[seat].replacements][:1])


def pick_replacements(state: State, seat: int, action: PickReplacements, context: ActionContext) -> State:
    side = state.board.sides[seat]
    kinds = _checked(state.board, seat, action.kinds, replacements_due(state.board, seat))
    context.note("replacement", seat, f"takes {in_words(kinds)} instead.")
    pieces = (*side.to_place, *kinds)
    return state.with_side(seat, replace(side, selection=pieces, to_place=pieces, replacements=0)).done(seat)


def in_words(kinds: tuple[str, ...]) -> str:
    return listed(
        counted(
            count, PIECES[kind].name.lower(), {"marsh": "marshes", "rice-paddy": "rice paddies"}.get(kind, "")
        )
        for kind, count in Counter(kinds).items()
    )


def _shared_cap(board: Board, kind: str) -> bool:
    return kind == "river" or "caps-per-table" in board.terms.house_rules


def _checked(board: Board, seat: int, kinds: tuple[str, ...], allowed: range) -> tuple[str, ...]:
    room = room_for(board, seat)
    for kind, count in Counter(kinds).items():
        if kind not in PIECES:
            raise Refused(f"There is no terrain called {kind}.")
        if count > room[kind]:
            whole = "The table" if _shared_cap(board, kind) else "A player"
            raise Refused(f"{whole} may have at most {in_words((kind,) * PIECES[kind].most)}.", kind, "R19")
    if len(kinds) not in allowed:
        wanted = f"{allowed[0]} to {allowed[-1]} pieces" if len(allowed) > 1 else counted(allowed[0], "piece")
        raise Refused(f"Select {wanted}. You selected {len(kinds)}.", "total")
    return tuple(sorted(kinds, key=list(PIECES).index))

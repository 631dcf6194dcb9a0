"""Setting the terms, beginning the battle, and passing the turn."""

from dataclasses import dataclass, replace
from typing import get_args

from battles.companion.rules import delay, duty, maku
from battles.companion.rules.moves import in_the_open, is_playing, on_own_turn
from battles.companion.rules.state import SIDES, Board, Doubles, Terms, View, enemy
from battles.honour.rules import game as honour
from battles.honour.rules.terms import check_honour
from core.engine.context import ActionContext
from core.engine.game import Refused


@dataclass(frozen=True)
class ChangeTerms:
    terms: Terms


@dataclass(frozen=True)
class Begin:
    first: int | None  # None rolls off for it.


@dataclass(frozen=True)
class EndTurn:
    pass


def change_terms(board: Board, seat: int, action: ChangeTerms, context: ActionContext) -> Board:
    terms = action.terms
    if terms.companion != board.terms.companion:
        raise Refused("The rules that this battle is fought by cannot be changed.")
    check_honour(terms.honour, terms.companion)
    if terms.doubles not in get_args(Doubles):
        raise Refused("Pick what a double does in a duel.", "doubles", "R35")
    if terms != board.terms:
        context.note(
            "terms", seat if seat in SIDES else None, f"{'c' if seat in SIDES else 'C'}hanges the terms."
        )
    return replace(board, terms=terms)


def begin(board: Board, seat: int, action: Begin, context: ActionContext) -> Board:
    if action.first not in (*SIDES, None):
        raise Refused("One of the two sides moves first.", "first")
    first = context.roll_off(0, 1, "the first turn") if action.first is None else action.first
    board = replace(board, step="battle", turn=1, first=first, active=first)
    return _begin_turn(honour.begin(board, context) if board.terms.honour else board, context)


def end_turn(board: Board, seat: int, action: EndTurn, context: ActionContext) -> Board:
    if board.honour:
        board = honour.end_turn(board, context)
    ending, board = board.active, maku.lapse(board)
    board = board.with_commands(*(replace(each, roll=None, has_challenged=False) for each in board.commands))
    for clan in board.clans(ending):
        if clan.idle_until is not None and clan.idle_until <= board.turn:
            context.note("idle-ends", None, f"{clan.leader} holds back no longer.")
            board = board.with_commands(replace(clan, idle_until=None))
    following = enemy(ending)
    return _begin_turn(
        replace(board, active=following, turn=board.turn + (following == board.first)), context
    )


def _begin_turn(board: Board, context: ActionContext) -> Board:
    context.note("turn", board.active, f"begins turn {board.turn}.")
    if board.terms.companion:
        board = delay.begin_turn(maku.begin_turn(duty.begin_turn(board, context)), context)
    return honour.begin_turn(board, context) if board.honour else board


def _ready(seen: View) -> bool:
    return seen.board.step == "ready" and is_playing(seen)


MOVES = {
    ChangeTerms: in_the_open(change_terms, _ready),
    Begin: in_the_open(begin, _ready),
    EndTurn: in_the_open(end_turn, on_own_turn),
}

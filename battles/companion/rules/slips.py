"""Taking back a slip, with the opponent's consent. A roll, a reveal or a referee's word is final."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from battles.companion.rules.moves import Move, in_battle
from battles.companion.rules.state import SIDES, Board, Slip, State, Terms, View
from core.engine.context import ActionContext
from core.engine.game import Event, Refused

SLIPS_KEPT = 5


@dataclass(frozen=True)
class AskToTakeBack:
    slip: int  # Its number, so that a later action is not taken back in its place.


@dataclass(frozen=True)
class AnswerTakeBack:
    slip: int
    allowed: bool


def remember(before: State, after: State, events: Sequence[Event], final: bool) -> State:
    slips, board = after.slips, before.board
    if final or after.board.step != "battle" or any(event.dice for event in events):
        return replace(after, slips=replace(slips, kept=(), asked_by=None))
    if not events:
        return after
    untouched = set(after.board.units)
    units = tuple(unit for unit in board.units if unit not in untouched)
    changed = replace(board, terms=Terms(), units=units, result=None, lapsed=None)
    ids = tuple(unit.id for unit in board.units)
    told = next((event for event in events if event.kind == "turn"), events[0])
    slip = Slip(slips.count + 1, told.seat, told.text, changed, ids)
    return replace(
        after, slips=replace(slips, kept=(*slips.kept, slip)[-SLIPS_KEPT:], count=slip.number, asked_by=None)
    )


def ask(state: State, seat: int, action: AskToTakeBack, context: ActionContext) -> State:
    slip = _latest(state, action.slip)
    if state.board.alone:
        return _take_back(state, slip, context)
    return replace(state, slips=replace(state.slips, asked_by=seat))


def answer(state: State, seat: int, action: AnswerTakeBack, context: ActionContext) -> State:
    slip = _latest(state, action.slip)
    if action.allowed:
        return _take_back(state, slip, context)
    context.note("stands", seat, f"does not allow this to be taken back: “{slip.text.rstrip('.')}”.")
    return replace(state, slips=replace(state.slips, asked_by=None))


def _latest(state: State, number: int) -> Slip:
    if state.slips.kept[-1].number != number:
        raise Refused("Something else has happened since. Look again before you take it back.")
    return state.slips.kept[-1]


def _take_back(state: State, slip: Slip, context: ActionContext) -> State:
    units = {unit.id: unit for unit in (*state.board.units, *slip.board.units)}
    board: Board = replace(
        slip.board, terms=state.board.terms, units=tuple(units[id] for id in slip.unit_ids)
    )
    if slip.side is None:
        context.note("taken-back", None, f"Taken back: {slip.text}")
    else:
        context.note("taken-back", slip.side, f"has this taken back: “{slip.text.rstrip('.')}”.")
    return replace(state, board=board, slips=replace(state.slips, kept=state.slips.kept[:-1], asked_by=None))


def _may_ask(seen: View) -> bool:
    return in_battle(seen) and bool(seen.slips.kept) and seen.slips.asked_by is None


def _may_answer(seen: View) -> bool:
    return in_battle(seen) and seen.viewer in SIDES and seen.slips.asked_by not in (None, seen.viewer)


MOVES = {AskToTakeBack: Move(ask, _may_ask), AnswerTakeBack: Move(answer, _may_answer)}

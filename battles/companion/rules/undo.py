"""Taking back an action, with the opponent's consent. A roll, a reveal or a referee's word is final."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from battles.companion.rules.state import SIDES, State, Terms, Undo, Undoable, View
from core.engine.context import ActionContext, Event
from core.engine.game import Refused

DEPTH = 5


@dataclass(frozen=True)
class AskToUndo:
    number: int  # So that a later action is not taken back in its place.


@dataclass(frozen=True)
class AnswerUndo:
    number: int
    allowed: bool


def remember(before: State, after: State, events: Sequence[Event], final: bool) -> State:
    """Puts the action just made on the stack, or empties the stack if that action is final."""
    undo, board = after.undo, before.board
    if final or after.board.step != "battle" or any(event.dice for event in events):
        return replace(after, undo=Undo(count=undo.count))
    if not events:
        return after
    now = {unit.id: unit for unit in after.board.units}
    # Most are the very same objects, and need no comparing.
    units = tuple(unit for unit in board.units if now.get(unit.id) is not unit and now.get(unit.id) != unit)
    commands = () if board.commands == after.board.commands else board.commands
    changed = replace(board, terms=Terms(), commands=commands, units=units, result=None, lapsed=None)
    line = next((event for event in events if event.kind == "turn"), events[0])
    latest = Undoable(
        undo.count + 1, line.side, line.message, changed, tuple(unit.id for unit in board.units)
    )
    return replace(after, undo=Undo((*undo.stack, latest)[-DEPTH:], latest.number))


def ask(state: State, actor: int, action: AskToUndo, context: ActionContext) -> State:
    latest = _latest(state, action.number)
    if state.board.alone:
        return _take_back(state, latest, context)
    return replace(state, undo=replace(state.undo, asked_by=actor))


def answer(state: State, actor: int, action: AnswerUndo, context: ActionContext) -> State:
    latest = _latest(state, action.number)
    if action.allowed:
        return _take_back(state, latest, context)
    context.log("battle.stands", actor, line=latest.message)
    return replace(state, undo=replace(state.undo, asked_by=None))


def _latest(state: State, number: int) -> Undoable:
    if state.undo.stack[-1].number != number:
        raise Refused("battle.undo-overtaken")
    return state.undo.stack[-1]


def _take_back(state: State, latest: Undoable, context: ActionContext) -> State:
    units = {unit.id: unit for unit in (*state.board.units, *latest.board.units)}
    board = replace(
        latest.board,
        terms=state.board.terms,
        commands=latest.board.commands or state.board.commands,
        units=tuple(units[id] for id in latest.unit_ids),
    )
    code = "battle.taken-back" if latest.side is None else "battle.taken-back.own"
    context.log(code, latest.side, line=latest.message)
    return replace(state, board=board, undo=Undo(state.undo.stack[:-1], state.undo.count))


def may_answer(seen: View) -> bool:
    return seen.viewer in SIDES and seen.undo.asked_by not in (None, seen.viewer)

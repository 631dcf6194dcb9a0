"""Marks and turns as a phone queued them, perhaps long ago. Each counts once, and overwrites nothing."""

from dataclasses import dataclass, replace
from typing import Literal

from battles.companion.rules import marks, turns
from battles.companion.rules.moves import acts_for
from battles.companion.rules.queued_state import Clash, Heard
from battles.companion.rules.state import Board, State, Unit
from core.engine.context import ActionContext
from core.engine.game import Refused

Figure = Literal["casualties", "disordered", "shaken", "destroyed", "death-bound"]
MOST_DEVICES = 32
# The rolls that open a turn are of no use once it is over.
LAPSING = ("maku", "delayed", "elite")


@dataclass(frozen=True)
class QueuedMark:
    number: int  # Rises with each tap on its device.
    unit: int
    figure: Figure
    was: int  # As the device showed it. A mark is 1 or 0.
    now: int


@dataclass(frozen=True)
class QueuedTurn:
    number: int
    turn: int
    active: int


@dataclass(frozen=True)
class CatchUp:
    """A turn is sent by itself, so that its refusal costs no marks."""

    device: str
    taps: tuple[QueuedMark, ...] | QueuedTurn


@dataclass(frozen=True)
class SettleClash:
    unit: int
    casualties: int


def catch_up(state: State, actor: int, action: CatchUp, context: ActionContext) -> State:
    sender, taps = (actor, action.device), action.taps
    last = next((each.number for each in state.heard if (each.side, each.device) == sender), 0)
    if isinstance(taps, QueuedTurn):
        if taps.number <= last:
            return state
        board, last = _end_turn(state.board, actor, taps, context), taps.number
    else:
        if not (fresh := [tap for tap in taps if tap.number > last]):
            return state
        board, last = _mark(state.board, actor, action.device, fresh, context), fresh[-1].number
    others = (each for each in state.heard if (each.side, each.device) != sender)
    return replace(state, board=board, heard=(*others, Heard(*sender, last))[-MOST_DEVICES:])


def _mark(board: Board, actor: int, device: str, taps: list[QueuedMark], context: ActionContext) -> Board:
    """A run of taps on one figure is judged whole, so the outcome is the same whoever is back first."""
    if not all(0 <= tap.now <= marks.MOST_CASUALTIES for tap in taps):
        raise Refused("battle.casualties-range", most=marks.MOST_CASUALTIES)
    ends = {(tap.unit, tap.figure): tap.now for tap in taps}
    follows_on: dict[tuple[int, Figure], bool] = {}
    for tap in taps:
        unit, key = board.unit(tap.unit), (tap.unit, tap.figure)
        if key not in follows_on:
            follows_on[key] = not unit.absent and figure_of(unit, tap.figure) == tap.was
            if unit.absent:
                context.log("battle.mark-too-late", actor, unit=board.label(unit))
            elif tap.figure == "casualties":
                board = _compare(board, unit, tap.was, Clash(unit.id, ends[key], actor, device), context)
        if not follows_on[key]:
            continue
        if tap.figure == "casualties":
            board = marks.set_casualties(board, actor, marks.SetCasualties(unit.id, tap.now), context)
        else:
            board = marks.set_mark(board, actor, marks.SetMark(unit.id, tap.figure, bool(tap.now)), context)
    return board


def figure_of(unit: Unit, figure: Figure) -> int:
    return int(unit.death_bound != "no" if figure == "death-bound" else getattr(unit, figure))


def _compare(board: Board, unit: Unit, was: int, count: Clash, context: ActionContext) -> Board:
    """A device's new count replaces any that it gave before. Taps that cancel out say nothing."""
    if count.casualties == was:
        return board
    kept = tuple(each for each in board.clashes if (each.unit, each.device) != (unit.id, count.device))
    if unit.casualties in (was, count.casualties):
        return replace(board, clashes=kept)
    label = board.label(unit)
    context.log("battle.clash", count.side, unit=label, count=count.casualties, marked=unit.casualties)
    return replace(board, clashes=(*kept, count)[-len(board.units) * 2 :])


def _end_turn(board: Board, actor: int, tap: QueuedTurn, context: ActionContext) -> Board:
    """R149. With no signal a phone cannot wait to hear that the other player has finished."""
    if board.time_up or (tap.turn, tap.active) != (board.turn, board.active):
        return board
    if not acts_for(board, actor, board.active):
        context.log("battle.turn-ended-for", actor)
    kept = tuple(due for due in board.dues if due.kind not in LAPSING)
    if kept != board.dues:
        context.log("battle.rolls-lapse")
    return turns.end_turn(replace(board, dues=kept), board.active, turns.EndTurn(), context)


def settle(board: Board, actor: int, action: SettleClash, context: ActionContext) -> Board:
    unit = board.unit(action.unit)
    counts = [each.casualties for each in board.clashes if each.unit == unit.id]
    if not counts and action.casualties == unit.casualties:
        return board
    if not counts or action.casualties not in (unit.casualties, *counts):
        raise Refused("battle.clash-settled")
    context.log("battle.clash-settled-at", actor, unit=board.label(unit), count=action.casualties)
    board = replace(board, clashes=tuple(each for each in board.clashes if each.unit != unit.id))
    return board.with_units(marks.with_casualties(board, unit, action.casualties))


def follow(board: Board) -> Board:
    """A clash is over once the board has come to the same count."""
    if not board.clashes:
        return board
    left = tuple(each for each in board.clashes if board.unit(each.unit).casualties != each.casualties)
    return replace(board, clashes=left)

"""Marks and turns as a phone queued them, perhaps long ago. Each counts once, and overwrites nothing."""

from dataclasses import dataclass, replace
from typing import Literal

from battles.companion.rules import marks, turns
from battles.companion.rules.combat import engagements
from battles.companion.rules.moves import acts_for
from battles.companion.rules.queued_state import Clash, Heard
from battles.companion.rules.state import Board, State, Unit
from core.engine.context import ActionContext
from core.engine.game import Refused

Figure = Literal["casualties", "disordered", "shaken", "destroyed", "death-bound"]
MOST_DEVICES = 32
MOST_COUNTS = 60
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


@dataclass(frozen=True)
class CatchUp:
    """A turn is sent by itself, so that its refusal costs no marks."""

    device: str
    # The turn that the device showed.
    turn: int
    active: int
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
        board, last = _end_turn(state.board, actor, action, context), taps.number
    else:
        if not (fresh := [tap for tap in taps if tap.number > last]):
            return state
        state, news = _less_agreed(state, action, fresh)
        board, last = _mark(state.board, actor, action, news, context), fresh[-1].number
    others = (each for each in state.heard if (each.side, each.device) != sender)
    return replace(state, board=board, heard=(*others, Heard(*sender, last))[-MOST_DEVICES:])


def _less_agreed(state: State, sent: CatchUp, taps: list[QueuedMark]) -> tuple[State, list[QueuedMark]]:
    """Leaves out counts that another phone reached in the same turn, and has since gone on from."""
    ends = {t.unit: (sent.turn, sent.active, t.unit, t.now) for t in taps if t.figure == "casualties"}
    if _turns_since(state.board, sent):
        agreed = {unit for unit, count in ends.items() if count in state.counted}
        taps = [tap for tap in taps if tap.figure != "casualties" or tap.unit not in agreed]
    replaced = {count[:3] for count in ends.values()}
    kept = (count for count in state.counted if count[:3] not in replaced)
    return replace(state, counted=(*kept, *ends.values())[-MOST_COUNTS:]), taps


def _mark(board: Board, actor: int, sent: CatchUp, taps: list[QueuedMark], context: ActionContext) -> Board:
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
                count = Clash(unit.id, ends[key], actor, sent.device)
                board = _compare(board, sent, tap.was, count, context)
        if not follows_on[key] or (
            tap.figure == "disordered" and tap.now and _has_recovered(board, sent, unit)
        ):
            continue
        if tap.figure == "casualties":
            board = marks.set_casualties(board, actor, marks.SetCasualties(unit.id, tap.now), context)
        else:
            board = marks.set_mark(board, actor, marks.SetMark(unit.id, tap.figure, bool(tap.now)), context)
    return board


def figure_of(unit: Unit, figure: Figure) -> int:
    return int(unit.death_bound != "no" if figure == "death-bound" else getattr(unit, figure))


def _turns_since(board: Board, sent: CatchUp) -> int:
    """How many players' turns have ended since the taps were made."""
    return 2 * (board.turn - sent.turn) + (board.active != board.first) - (sent.active != board.first)


def _has_recovered(board: Board, sent: CatchUp, unit: Unit) -> bool:
    """Whether disorder that was marked then would have ended by now (R97)."""
    own_turn_ended = _turns_since(board, sent) > (board.command(unit.command).side != sent.active)
    return board.terms.companion and own_turn_ended and unit.id not in engagements.engaged(board)


def _compare(board: Board, sent: CatchUp, was: int, count: Clash, context: ActionContext) -> Board:
    """A device's new count replaces any that it gave before. Taps that cancel out say nothing."""
    if count.casualties == was:
        return board
    unit = board.unit(count.unit)
    kept = tuple(each for each in board.clashes if (each.unit, each.device) != (unit.id, count.device))
    if unit.casualties in (was, count.casualties):
        return replace(board, clashes=kept)
    # A count from an earlier turn may be overtaken by the next that its device sends.
    if not _turns_since(board, sent):
        label = board.label(unit)
        context.log("battle.clash", count.side, unit=label, count=count.casualties, marked=unit.casualties)
    return replace(board, clashes=(*kept, count)[-len(board.units) * 2 :])


def _end_turn(board: Board, actor: int, sent: CatchUp, context: ActionContext) -> Board:
    """R149. With no signal a phone cannot wait to hear that the other player has finished."""
    if board.time_up or (sent.turn, sent.active) != (board.turn, board.active):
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

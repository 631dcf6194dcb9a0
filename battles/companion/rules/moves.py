"""What a kind of action is, and who may act for whom."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from battles.companion.rules.state import SIDES, Board, Command, State, Unit, View
from core.engine.context import ActionContext
from core.engine.game import Refused, Viewer


@dataclass(frozen=True)
class Move:
    do: Callable[[State, int, Any, ActionContext], State]
    is_open: Callable[[View], bool]
    # Nothing before it can be taken back, as after a roll.
    reveals: bool = False


def in_the_open(
    do: Callable[[Board, int, Any, ActionContext], Board], is_open: Callable[[View], bool]
) -> Move:
    """A move that touches no secret."""
    return Move(
        lambda state, seat, action, context: replace(state, board=do(state.board, seat, action, context)),
        is_open,
    )


def keeps(board: Board, seat: Viewer, side: int) -> bool:
    """Whether a seat rolls and decides for a side."""
    return seat == side or (board.alone and seat is not None)


def is_playing(seen: View) -> bool:
    return any(keeps(seen.board, seen.viewer, side) for side in SIDES)


def in_battle(seen: View) -> bool:
    return seen.board.step == "battle" and is_playing(seen)


def in_companion_battle(seen: View) -> bool:
    return in_battle(seen) and seen.board.terms.companion


def on_own_turn(seen: View) -> bool:
    """With no roll owed."""
    board = seen.board
    return board.step == "battle" and keeps(board, seen.viewer, board.active) and not board.dues


def on_own_companion_turn(seen: View) -> bool:
    return on_own_turn(seen) and seen.board.terms.companion


def find_command(board: Board, id: int, part: str = "command") -> Command:
    for command in board.commands:
        if command.id == id:
            return command
    raise Refused("There is no such command in this battle.", part)


def find_unit(board: Board, id: int, part: str = "unit") -> Unit:
    for unit in board.units:
        if unit.id == id:
            return unit
    raise Refused("There is no such unit in this battle.", part)


def check_in_play(command: Command, part: str = "command") -> None:
    if command.absent:
        raise Refused(f"{command.leader} is not on the table.", part)
    if command.idle_until is not None:
        raise Refused(f"{command.leader} is holding back until the end of turn {command.idle_until}.", part)


def acting_command(board: Board, id: int, part: str = "command") -> Command:
    """One that may act in this turn."""
    command = find_command(board, id, part)
    if command.side != board.active:
        raise Refused(f"It is not the turn of {command.leader}'s side.", part)
    check_in_play(command, part)
    return command

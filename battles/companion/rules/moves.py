"""Who may act for whom, and the checks that many actions share."""

from armies.rules.limits import name_fault
from battles.companion.rules.state import SIDES, Board, Command, View
from core.engine.game import Refused, Viewer


def acts_for(board: Board, actor: Viewer, side: int) -> bool:
    """Whether the actor rolls and decides for a side."""
    return actor == side or (board.alone and actor is not None)


def own_sides(seen: View) -> list[int]:
    return [side for side in SIDES if acts_for(seen.board, seen.viewer, side)]


def is_playing(seen: View) -> bool:
    return bool(own_sides(seen))


def in_battle(seen: View) -> bool:
    return seen.board.step == "battle" and is_playing(seen)


def on_own_turn(seen: View) -> bool:
    """Whether the viewer is to move, with no roll owed."""
    board = seen.board
    is_free = board.step == "battle" and not (board.dues or board.time_up)
    return is_free and acts_for(board, seen.viewer, board.active)


def check_in_play(command: Command, part: str = "command") -> None:
    if command.absent:
        raise Refused("battle.absent", part, name=command.leader)
    if command.idle_until is not None:
        raise Refused("battle.holding-back", part, leader=command.leader, turn=command.idle_until)


def acting_command(board: Board, id: int, part: str = "command") -> Command:
    """Finds a command, and refuses one that may not act in this turn."""
    command = board.command(id, part)
    if command.side != board.active:
        raise Refused("battle.not-his-turn", part, leader=command.leader)
    check_in_play(command, part)
    return command


def check_not_stunned(board: Board, command: Command, part: str = "command") -> None:
    if board.honour and board.honour.leader(command.id).stunned:
        raise Refused("honour.stunned", part, leader=command.leader)


def check_name(name: str, part: str, missing: str = "battle.no-name") -> None:
    if fault := name_fault(name):
        raise Refused(fault, part)
    if not name.strip():
        raise Refused(missing, part)

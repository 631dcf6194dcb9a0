"""The daimyo's order that a failed sub-commander take his own life, and his successor (R39)."""

from dataclasses import dataclass, replace

from battles.companion.rules.honour import morale, signals
from battles.companion.rules.honour.layer import leader_of, terms_of, with_leader
from battles.companion.rules.honour.pips import PIP_DIE_NAMES
from battles.companion.rules.honour_state import Errand
from battles.companion.rules.moves import acting_command, acts_for
from battles.companion.rules.state import Board, Command, View
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

LOSSES = 20  # Per cent.
ONES = 3


@dataclass(frozen=True)
class OrderSeppuku:
    command: int
    # The player's word for a command on paper, which has no marks.
    has_fought: bool = False


@dataclass(frozen=True)
class ReceiveSeppuku:
    command: int
    in_combat: bool


def has_lost_enough(board: Board, command: Command) -> bool:
    """Counts only the losses under this commander, which also show that he has fought (R39a)."""
    lost, full = board.strength(command)
    return bool(full) and 100 * (lost - leader_of(board, command).lost_before) >= LOSSES * full


def may_be_ordered(board: Board, command: Command) -> bool:
    """Whether the figures allow the order. For a command on paper, the player's word is still needed."""
    failed = leader_of(board, command).ones >= ONES or has_lost_enough(board, command)
    return not (command.general or command.dead) and (failed or not board.units_of(command))


def order_seppuku(board: Board, actor: int, action: OrderSeppuku, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    leader = leader_of(board, command)
    if not may_be_ordered(board, command):
        raise Refused("honour.not-disgraced", "command", "R39a", percent=LOSSES, times=ONES)
    if leader.ones < ONES and not (action.has_fought or has_lost_enough(board, command)):
        raise Refused("honour.must-have-fought", "has_fought", leader=command.leader, percent=LOSSES)
    board = signals.dispatch(board, command)
    code = "honour.messenger.for-pips" if leader.ones >= ONES else "honour.messenger.for-losses"
    context.log(code, command.side, leader=command.leader, times=leader.ones, percent=LOSSES)
    return with_leader(board, command, errand=Errand(None))


def receive_seppuku(board: Board, actor: int, action: ReceiveSeppuku, context: ActionContext) -> Board:
    command = board.command(action.command)
    if not (leader_of(board, command).condemned and acts_for(board, actor, command.side)):
        raise Refused("honour.not-condemned")
    board = with_leader(board, command, condemned=False)
    if action.in_combat or leader_of(board, command).in_combat:
        context.log("honour.spared", leader=command.leader)
        return board
    die = context.roll(command.side, Message("honour.for-successor", leader=command.leader))
    pip_die = terms_of(board).scores.successors[die.face - 1]
    context.log("honour.seppuku", None, die, leader=command.leader, die=PIP_DIE_NAMES[pip_die])
    lost, _ = board.strength(command)
    board = with_leader(board, command, die=pip_die, ones=0, lost_before=lost)
    first, army = command.first_leader or command.leader, board.sides[command.side]
    heir = Message("honour.successor", leader=first)
    board = board.with_commands(replace(command, leader=heir, first_leader=first, death_bound="no"))
    board = board.with_side(command.side, seppuku=(*army.seppuku, command.leader))
    cause = Message("honour.test.seppuku", leader=command.leader)
    return morale.call_for(board, command.side, cause, restores=True)


def disgraced(seen: View) -> list[Command]:
    return [each for each in seen.board.clans(seen.board.active) if may_be_ordered(seen.board, each)]

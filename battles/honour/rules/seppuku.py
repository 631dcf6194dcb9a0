"""The daimyo's order that a failed sub-commander take his own life, and his successor (R39)."""

from dataclasses import dataclass, replace

from battles.companion.rules.moves import acting_command, find_command, in_the_open, keeps
from battles.companion.rules.state import Board, Command, View
from battles.honour.rules import morale, signals
from battles.honour.rules.layer import (
    honour_of,
    in_honour_battle,
    leader_of,
    on_own_honour_turn,
    strength,
    terms_of,
    with_leader,
)
from battles.honour.rules.pips import PIP_DICE
from battles.honour.rules.state import Errand
from core.engine.context import ActionContext
from core.engine.game import Refused

LOSSES = 20  # Per cent.
ONES = 3
SUCCESSOR = "Successor to "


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
    """R39a: under him, and not under those before him. Such losses show that he has fought."""
    lost, full = strength(board, command)
    return bool(full) and 100 * (lost - leader_of(board, command).lost_before) >= LOSSES * full


def may_be_ordered(board: Board, command: Command) -> bool:
    """Given the player's word for the rest."""
    failed = leader_of(board, command).ones >= ONES or has_lost_enough(board, command)
    return not (command.general or command.dead) and (failed or not board.units_of(command))


def order_seppuku(board: Board, seat: int, action: OrderSeppuku, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    leader = leader_of(board, command)
    if not may_be_ordered(board, command):
        reason = f"Only a living sub-commander who has lost {LOSSES}%, or rolled 1 pip {ONES} times running."
        raise Refused(reason, "command", "R39a")
    if leader.ones >= ONES:
        ground = f"has rolled 1 pip {leader.ones} times running"
    elif action.has_fought or has_lost_enough(board, command):
        ground = f"has fought and lost {LOSSES}% of his command"
    else:
        raise Refused(
            f"{command.leader} must have fought, and lost {LOSSES}%. Tick this if so.", "has_fought"
        )
    board = signals.dispatch(board, command)
    context.note("messenger", command.side, f"sends the order of seppuku to {command.leader}, who {ground}.")
    return with_leader(board, command, errand=Errand(None))


def receive_seppuku(board: Board, seat: int, action: ReceiveSeppuku, context: ActionContext) -> Board:
    command = find_command(board, action.command)
    if not (leader_of(board, command).condemned and keeps(board, seat, command.side)):
        raise Refused("No order of seppuku waits for you there.")
    board = with_leader(board, command, condemned=False)
    if action.in_combat or leader_of(board, command).in_combat:
        context.note("spared", None, f"{command.leader} is in combat, so the order of seppuku has no effect.")
        return board
    die = context.roll(command.side, f"the successor to {command.leader}")
    pip_die = terms_of(board).scores.successors[die.face - 1]
    text = f"{command.leader} commits seppuku. His successor's pip die: {PIP_DICE[pip_die][0]}."
    context.note("seppuku", None, text, die)
    lost, _ = strength(board, command)
    board = with_leader(board, command, die=pip_die, ones=0, lost_before=lost)
    heir = SUCCESSOR + command.leader.removeprefix(SUCCESSOR)
    first, army = command.first_leader or command.leader, board.sides[command.side]
    board = board.with_commands(replace(command, leader=heir, first_leader=first, death_bound="no"))
    board = board.with_side(command.side, replace(army, seppuku=(*army.seppuku, command.leader)))
    who = f"Every unit within 8″ of {command.leader} tests morale, with no leader's bonus."
    return morale.call_for(board, command.side, who, restores=True)


def _may_order(seen: View) -> bool:
    board = seen.board
    if not on_own_honour_turn(seen) or board.general(board.active).dead:
        return False
    return any(may_be_ordered(board, each) for each in board.clans(board.active))


def _must_receive(seen: View) -> bool:
    board = seen.board
    ours = in_honour_battle(seen) and keeps(board, seen.viewer, board.active)
    return ours and any(each.condemned for each in honour_of(board).leaders)


MOVES = {
    OrderSeppuku: in_the_open(order_seppuku, _may_order),
    ReceiveSeppuku: in_the_open(receive_seppuku, _must_receive),
}

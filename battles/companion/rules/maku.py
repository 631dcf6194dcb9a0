"""The general's maku: the dice that he wins there, and what it costs to send them."""

import math
from dataclasses import dataclass, replace

from battles.companion.rules import orders
from battles.companion.rules.moves import acting_command, acts_for
from battles.companion.rules.orders import command_roll, describe_roll, dice_of
from battles.companion.rules.state import SIDES, Board, Command, CommandRoll, Due
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from core.text.words import inches

BAND = 12
FARTHEST = 1000


@dataclass(frozen=True)
class SendDice:
    command: int
    distance: float
    dice: int


@dataclass(frozen=True)
class SendAndReRoll:
    """Sends a leader one die, and spends it at once."""

    distance: float
    re_roll: orders.ReRollDie


@dataclass(frozen=True)
class MoveGeneral:
    side: int
    in_maku: bool


def dice_won(roll: CommandRoll) -> int:
    return 0 if not roll.passed else 2 if roll.margin <= 1 else 4 if roll.margin == 2 else 6


def cost_of_a_die(distance: float) -> int:
    return max(1, math.ceil(distance / BAND))


def begin_turn(board: Board) -> Board:
    general = board.general(board.active)
    in_maku = board.sides[board.active].in_maku and not general.dead
    return board.owing(Due("maku", board.active, general.id)) if in_maku else board


def roll_for_dice(board: Board, due: Due, context: ActionContext) -> Board:
    roll = command_roll(context, board.general(due.side), Message("battle.for-maku"))
    won = dice_won(roll)
    code = "battle.maku" if won else "battle.maku.none"
    context.log(code, due.side, *dice_of(roll), roll=describe_roll(roll), count=won)
    return board.with_side(due.side, maku_dice=won)


def recipients(board: Board) -> list[Command]:
    return [clan for clan in board.clans_in_play(board.active) if not clan.dead]


def send_dice(board: Board, actor: int, action: SendDice, context: ActionContext) -> Board:
    clan, side = acting_command(board, action.command), board.sides[board.active]
    if clan.general or clan.dead:
        raise Refused("battle.not-a-recipient", "command")
    if not 0 <= action.distance <= FARTHEST:
        raise Refused("battle.distance-range", "distance", most=FARTHEST)
    if action.dice < 1:
        raise Refused("battle.no-dice", "dice")
    each, distance = cost_of_a_die(action.distance), inches(action.distance)
    if (cost := each * action.dice) > side.maku_dice:
        raise Refused("battle.too-dear", distance=distance, each=each, cost=cost, held=side.maku_dice)
    context.log("battle.sent", clan.side, count=action.dice, leader=clan.leader, distance=distance, cost=cost)
    board = board.with_side(clan.side, maku_dice=side.maku_dice - cost)
    return board.with_commands(
        replace(clan, maku_dice=clan.maku_dice + action.dice, distance=action.distance)
    )


def send_and_re_roll(board: Board, actor: int, action: SendAndReRoll, context: ActionContext) -> Board:
    board = send_dice(board, actor, SendDice(action.re_roll.command, action.distance, 1), context)
    return orders.re_roll_die(board, actor, action.re_roll, context)


def move_general(board: Board, actor: int, action: MoveGeneral, context: ActionContext) -> Board:
    if action.side not in SIDES or not acts_for(board, actor, action.side):
        raise Refused("battle.not-your-general")
    general, side = board.general(action.side), board.sides[action.side]
    if general.dead:
        raise Refused("battle.dead", leader=general.leader)
    if side.in_maku == action.in_maku:
        return board
    context.log(
        "battle.general.returns" if action.in_maku else "battle.general.leaves", leader=general.leader
    )
    board = board.with_side(action.side, in_maku=action.in_maku)
    return board if action.in_maku else shut(board, action.side)


def shut(board: Board, side: int) -> Board:
    """Closes a maku whose general is gone. Dice already delivered can still be spent (R33a)."""
    dues = tuple(due for due in board.dues if (due.kind, due.side) != ("maku", side))
    return replace(board, dues=dues).with_side(side, maku_dice=0)


def lapse(board: Board) -> Board:
    """Unspent dice lapse at the end of the turn (R33)."""
    board = board.with_commands(*(replace(command, maku_dice=0) for command in board.commands))
    return board.with_side(board.active, maku_dice=0)

"""The general's maku: the dice that he wins there, and what it costs to send them."""

import math
from dataclasses import dataclass, replace

from battles.companion.rules.moves import (
    acting_command,
    in_companion_battle,
    in_the_open,
    keeps,
    on_own_companion_turn,
)
from battles.companion.rules.orders import command_roll, dice_of, in_words
from battles.companion.rules.state import SIDES, Board, Command, CommandRoll, Due
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted, inches

BAND = 12
FARTHEST = 1000


@dataclass(frozen=True)
class SendDice:
    command: int
    distance: float
    dice: int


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
    roll = command_roll(context, board.general(due.side), "the maku")
    won = dice_won(roll)
    dice = counted(won, "die", "dice") if won else "no dice"
    text = f"rolls in the maku: {in_words(roll)}, so has {dice} to send."
    context.note("maku", due.side, text, *dice_of(roll))
    return board.with_side(due.side, replace(board.sides[due.side], maku_dice=won))


def recipients(board: Board) -> list[Command]:
    clans = board.clans(board.active)
    return [clan for clan in clans if not (clan.dead or clan.absent) and clan.idle_until is None]


def send_dice(board: Board, seat: int, action: SendDice, context: ActionContext) -> Board:
    clan, side = acting_command(board, action.command), board.sides[board.active]
    if clan.general or clan.dead:
        raise Refused("Dice go only to a living clan leader.", "command")
    if not 0 <= action.distance <= FARTHEST:
        raise Refused(f"A distance is from 0 to {FARTHEST} inches.", "distance")
    if action.dice < 1:
        raise Refused("Send at least one die.", "dice")
    each = cost_of_a_die(action.distance)
    if (cost := each * action.dice) > side.maku_dice:
        raise Refused(
            f"At {inches(action.distance)} a die costs {each}. That comes to {cost}, "
            f"and the maku has {side.maku_dice}."
        )
    sent = counted(action.dice, "die", "dice")
    context.note(
        "sent", clan.side, f"sends {sent} to {clan.leader}, within {inches(action.distance)}, for {cost}."
    )
    board = board.with_side(clan.side, replace(side, maku_dice=side.maku_dice - cost))
    return board.with_commands(
        replace(clan, maku_dice=clan.maku_dice + action.dice, distance=action.distance)
    )


def move_general(board: Board, seat: int, action: MoveGeneral, context: ActionContext) -> Board:
    if action.side not in SIDES or not keeps(board, seat, action.side):
        raise Refused("Only his owner moves a general.")
    general, side = board.general(action.side), board.sides[action.side]
    if general.dead:
        raise Refused(f"{general.leader} is dead.")
    if side.in_maku == action.in_maku:
        return board
    context.note(
        "general", None, f"{general.leader} {'returns to' if action.in_maku else 'leaves'} the maku."
    )
    board = board.with_side(action.side, replace(side, in_maku=action.in_maku))
    return board if action.in_maku else shut(board, action.side)


def shut(board: Board, side: int) -> Board:
    """R33a: with the general gone it sends no more, but dice already delivered can still be spent."""
    dues = tuple(due for due in board.dues if (due.kind, due.side) != ("maku", side))
    return replace(board, dues=dues).with_side(side, replace(board.sides[side], maku_dice=0))


def lapse(board: Board) -> Board:
    """R33."""
    board = board.with_commands(*(replace(command, maku_dice=0) for command in board.commands))
    return board.with_side(board.active, replace(board.sides[board.active], maku_dice=0))


MOVES = {
    SendDice: in_the_open(
        send_dice,
        lambda seen: on_own_companion_turn(seen) and seen.board.sides[seen.board.active].maku_dice > 0,
    ),
    MoveGeneral: in_the_open(move_general, in_companion_battle),
}

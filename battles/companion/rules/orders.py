"""Command rolls: 2D6, passed at or under the rating, with a double six a blunder."""

from dataclasses import dataclass, replace

from battles.companion.rules import subversion
from battles.companion.rules.moves import acting_command, check_not_stunned
from battles.companion.rules.state import Board, Command, CommandRoll
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from core.text.messages import Message

MODIFIERS = range(-3, 4)


@dataclass(frozen=True)
class RollCommand:
    command: int
    # The rulebook's, for distance and the like.
    modifier: int = 0


@dataclass(frozen=True)
class ReRollDie:
    command: int
    die: int
    # The roll that the player was looking at.
    dice: tuple[int, int]


@dataclass(frozen=True)
class Blunder:
    """A double six that was rolled on the table, and not here."""

    command: int


def command_roll(
    context: ActionContext, command: Command, purpose: Message, modifier: int = 0
) -> CommandRoll:
    first, second = context.handful(command.side, purpose, 2)
    return CommandRoll((first.face, second.face), command.rating + modifier)


def dice_of(roll: CommandRoll) -> tuple[Die, ...]:
    return tuple(map(Die, roll.dice))


def describe_roll(roll: CommandRoll) -> Message:
    if roll.blunder:
        return Message("battle.a-blunder")
    code = (
        "battle.failed" if not roll.passed else "battle.passed-by" if roll.margin else "battle.passed-exactly"
    )
    return Message(code, total=roll.total, rating=roll.rating, margin=roll.margin)


def roll_command(board: Board, actor: int, action: RollCommand, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    if action.modifier not in MODIFIERS:
        raise Refused("battle.modifier-range", "modifier", least=MODIFIERS[0], most=MODIFIERS[-1])
    if command.general and command.dead:
        raise Refused("battle.dead", leader=command.leader)
    if command.has_challenged:
        raise Refused("battle.last-act", leader=command.leader)
    check_not_stunned(board, command)
    roll = command_roll(
        context, command, Message("battle.for-command", leader=command.leader), action.modifier
    )
    context.log(
        "battle.command", command.side, *dice_of(roll), leader=command.leader, roll=describe_roll(roll)
    )
    return subversion.after(board.with_commands(replace(command, roll=roll)), command, roll)


def why_no_re_roll(command: Command, die: int) -> Message | None:
    if command.roll is None or command.has_challenged:
        return Message("battle.nothing-to-re-roll", leader=command.leader)
    if command.roll.blunder:
        return Message("battle.blunder-stands")
    if command.roll.re_rolled[die]:
        return Message("battle.re-rolled-twice")
    return None if command.maku_dice else Message("battle.no-maku-die", leader=command.leader)


def re_roll_die(board: Board, actor: int, action: ReRollDie, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    if action.die not in (0, 1):
        raise Refused("battle.no-such-die")
    if reason := why_no_re_roll(command, action.die):
        raise Refused(reason, ruling="R33")
    old = command.roll
    if old is None or old.dice != action.dice:
        raise Refused("battle.roll-changed")
    die = context.roll(command.side, Message("battle.for-re-roll", leader=command.leader))
    if action.die:
        roll = replace(old, dice=(old.dice[0], die.face), re_rolled=(old.re_rolled[0], True))
    else:
        roll = replace(old, dice=(die.face, old.dice[1]), re_rolled=(True, old.re_rolled[1]))
    face = old.dice[action.die]
    context.log(
        "battle.re-roll", command.side, die, face=face, leader=command.leader, roll=describe_roll(roll)
    )
    board = board.with_commands(replace(command, roll=roll, maku_dice=command.maku_dice - 1))
    return subversion.after(board, command, roll)


def blunder(board: Board, actor: int, action: Blunder, context: ActionContext) -> Board:
    command = board.command(action.command)
    if not subversion.may_be_bribed(board, command):
        raise Refused("battle.no-bribe", leader=command.leader)
    context.log("battle.blunder", leader=command.leader)
    return subversion.after(board, command, CommandRoll((6, 6), command.rating))

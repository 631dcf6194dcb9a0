"""Command rolls: 2D6, passed at or under the rating, with a double six a blunder."""

from dataclasses import dataclass, replace

from battles.companion.rules import subversion
from battles.companion.rules.moves import (
    acting_command,
    find_command,
    in_companion_battle,
    in_the_open,
    on_own_companion_turn,
)
from battles.companion.rules.state import Board, Command, CommandRoll
from battles.honour.rules.layer import check_not_stunned
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused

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


def command_roll(context: ActionContext, command: Command, purpose: str, modifier: int = 0) -> CommandRoll:
    first, second = context.handful(command.side, purpose, 2)
    return CommandRoll((first.face, second.face), command.rating + modifier)


def dice_of(roll: CommandRoll) -> tuple[Die, ...]:
    return tuple(map(Die, roll.dice))


def in_words(roll: CommandRoll) -> str:
    if roll.blunder:
        return "a blunder"
    outcome = "failed" if not roll.passed else f"passed by {roll.margin}" if roll.margin else "passed exactly"
    return f"{roll.total} against {roll.rating}, {outcome}"


def roll_command(board: Board, seat: int, action: RollCommand, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    if action.modifier not in MODIFIERS:
        raise Refused(f"A modifier is from {MODIFIERS[0]} to +{MODIFIERS[-1]}.", "modifier")
    if command.general and command.dead:
        raise Refused(f"{command.leader} is dead.")
    _check_not_done(command)
    check_not_stunned(board, command)
    roll = command_roll(context, command, f"the command of {command.leader}", action.modifier)
    context.note("command", command.side, f"rolls for {command.leader}: {in_words(roll)}.", *dice_of(roll))
    return subversion.after(board.with_commands(replace(command, roll=roll)), command, roll)


def why_no_re_roll(command: Command, die: int) -> str | None:
    if command.roll is None or command.has_challenged:
        return f"{command.leader} has no command roll to re-roll."
    if command.roll.blunder:
        return "A double six cannot be re-rolled."
    if command.roll.re_rolled[die]:
        return "No die is re-rolled twice."
    return None if command.maku_dice else f"{command.leader} has no die from the maku."


def re_roll_die(board: Board, seat: int, action: ReRollDie, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    if action.die not in (0, 1):
        raise Refused("Pick one of the two dice.")
    if reason := why_no_re_roll(command, action.die):
        raise Refused(reason, ruling="R33")
    old = command.roll
    if old is None or old.dice != action.dice:
        raise Refused("That roll has changed since you looked.")
    die = context.roll(command.side, f"the re-roll of {command.leader}")
    if action.die:
        roll = replace(old, dice=(old.dice[0], die.face), re_rolled=(old.re_rolled[0], True))
    else:
        roll = replace(old, dice=(die.face, old.dice[1]), re_rolled=(True, old.re_rolled[1]))
    text = f"re-rolls a {old.dice[action.die]} for {command.leader}, from the maku: {in_words(roll)}."
    context.note("re-roll", command.side, text, die)
    board = board.with_commands(replace(command, roll=roll, maku_dice=command.maku_dice - 1))
    return subversion.after(board, command, roll)


def blunder(board: Board, seat: int, action: Blunder, context: ActionContext) -> Board:
    command = find_command(board, action.command)
    if not subversion.may_be_bribed(board, command):
        raise Refused(f"Nothing more follows from a blunder by {command.leader}.")
    context.note("blunder", None, f"{command.leader} blunders.")
    return subversion.after(board, command, CommandRoll((6, 6), command.rating))


def _check_not_done(command: Command) -> None:
    if command.has_challenged:
        raise Refused(f"A challenge was the last act of {command.leader} this turn.")


MOVES = {
    RollCommand: in_the_open(roll_command, on_own_companion_turn),
    ReRollDie: in_the_open(re_roll_die, on_own_companion_turn),
    Blunder: in_the_open(
        blunder, lambda seen: in_companion_battle(seen) and any(side.bribe for side in seen.board.sides)
    ),
}

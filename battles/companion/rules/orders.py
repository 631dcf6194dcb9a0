"""Command rolls: 2D6, passed at or under the rating, with a double six a blunder."""

from dataclasses import dataclass, replace

from battles.companion.rules import obeying, subversion
from battles.companion.rules.moves import acting_command, check_not_stunned
from battles.companion.rules.state import Board, Command, CommandRoll, Order, Unit
from battles.companion.rules.throws import Throw, throw_of
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from core.text.messages import Message, Value

MOST_BANDS = 8


@dataclass(frozen=True)
class RollCommand:
    command: int
    # The players' own, on top of those below.
    modifier: int = 0
    unit: int | None = None  # None orders his whole command.
    rally: bool = False
    # Full twelves of inches from the leader.
    twelves: int = 0
    enemy_near: bool = False
    column: int = 0  # 1 in column, and 2 in column on a road.
    dice: int = 2
    # With the players' own dice: faces that stand for what came up.
    told: tuple[int, ...] = ()


@dataclass(frozen=True)
class ReRollDie:
    command: int
    die: int
    # The roll that the player was looking at.
    dice: tuple[int, ...]
    # With the players' own dice: faces that stand for the whole roll, after the re-roll.
    told: tuple[int, ...] = ()


@dataclass(frozen=True)
class Blunder:
    """A double six that was rolled on the table, and not here."""

    command: int


def command_roll(
    context: ActionContext, command: Command, purpose: Message, modifier: int = 0
) -> CommandRoll:
    throw = throw_of(context)
    faces = tuple(die.face for die in throw.handful(command.side, purpose, throw.dice))
    return CommandRoll(faces, command.rating + modifier + throw.modifier, (False,) * len(faces), throw.told)


def dice_of(roll: CommandRoll) -> tuple[Die, ...]:
    return tuple(map(Die, roll.dice))


def describe_roll(roll: CommandRoll) -> Message:
    if roll.blunder:
        return Message("battle.a-blunder")
    if roll.told:
        return Message("battle.told.passed" if roll.passed else "battle.told.failed")
    code = (
        "battle.failed" if not roll.passed else "battle.passed-by" if roll.margin else "battle.passed-exactly"
    )
    return Message(code, total=roll.total, rating=roll.rating, margin=roll.margin)


def why_no_order(
    board: Board, command: Command, unit: Unit | None = None, rally: bool = False
) -> Message | None:
    """Why a leader of the side to move cannot give this order."""
    general = board.general(command.side)
    if command.absent:
        return Message("battle.absent", name=command.leader)
    if command.idle_until is not None:
        return Message("battle.holding-back", leader=command.leader, turn=command.idle_until)
    if command.general and command.dead:
        return Message("battle.dead", leader=command.leader)
    if command.has_challenged:
        return Message("battle.last-act", leader=command.leader)
    if has_blundered(general):
        return Message("battle.order.all-over", leader=general.leader)
    if command.order and command.order.failed:
        return Message("battle.order.over", leader=command.leader)
    if unit is None:
        return Message("battle.order.rally-whom") if rally else None
    if unit.command != command.id:
        return Message("battle.order.not-his", leader=command.leader)
    return obeying.why_not(board, unit) or (obeying.why_no_rally(board, unit) if rally else None)


def has_blundered(command: Command) -> bool:
    return bool(command.order and command.roll and command.roll.blunder)


def modifier_of(board: Board, action: RollCommand) -> int:
    """What the table adds to the rating, apart from the players' own change."""
    units = obeying.ordered(board, board.command(action.command), action.unit)
    return obeying.modifier(board, units, action.twelves, action.enemy_near, action.column)


def roll_command(board: Board, actor: int, action: RollCommand, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    throw = Throw(context, action.modifier, action.dice, action.told)
    if action.twelves not in range(MOST_BANDS + 1) or action.column not in (0, 1, 2):
        raise Refused("battle.order.no-such-situation")
    unit = None if action.unit is None else board.unit(action.unit)
    if reason := why_no_order(board, command, unit, action.rally):
        raise Refused(reason)
    check_not_stunned(board, command)
    purpose = Message("battle.for-command", leader=command.leader)
    roll = command_roll(throw, command, purpose, modifier_of(board, action))
    return _settle(board, command, action.unit, action.rally, roll, throw)


def _settle(
    board: Board,
    command: Command,
    unit: int | None,
    rally: bool,
    roll: CommandRoll,
    throw: Throw,
    again: Die | None = None,
) -> Board:
    """Works out what a roll does, makes its marks, and logs it. `again` is a die just re-rolled."""
    troops, dice = obeying.name_of(board, command, unit), (again,) if again else dice_of(roll)
    code = "battle.re-roll.order" if again else "battle.command.rally" if rally else "battle.command.order"
    stray = None
    if roll.blunder and not throw.told:
        dice += (throw.roll(command.side, Message("battle.for-blunder", leader=command.leader)),)
        stray = dice[-1].face
    order = obeying.outcome(board, command, unit, rally, roll, stray)
    told: dict[str, Value] = {"leader": command.leader, "troops": troops, "outcome": order.outcome}
    if roll.blunder:
        throw.log("battle.blunder.order", command.side, *dice, **told)
    else:
        throw.log(code, command.side, *dice, **told, roll=_score(roll), moves=order.moves)
    board = obeying.mark(board, order, throw).with_commands(replace(command, roll=roll, order=order))
    return subversion.after(replace(board, phase="command", last_ordered=command.id), command, roll)


def _score(roll: CommandRoll) -> Message:
    if roll.told:
        return Message("battle.order.needing", rating=roll.rating)
    return Message("battle.order.score", total=roll.total, rating=roll.rating)


def why_no_re_roll(command: Command, die: int) -> Message | None:
    return why_it_stands(command, die) or (
        None if command.maku_dice else Message("battle.no-maku-die", leader=command.leader)
    )


def why_it_stands(command: Command, die: int) -> Message | None:
    """Why a die could not be re-rolled even with a die from the maku."""
    rallied = command.order and command.order.rally and not command.order.failed
    if command.roll is None or command.has_challenged or rallied:
        return Message("battle.nothing-to-re-roll", leader=command.leader)
    if die not in range(len(command.roll.dice)):
        return Message("battle.no-such-die")
    if command.roll.blunder:
        return Message("battle.blunder-stands")
    return Message("battle.re-rolled-twice") if command.roll.re_rolled[die] else None


def best_re_roll(command: Command) -> int | None:
    """The highest die that is free to be re-rolled. No other choice is ever better."""
    faces = command.roll.dice if command.roll else ()
    free = (die for die in range(len(faces)) if not why_it_stands(command, die))
    return max(free, key=lambda die: faces[die], default=None)


def re_roll_die(board: Board, actor: int, action: ReRollDie, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    if reason := why_no_re_roll(command, action.die):
        raise Refused(reason, ruling="R33")
    old, order = command.roll, command.order or Order(None, False, 0, False, Message("battle.told.passed"))
    if old is None or old.dice != action.dice:
        raise Refused("battle.roll-changed")
    if has_blundered(general := board.general(command.side)):
        raise Refused("battle.order.all-over", leader=general.leader)
    if old.told and not action.told:
        raise Refused("battle.order.on-the-table")
    throw, purpose = Throw(context, told=action.told), Message("battle.for-re-roll", leader=command.leader)
    faces = tuple(
        throw.roll(command.side, purpose).face if throw.told or die == action.die else face
        for die, face in enumerate(old.dice)
    )
    spent = tuple(was or die == action.die for die, was in enumerate(old.re_rolled))
    roll = CommandRoll(faces, old.rating, spent, throw.told)
    command = replace(command, maku_dice=command.maku_dice - 1)
    board = obeying.unmark(board, order, throw)
    return _settle(board, command, order.unit, order.rally, roll, throw, Die(faces[action.die]))


def blunder(board: Board, actor: int, action: Blunder, context: ActionContext) -> Board:
    command = board.command(action.command)
    if not subversion.may_be_bribed(board, command):
        raise Refused("battle.no-bribe", leader=command.leader)
    context.log("battle.blunder", leader=command.leader)
    return subversion.after(board, command, CommandRoll((6, 6), command.rating))

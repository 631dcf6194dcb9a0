"""What a death or a rout asks of those who are left: the duty tests, and the hatamoto's oath."""

from dataclasses import dataclass, replace

from battles.companion.rules import maku
from battles.companion.rules.moves import find_command, in_battle, in_companion_battle, in_the_open
from battles.companion.rules.orders import command_roll, dice_of
from battles.companion.rules.state import Board, Command, Due, Unit
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import listed


@dataclass(frozen=True)
class LeaderKilled:
    command: int


@dataclass(frozen=True)
class ClanBreaks:
    command: int


def leader_killed(board: Board, seat: int, action: LeaderKilled, context: ActionContext) -> Board:
    command = find_command(board, action.command)
    if command.absent:
        raise Refused(f"{command.leader} is not on the table.")
    if command.dead:
        return board
    context.note("killed", None, f"{command.leader} is killed.")
    return kill(board, command, context)


def kill(board: Board, command: Command, context: ActionContext) -> Board:
    """A leader's death, however it came, and what follows from it. The caller tells of the death."""
    board = board.with_commands(replace(command, dead=True, maku_dice=0, death_bound="no"))
    if not board.terms.companion:
        return board
    if not command.general:
        # R33b: a bribe that was still to be checked waits for the next blunder.
        dues = tuple(due for due in board.dues if (due.kind, due.command) != ("subversion", command.id))
        return replace(board, dues=dues).owing(Due("leader-killed", command.side, command.id))
    guards = [unit for unit in board.units_of(command) if unit.troops == "hatamoto" and not unit.destroyed]
    if guards:
        context.note("death-bound", None, "His hatamoto are death-bound from their next turn.")
    return _bind(maku.shut(board, command.side), guards)


def clan_breaks(board: Board, seat: int, action: ClanBreaks, context: ActionContext) -> Board:
    clan = find_command(board, action.command)
    if clan.general or clan.absent:
        raise Refused("Only a clan that is on the table can break.")
    if clan.broken:
        return board
    context.note("broken", None, f"The clan of {clan.leader} breaks.")
    return board.with_commands(replace(clan, broken=True)).owing(Due("clan-broken", clan.side, clan.id))


def test_duty(board: Board, due: Due, context: ActionContext) -> Board:
    clan = find_command(board, due.command)
    roll = command_roll(context, clan, f"the duty of {clan.leader}'s clan")
    text = f"tests the duty of {clan.leader}'s clan: {roll.total} against {roll.rating}"
    if roll.passed:
        context.note("duty", clan.side, f"{text}, passed.", *dice_of(roll))
        return board
    units = [
        unit for unit in board.units_of(clan) if is_samurai(unit) and not (unit.shaken or unit.destroyed)
    ]
    who = [unit.name for unit in units] if board.units_of(clan) else ["its unshaken samurai units"]
    if due.kind == "clan-broken" and not clan.dead:
        who.insert(0, clan.leader)
        if clan.death_bound == "no":
            board = board.with_commands(replace(clan, death_bound="from-next-turn"))
    bound = f"Death-bound from their next turn: {listed(who)}." if who else "It has no unshaken samurai."
    context.note("duty", clan.side, f"{text}, failed. {bound}", *dice_of(roll))
    return _bind(board, units)


def is_samurai(unit: Unit) -> bool:
    """R34: neither ronin, nor monks, nor hatamoto."""
    return unit.troops == "samurai"


def begin_turn(board: Board, context: ActionContext) -> Board:
    units = [u for u in board.units_on(board.active) if u.death_bound == "from-next-turn" and not u.destroyed]
    clans = [clan for clan in board.clans(board.active) if clan.death_bound == "from-next-turn"]
    if who := [clan.leader for clan in clans] + [unit.name for unit in units]:
        context.note("death-bound", None, f"Now death-bound, to attack until destroyed: {listed(who)}.")
    board = board.with_units(*(replace(unit, death_bound="now") for unit in units))
    return board.with_commands(*(replace(clan, death_bound="now") for clan in clans))


def _bind(board: Board, units: list[Unit]) -> Board:
    free = (unit for unit in units if unit.death_bound == "no")
    return board.with_units(*(replace(unit, death_bound="from-next-turn") for unit in free))


MOVES = {
    LeaderKilled: in_the_open(leader_killed, in_battle),
    ClanBreaks: in_the_open(clan_breaks, in_companion_battle),
}

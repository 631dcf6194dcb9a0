"""What a death or a rout asks of those who are left: the duty tests, and the hatamoto's oath."""

from dataclasses import dataclass, replace

from battles.companion.rules import maku
from battles.companion.rules.orders import command_roll, dice_of
from battles.companion.rules.state import Board, Command, Due, Name, Unit
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message, Value


@dataclass(frozen=True)
class LeaderKilled:
    command: int


@dataclass(frozen=True)
class ClanBreaks:
    command: int


def leader_killed(board: Board, actor: int, action: LeaderKilled, context: ActionContext) -> Board:
    command = board.command(action.command)
    if command.absent:
        raise Refused("battle.absent", name=command.leader)
    if command.dead:
        return board
    context.log("battle.killed", leader=command.leader)
    return kill(board, command, context)


def kill(board: Board, command: Command, context: ActionContext) -> Board:
    """Marks a leader dead, with all that follows from it. The caller logs the death."""
    board = board.with_commands(replace(command, dead=True, maku_dice=0, death_bound="no"))
    if not board.terms.companion:
        return board
    if not command.general:
        # R33b: a bribe that was still to be checked waits for the next blunder.
        dues = tuple(due for due in board.dues if (due.kind, due.command) != ("subversion", command.id))
        return replace(board, dues=dues).owing(Due("leader-killed", command.side, command.id))
    guards = [unit for unit in board.units_of(command) if unit.troops == "hatamoto" and not unit.destroyed]
    if guards:
        context.log("battle.death-bound.hatamoto")
    return _bind(maku.shut(board, command.side), guards)


def clan_breaks(board: Board, actor: int, action: ClanBreaks, context: ActionContext) -> Board:
    clan = board.command(action.command)
    if clan.general or clan.absent:
        raise Refused("battle.cannot-break")
    if clan.broken:
        return board
    context.log("battle.broken", leader=clan.leader)
    return board.with_commands(replace(clan, broken=True)).owing(Due("clan-broken", clan.side, clan.id))


def test_duty(board: Board, due: Due, context: ActionContext) -> Board:
    clan = board.command(due.command)
    roll = command_roll(context, clan, Message("battle.for-duty", leader=clan.leader))
    score: dict[str, Value] = {} if roll.told else {"total": roll.total, "rating": roll.rating}
    told, own = {"leader": clan.leader, **score}, ".own" if roll.told else ""
    if roll.passed:
        context.log(f"battle.duty.passed{own}", clan.side, *dice_of(roll), **told)
        return board
    # R34: neither ronin, nor monks, nor hatamoto.
    units = [u for u in board.units_of(clan) if u.troops == "samurai" and not (u.shaken or u.destroyed)]
    bound: list[Name] = [u.name for u in units] if board.units_of(clan) else [Message("battle.its-samurai")]
    if due.kind == "clan-broken" and not clan.dead:
        bound.insert(0, clan.leader)
        if clan.death_bound == "no":
            board = board.with_commands(replace(clan, death_bound="from-next-turn"))
    code = f"battle.duty.failed{own}" if bound else f"battle.duty.nobody{own}"
    context.log(code, clan.side, *dice_of(roll), **told, bound=tuple(bound))
    return _bind(board, units)


def begin_turn(board: Board, context: ActionContext) -> Board:
    units = [u for u in board.units_on(board.active) if u.death_bound == "from-next-turn" and not u.destroyed]
    clans = [clan for clan in board.clans(board.active) if clan.death_bound == "from-next-turn"]
    if bound := (*(clan.leader for clan in clans), *(unit.name for unit in units)):
        context.log("battle.death-bound", bound=bound)
    board = board.with_units(*(replace(unit, death_bound="now") for unit in units))
    return board.with_commands(*(replace(clan, death_bound="now") for clan in clans))


def _bind(board: Board, units: list[Unit]) -> Board:
    free = (unit for unit in units if unit.death_bound == "no")
    return board.with_units(*(replace(unit, death_bound="from-next-turn") for unit in free))

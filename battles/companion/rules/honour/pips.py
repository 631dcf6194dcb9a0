"""Pips: each commander's action points for a turn (R36b)."""

from dataclasses import dataclass

from battles.companion.rules.honour.layer import honour_of, leader_of, with_honour, with_leader
from battles.companion.rules.honour_state import PipDie
from battles.companion.rules.moves import acting_command, check_not_stunned
from battles.companion.rules.state import Board, Command
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

# The pips for each face of the plain die that is rolled.
PIP_DICE: dict[PipDie, tuple[int, ...]] = {
    "d4": (1, 2, 3, 4),
    "d6": (1, 2, 3, 4, 5, 6),
    "average": (2, 3, 3, 4, 4, 5),
    "d6+1": (2, 3, 4, 5, 6, 7),
}
PIP_DIE_NAMES = {die: Message(f"honour.die.{die}") for die in PIP_DICE}
MOST_PIPS = 30


@dataclass(frozen=True)
class RollPips:
    pass


@dataclass(frozen=True)
class SetPips:
    """Records what the other rules spend or give, as a total, so that a double tap counts once."""

    command: int
    pips: int


@dataclass(frozen=True)
class SetCombat:
    command: int
    on: bool


def yet_to_roll(board: Board) -> list[Command]:
    ours = ((each, leader_of(board, each)) for each in board.commands if each.side == board.active)
    return [each for each, his in ours if each.in_play and not (his.rolled or his.stunned or his.condemned)]


def roll_pips(board: Board, actor: int, action: RollPips, context: ActionContext) -> Board:
    for command in yet_to_roll(board):
        leader = leader_of(board, command)
        faces = PIP_DICE[leader.die]
        die = context.roll(command.side, Message("honour.for-pips", leader=command.leader), len(faces))
        pips, code = faces[die.face - 1], "honour.pips" if leader.die == "d6" else "honour.pips.other-die"
        context.log(code, command.side, die, count=pips, leader=command.leader, die=PIP_DIE_NAMES[leader.die])
        ones = leader.ones + 1 if pips == 1 else 0
        board = with_leader(board, command, pips=leader.pips + pips, rolled=True, ones=ones)
    return close_opening(board)


def close_opening(board: Board) -> Board:
    return with_honour(
        board, opening=tuple(side for side in honour_of(board).opening if side != board.active)
    )


def set_pips(board: Board, actor: int, action: SetPips, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    check_not_stunned(board, command)
    if not 0 <= action.pips <= MOST_PIPS:
        raise Refused("honour.pips-range", most=MOST_PIPS)
    if step := action.pips - leader_of(board, command).pips:
        code = "honour.pips-set.added" if step > 0 else "honour.pips-set.spent"
        context.log(code, command.side, count=abs(step), leader=command.leader)
    return with_leader(board, command, pips=action.pips)


def pay(board: Board, command: Command, cost: int, part: str | None = None) -> Board:
    leader = leader_of(board, command)
    check_not_stunned(board, command, part or "command")
    if leader.pips < cost:
        short = "honour.too-few-pips" if leader.pips else "honour.no-pips"
        code = short if leader.rolled else "honour.pips-not-rolled"
        raise Refused(code, part, count=cost, leader=command.leader, held=leader.pips)
    return with_leader(board, command, pips=leader.pips - cost)


def set_combat(board: Board, actor: int, action: SetCombat, context: ActionContext) -> Board:
    command = board.command(action.command)
    leader = leader_of(board, command)
    if command.absent:
        raise Refused("battle.absent", name=command.leader)
    if action.on != leader.in_combat:
        context.log("honour.combat.in" if action.on else "honour.combat.out", leader=command.leader)
    return with_leader(board, command, in_combat=action.on)

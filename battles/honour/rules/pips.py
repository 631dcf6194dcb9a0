"""Pips: each commander's action points for a turn (R36b)."""

from dataclasses import dataclass

from battles.companion.rules.moves import acting_command, find_command, in_the_open
from battles.companion.rules.state import Board, Command
from battles.honour.rules.layer import (
    changed,
    check_not_stunned,
    honour_of,
    in_honour_battle,
    in_play,
    leader_of,
    on_own_honour_turn,
    with_leader,
)
from battles.honour.rules.state import PipDie
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted

# Each one's name, and the pips for each face of the plain die that is rolled for it.
PIP_DICE: dict[PipDie, tuple[str, tuple[int, ...]]] = {
    "d4": ("D4", (1, 2, 3, 4)),
    "d6": ("D6", (1, 2, 3, 4, 5, 6)),
    "average": ("average die", (2, 3, 3, 4, 4, 5)),
    "d6+1": ("D6+1", (2, 3, 4, 5, 6, 7)),
}
MOST_PIPS = 30


@dataclass(frozen=True)
class RollPips:
    pass


@dataclass(frozen=True)
class SetPips:
    """For what the other rules spend or give. A number and not a step, so that a double tap counts once."""

    command: int
    pips: int


@dataclass(frozen=True)
class SetCombat:
    command: int
    on: bool


def yet_to_roll(board: Board) -> list[Command]:
    ours = ((each, leader_of(board, each)) for each in board.commands if each.side == board.active)
    return [each for each, his in ours if in_play(each) and not (his.rolled or his.stunned or his.condemned)]


def roll_pips(board: Board, seat: int, action: RollPips, context: ActionContext) -> Board:
    for command in yet_to_roll(board):
        leader = leader_of(board, command)
        name, faces = PIP_DICE[leader.die]
        die = context.roll(command.side, f"the pips of {command.leader}", len(faces))
        pips, how = faces[die.face - 1], "" if leader.die == "d6" else f" on his {name}"
        context.note("pips", command.side, f"rolls {counted(pips, 'pip')} for {command.leader}{how}.", die)
        ones = leader.ones + 1 if pips == 1 else 0
        board = with_leader(board, command, pips=leader.pips + pips, rolled=True, ones=ones)
    return close_opening(board)


def close_opening(board: Board) -> Board:
    return changed(board, opening=tuple(side for side in honour_of(board).opening if side != board.active))


def set_pips(board: Board, seat: int, action: SetPips, context: ActionContext) -> Board:
    command = acting_command(board, action.command)
    check_not_stunned(board, command)
    if not 0 <= action.pips <= MOST_PIPS:
        raise Refused(f"A commander has from 0 to {MOST_PIPS} pips.")
    if step := action.pips - leader_of(board, command).pips:
        verb = "adds" if step > 0 else "spends"
        context.note("pips-set", command.side, f"{verb} {counted(abs(step), 'pip')} for {command.leader}.")
    return with_leader(board, command, pips=action.pips)


def pay(board: Board, command: Command, cost: int, part: str | None = None) -> Board:
    leader = leader_of(board, command)
    check_not_stunned(board, command, part or "command")
    if leader.pips < cost:
        has = f"has {leader.pips or 'none'}" if leader.rolled else "has not rolled his"
        raise Refused(f"That costs {counted(cost, 'pip')}, and {command.leader} {has}.", part)
    return with_leader(board, command, pips=leader.pips - cost)


def set_combat(board: Board, seat: int, action: SetCombat, context: ActionContext) -> Board:
    command = find_command(board, action.command)
    leader = leader_of(board, command)
    if command.absent:
        raise Refused(f"{command.leader} is not on the table.")
    if action.on != leader.in_combat:
        context.note("combat", None, f"{command.leader} is {'in' if action.on else 'out of'} combat.")
    return with_leader(board, command, in_combat=action.on)


MOVES = {
    RollPips: in_the_open(roll_pips, lambda seen: on_own_honour_turn(seen) and bool(yet_to_roll(seen.board))),
    SetPips: in_the_open(set_pips, on_own_honour_turn),
    SetCombat: in_the_open(set_combat, in_honour_battle),
}

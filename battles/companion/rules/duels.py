"""Duels between clan leaders, and the heads that they win."""

from dataclasses import dataclass, replace

from battles.companion.rules import duty
from battles.companion.rules.moves import (
    acting_command,
    check_in_play,
    find_command,
    in_the_open,
    on_own_companion_turn,
)
from battles.companion.rules.state import SIDES, Board, Command, Doubles, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused


@dataclass(frozen=True)
class Challenge:
    command: int
    against: int


def fallen(first: int, second: int, doubles: Doubles) -> tuple[bool, bool] | None:
    """Whether each duellist is killed, by their dice. None calls for another roll."""
    if first == second:
        return {"draw": (False, False), "both-die": (True, True), "again": None}[doubles]
    return (False, False) if (first + second) % 2 else (first < second, second < first)


def fight(
    board: Board, side: int, names: tuple[str, str], context: ActionContext
) -> tuple[Board, tuple[bool, bool]]:
    """The first duellist is of `side`. Heads are counted here, and the dead are the caller's to mark."""
    killed, again = None, ""
    while killed is None:
        dice = [
            context.roll(each, f"{name} in the duel{again}")
            for each, name in zip((side, enemy(side)), names, strict=True)
        ]
        killed = fallen(dice[0].face, dice[1].face, board.terms.doubles)
        outcome = {
            None: "A double: they fight on",
            (False, False): "Both walk away",
            (True, False): f"{names[0]} is killed",
            (False, True): f"{names[1]} is killed",
            (True, True): "Both are killed",
        }[killed]
        context.note("duel", None, f"{names[0]} duels with {names[1]}. {outcome}.", *dice)
        again = " again, after a tie"
    for victor, name, dead in zip((enemy(side), side), names, killed, strict=True):
        if dead:
            board = board.with_side(
                victor, replace(board.sides[victor], heads=(*board.sides[victor].heads, name))
            )
    return board, killed


def can_duel(command: Command) -> bool:
    return not (command.general or command.dead or command.absent) and command.idle_until is None


def challenge(board: Board, seat: int, action: Challenge, context: ActionContext) -> Board:
    ours, theirs = acting_command(board, action.command), find_command(board, action.against, "against")
    check_in_play(theirs, "against")
    if theirs.side == ours.side or ours.general or theirs.general:
        raise Refused("A clan leader challenges the leader of an enemy clan.", "against", "R35a")
    if dead := [each.leader for each in (ours, theirs) if each.dead]:
        raise Refused(f"{dead[0]} is dead, and his clan cannot duel.", "against", "R34")
    if ours.has_challenged:
        raise Refused(f"{ours.leader} has made his one challenge this turn.")
    ours = replace(ours, has_challenged=True)
    board, killed = fight(board.with_commands(ours), ours.side, (ours.leader, theirs.leader), context)
    for duellist, is_killed in zip((ours, theirs), killed, strict=True):
        if is_killed:
            board = duty.kill(board, duellist, context)
    return board


def more_heads(board: Board) -> int | None:
    """The side with the moral victory."""
    heads = [len(side.heads) for side in board.sides]
    return next((side for side in SIDES if heads[side] > heads[enemy(side)]), None)


MOVES = {
    Challenge: in_the_open(challenge, lambda seen: on_own_companion_turn(seen) and seen.board.terms.duels)
}

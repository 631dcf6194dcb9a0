"""Duels between clan leaders, and the heads that they win."""

from dataclasses import dataclass, replace

from battles.companion.rules import duty
from battles.companion.rules.moves import acting_command, check_in_play
from battles.companion.rules.state import SIDES, Board, Command, Doubles, Name, enemy
from battles.companion.rules.throws import Throw
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

OUTCOMES = {
    None: "battle.duel.again",
    (False, False): "battle.duel.drawn",
    (True, False): "battle.duel.lost",
    (False, True): "battle.duel.won",
    (True, True): "battle.duel.both-killed",
}


@dataclass(frozen=True)
class Challenge:
    command: int
    against: int
    # With the players' own dice: two faces that stand for the outcome.
    told: tuple[int, ...] = ()


def fallen(first: int, second: int, doubles: Doubles) -> tuple[bool, bool] | None:
    """Whether each duellist is killed, by their dice. None calls for another roll."""
    if first == second:
        return {"draw": (False, False), "both-die": (True, True), "again": None}[doubles]
    return (False, False) if (first + second) % 2 else (first < second, second < first)


def fight(
    board: Board, side: int, names: tuple[Name, Name], context: ActionContext
) -> tuple[Board, tuple[bool, bool]]:
    """Fights a duel, whose first name is of `side`, and counts heads. The caller marks the dead."""
    killed, purpose = None, "battle.for-duel"
    while killed is None:
        dice = [
            context.roll(each, Message(purpose, name=name))
            for each, name in zip((side, enemy(side)), names, strict=True)
        ]
        killed = fallen(dice[0].face, dice[1].face, board.terms.doubles)
        context.log(OUTCOMES[killed], None, *dice, challenger=names[0], foe=names[1])
        purpose = "battle.for-duel-again"
    for victor, name, dead in zip((enemy(side), side), names, killed, strict=True):
        if dead:
            board = board.with_side(victor, heads=(*board.sides[victor].heads, name))
    return board, killed


def can_duel(command: Command) -> bool:
    return command.in_play and not (command.general or command.dead)


def challenge(board: Board, actor: int, action: Challenge, context: ActionContext) -> Board:
    ours, theirs = acting_command(board, action.command), board.command(action.against, "against")
    check_in_play(theirs, "against")
    if theirs.side == ours.side or ours.general or theirs.general:
        raise Refused("battle.not-a-rival", "against", "R35a")
    if dead := [each.leader for each in (ours, theirs) if each.dead]:
        raise Refused("battle.dead-duellist", "against", "R34", leader=dead[0])
    if ours.has_challenged:
        raise Refused("battle.one-challenge", leader=ours.leader)
    ours, context = replace(ours, has_challenged=True), Throw(context, told=action.told)
    board, killed = fight(board.with_commands(ours), ours.side, (ours.leader, theirs.leader), context)
    for duellist, is_killed in zip((ours, theirs), killed, strict=True):
        if is_killed:
            board = duty.kill(board, duellist, context)
    return board


def more_heads(board: Board) -> int | None:
    """The side that has taken more heads, if either has."""
    heads = [len(side.heads) for side in board.sides]
    return next((side for side in SIDES if heads[side] > heads[enemy(side)]), None)

"""Duels between clan leaders, and the heads that they win."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from battles.companion.rules import duty
from battles.companion.rules.moves import acting_command, check_in_play
from battles.companion.rules.state import SIDES, Board, Command, Doubles, Name, enemy
from battles.companion.rules.throws import Throw, throw_of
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
    # The players' changes to the challenger's roll, whose best die counts (R145).
    modifier: int = 0
    dice: int = 1


def fallen(first: int, second: int, doubles: Doubles) -> tuple[bool, bool] | None:
    """Whether each duellist is killed, by their dice. None calls for another roll."""
    if first == second:
        return {"draw": (False, False), "both-die": (True, True), "again": None}[doubles]
    return (False, False) if (first + second) % 2 else (first < second, second < first)


def odds(doubles: Doubles, modifier: int = 0, dice: int = 1) -> tuple[Fraction, Fraction]:
    """The chance that the challenger is killed, and that his foe is."""
    ends = [
        (killed, best**dice - (best - 1) ** dice)
        for best, other in product(range(1, 7), repeat=2)
        if (killed := fallen(best + modifier, other, doubles))
    ]
    total = sum(ways for _, ways in ends)
    first, second = (Fraction(sum(ways for killed, ways in ends if killed[n]), total) for n in (0, 1))
    return first, second


def fight(
    board: Board, side: int, names: tuple[Name, Name], context: ActionContext
) -> tuple[Board, tuple[bool, bool]]:
    """Fights a duel, whose first name is of `side`, and counts heads. The caller marks the dead."""
    killed, purpose, throw = None, "battle.for-duel", throw_of(context, dice=1)
    if throw.modifier or throw.dice > 1:
        throw.log("battle.handicap", leader=names[0], count=throw.dice, by=throw.modifier)
    while killed is None:
        ours = throw.handful(side, Message(purpose, name=names[0]), throw.dice)
        theirs = throw.roll(enemy(side), Message(purpose, name=names[1]))
        killed = fallen(max(die.face for die in ours) + throw.modifier, theirs.face, board.terms.doubles)
        throw.log(OUTCOMES[killed], None, *ours, theirs, challenger=names[0], foe=names[1])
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
    ours = replace(ours, has_challenged=True)
    context = Throw(context, action.modifier, action.dice, action.told)
    board, killed = fight(board.with_commands(ours), ours.side, (ours.leader, theirs.leader), context)
    for duellist, is_killed in zip((ours, theirs), killed, strict=True):
        if is_killed:
            board = duty.kill(board, duellist, context)
    return board


def more_heads(board: Board) -> int | None:
    """The side that has taken more heads, if either has."""
    heads = [len(side.heads) for side in board.sides]
    return next((side for side in SIDES if heads[side] > heads[enemy(side)]), None)

"""The owed rolls that need no decision: all in one tap, or one at a time as the players would have it."""

from dataclasses import dataclass

from battles.companion.rules import dues, stratagems
from battles.companion.rules.moves import acts_for
from battles.companion.rules.state import Due, State, View
from battles.companion.rules.throws import MODIFIERS, Throw
from core.engine.context import ActionContext
from core.engine.game import Refused

ROUTINE = ("maku", "delayed", "elite", "leader-killed", "clan-broken", "feigned-flight", "ambush")


@dataclass(frozen=True)
class RollOwed:
    pass


@dataclass(frozen=True)
class ThrowDue:
    """One owed roll, with its dice or score changed, or made on the table."""

    due: Due
    modifier: int = 0
    dice: int = 2
    told: tuple[int, ...] = ()


@dataclass(frozen=True)
class TellFlankMarch:
    """The general's roll for a flank march, made on the table."""

    stratagem: int
    passed: bool


def routine(seen: View) -> list[Due]:
    return [due for due in dues.owed(seen) if due.kind in ROUTINE]


def roll_owed(state: State, actor: int, action: RollOwed, context: ActionContext) -> State:
    for due in state.board.dues:
        if due.kind in ROUTINE and acts_for(state.board, actor, due.side) and due in state.board.dues:
            state = dues.roll_due(state, actor, dues.RollDue(due), context)
    return state


def throw_due(state: State, actor: int, action: ThrowDue, context: ActionContext) -> State:
    if action.due.kind not in (*ROUTINE, "subversion"):
        raise Refused("battle.roll-made")
    throw = Throw(context, action.modifier, action.dice, action.told)
    return dues.roll_due(state, actor, dues.RollDue(action.due), throw)


def tell_flank_march(state: State, actor: int, action: TellFlankMarch, context: ActionContext) -> State:
    own = state.secrets[actor].stratagems
    if action.stratagem not in range(len(own)) or own[action.stratagem].id != "flank-march":
        raise Refused("battle.no-such-stratagem")
    # No faces but a blunder's fail the highest ratings, so a failure also takes the worst modifier.
    throw = Throw(context, told=(1, 1)) if action.passed else Throw(context, MODIFIERS[0], told=(5, 6))
    return stratagems.play(state, actor, stratagems.Play(action.stratagem), throw)

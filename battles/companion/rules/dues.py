"""The rolls that come up by themselves. Each waits for a tap, so that a mistake can still be taken back."""

from dataclasses import dataclass, replace

from battles.companion.rules import delay, duty, maku, rallies, stratagems, subversion
from battles.companion.rules.combat import breaks
from battles.companion.rules.moves import acts_for
from battles.companion.rules.state import Due, State, View
from core.engine.context import ActionContext
from core.engine.game import Refused

IN_THE_OPEN = {
    "maku": maku.roll_for_dice,
    "delayed": delay.roll_for_delayed,
    "elite": rallies.roll_for_elite,
    "leader-killed": duty.test_duty,
    "clan-broken": duty.test_duty,
    "feigned-flight": stratagems.react,
    "ambush": stratagems.react,
    "break": breaks.roll_due,
}


@dataclass(frozen=True)
class RollDue:
    due: Due


def roll_due(state: State, actor: int, action: RollDue, context: ActionContext) -> State:
    board, due = state.board, action.due
    if due not in board.dues:
        raise Refused("battle.roll-made")
    if not acts_for(board, actor, due.side):
        raise Refused("battle.not-your-roll")
    place = board.dues.index(due)
    board = replace(board, dues=board.dues[:place] + board.dues[place + 1 :])
    if due.kind == "subversion":
        return subversion.check(replace(state, board=board), due, context)
    return replace(state, board=IN_THE_OPEN[due.kind](board, due, context))


def owed(seen: View) -> list[Due]:
    return [due for due in seen.board.dues if acts_for(seen.board, seen.viewer, due.side)]

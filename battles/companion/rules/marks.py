"""The counters: casualties and marks, which either player may set, and the pregame's re-rolls."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from battles.companion.rules.moves import acts_for, own_sides
from battles.companion.rules.state import SIDES, Board, Unit, View
from core.engine.context import ActionContext
from core.engine.game import Refused

Mark = Literal["disordered", "shaken", "destroyed", "death-bound", "out-of-action"]
MOST_CASUALTIES = 99


@dataclass(frozen=True)
class SetCasualties:
    """Sets a total and not a step, so that two players who mark the same hit mark it once."""

    unit: int
    casualties: int


@dataclass(frozen=True)
class SetMark:
    unit: int
    mark: Mark
    on: bool


@dataclass(frozen=True)
class SpendReRoll:
    side: int


def set_casualties(board: Board, actor: int, action: SetCasualties, context: ActionContext) -> Board:
    unit = _on_the_table(board, action.unit)
    if not 0 <= action.casualties <= MOST_CASUALTIES:
        raise Refused("battle.casualties-range", most=MOST_CASUALTIES)
    if action.casualties == unit.casualties:
        return board
    marked = with_casualties(board, unit, action.casualties)
    code = "battle.casualties"
    if marked.shaken != unit.shaken:
        code = "battle.casualties.shaken" if marked.shaken else "battle.casualties.steady"
    context.log(code, unit=board.label(unit), count=marked.casualties)
    return board.with_units(marked)


def with_casualties(board: Board, unit: Unit, casualties: int) -> Unit:
    """A unit becomes shaken, or steady, as its casualties cross its stamina (R34a)."""
    was, now = unit.casualties >= unit.stamina, casualties >= unit.stamina
    follows = board.terms.companion and was != now
    return replace(unit, casualties=casualties, shaken=now if follows else unit.shaken)


def set_mark(board: Board, actor: int, action: SetMark, context: ActionContext) -> Board:
    unit = _on_the_table(board, action.unit)
    if action.mark not in get_args(Mark):
        raise Refused("battle.no-such-mark")
    marked = {
        "disordered": replace(unit, disordered=action.on),
        "shaken": replace(unit, shaken=action.on),
        "destroyed": replace(unit, destroyed=action.on, lost_by=unit.lost_by if action.on else None),
        "death-bound": replace(unit, death_bound="now" if action.on else "no"),
        "out-of-action": replace(unit, out_of_action=action.on),
    }[action.mark]
    if marked != unit:
        code = f"battle.mark.{action.mark}" if action.on else f"battle.mark.not-{action.mark}"
        context.log(code, unit=board.label(unit))
    return board.with_units(marked)


def _on_the_table(board: Board, id: int) -> Unit:
    unit = board.unit(id)
    if unit.absent:
        raise Refused("battle.absent", name=board.label(unit))
    return unit


def spend_re_roll(board: Board, actor: int, action: SpendReRoll, context: ActionContext) -> Board:
    side = action.side
    if side not in SIDES or not acts_for(board, actor, side) or (left := board.sides[side].re_rolls - 1) < 0:
        raise Refused("battle.no-re-roll")
    context.log("battle.re-roll-spent" if left else "battle.re-roll-spent.last", side, left=left)
    return board.with_side(side, re_rolls=left)


def has_re_rolls(seen: View) -> bool:
    return any(seen.board.sides[side].re_rolls for side in own_sides(seen))

"""How units recover with no order: Brave, Elite, and disorder that wears off (R97)."""

from dataclasses import dataclass, replace

from battles.companion.rules import obeying
from battles.companion.rules.combat import engagements
from battles.companion.rules.moves import acting_command
from battles.companion.rules.state import Board, Due, Unit
from battles.companion.rules.throws import Throw, throw_of
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class BraveRally:
    """The player vouches that the unit is far enough from the enemy."""

    unit: int
    modifier: int = 0
    dice: int = 1
    told: tuple[int, ...] = ()


def why_not_brave(board: Board, unit: Unit) -> Message | None:
    able = unit.shaken and not (unit.destroyed or unit.absent) and unit.id not in engagements.engaged(board)
    if not (able and obeying.fighter(unit).has("Brave")):
        return Message("battle.order.not-brave")
    return obeying.why_no_rally(board, unit)


def brave_rally(board: Board, actor: int, action: BraveRally, context: ActionContext) -> Board:
    unit, throw = board.unit(action.unit), Throw(context, action.modifier, action.dice, action.told)
    acting_command(board, unit.command)
    if reason := why_not_brave(board, unit):
        raise Refused(reason)
    board = replace(board, rallied=(*board.rallied, unit.id))
    if not _test(board, unit, "brave", board.figures.brave_on, throw.dice, throw):
        return board
    return obeying.steadied(board, unit)


def elite_needs(unit: Unit) -> int | None:
    return obeying.fighter(unit).elite


def begin_turn(board: Board) -> Board:
    units = (unit for unit in board.standing(board.active) if unit.disordered and elite_needs(unit))
    return board.owing(*(Due("elite", board.active, unit.command, unit=unit.id) for unit in units))


def roll_for_elite(board: Board, due: Due, context: ActionContext) -> Board:
    assert due.unit is not None
    unit, throw = board.unit(due.unit), throw_of(context, dice=1)
    need = elite_needs(unit)
    if (
        need
        and unit.disordered
        and not unit.destroyed
        and _test(board, unit, "elite", need, throw.dice, throw)
    ):
        return board.with_units(replace(unit, disordered=False))
    return board


def _test(board: Board, unit: Unit, rule: str, need: int, count: int, throw: Throw) -> bool:
    """Any one die that reaches the score passes."""
    side, label, need = board.command(unit.command).side, board.label(unit), need - throw.modifier
    dice = throw.handful(side, Message(f"battle.for-{rule}", unit=label), count)
    passed = max(die.face for die in dice) >= need
    throw.log(f"battle.command.{rule}{'' if passed else '.failed'}", side, *dice, unit=label, need=need)
    return passed


def end_turn(board: Board, context: ActionContext) -> Board:
    held = engagements.engaged(board)
    units = [unit for unit in board.standing(board.active) if unit.disordered and unit.id not in held]
    if units:
        context.log("battle.re-forms", units=tuple(board.label(unit) for unit in units))
    return board.with_units(*(replace(unit, disordered=False) for unit in units))

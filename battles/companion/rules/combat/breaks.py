"""Break tests: owed by a fight, and taken by either player in one tap (R138)."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

from armies.rules.combat import breaking
from battles.companion.rules.combat import engagements, forecast, troops
from battles.companion.rules.combat.declared import CallBreakTest, EnterBreakTest, RollBreakTest
from battles.companion.rules.combat_state import Cause, Fought, Outcome, OwedTest, Tested
from battles.companion.rules.state import Board, Due, Unit, View
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from core.text.messages import Message

USUAL_DICE = 2
DICE = range(1, 5)
MODIFIERS = range(-99, 100)


def owed(board: Board) -> list[Due]:
    return [due for due in board.dues if due.test]


def any_owed(seen: View) -> bool:
    return bool(owed(seen.board))


def owe(board: Board, test: OwedTest) -> Board:
    """A unit owes one test at a time."""
    if any(due.test and due.test.unit == test.unit for due in board.dues):
        return board
    command = board.command(board.unit(test.unit).command)
    return board.owing(Due("break", command.side, command.id, unit=test.unit, test=test))


def modified(board: Board, test: OwedTest) -> breaking.Modified:
    """Our modifier, with its reasons."""
    return breaking.break_modifier(board.figures, test.excess, board.unit(test.unit).disordered, test.cannon)


def modifier(board: Board, test: OwedTest) -> int:
    return modified(board, test).modifier


def is_valiant(board: Board, test: OwedTest) -> bool:
    """Whether it still has its re-roll."""
    unit = board.unit(test.unit)
    has_rule = troops.standing(unit).has("Valiant") and board.figures.valiant_re_rolls > 0
    return has_rule and not unit.valiant_spent


def odds(
    board: Board, test: OwedTest, by: int | None = None, dice: int = USUAL_DICE
) -> dict[Outcome, Fraction]:
    """With Valiant's re-roll. `by` stands in for our modifier."""
    arm, by = troops.kind(board.unit(test.unit)), modifier(board, test) if by is None else by
    once = breaking.break_odds(board.figures, by, test.cause, arm, dice)
    if not is_valiant(board, test):
        return once
    return {each: chance * (once["breaks"] + (each != "breaks")) for each, chance in once.items()}


def after_a_rout(board: Board, unit: Unit) -> bool:
    """Whether a friend has just broken in a melee, which this unit may have supported."""
    last, side = board.last_fight, engagements.side_of(board, unit.id)
    tests = last.tests if last and last.kind == "melee" else ()
    return any(each.outcome == "breaks" and engagements.side_of(board, each.unit) == side for each in tests)


def likely_cause(board: Board, unit: Unit) -> Cause:
    """Of a test that the players call. A support tests as from melee (R135)."""
    return "melee" if unit.id in engagements.engaged(board) or after_a_rout(board, unit) else "shoot"


def call(board: Board, actor: int, action: CallBreakTest, context: ActionContext) -> Board:
    unit = forecast.on_the_field(board, action.unit)
    if action.cause not in get_args(Cause):
        raise Refused("engine.ill-formed")
    # Casualties that were marked by hand beyond its stamina count now, and are dropped.
    excess = max(0, unit.casualties - unit.stamina)
    called = owe(board, OwedTest(unit.id, action.cause, "called", excess))
    if called is board:
        return board
    called = called.with_units(replace(unit, casualties=unit.casualties - excess))
    context.log("battle.test-called", unit=board.label(unit))
    # The melee is remembered until each of its supports has tested.
    return called if board.dues or after_a_rout(board, unit) else replace(called, last_fight=None)


def roll(board: Board, actor: int, action: RollBreakTest, context: ActionContext) -> Board:
    board, test = _taken(board, action.unit)
    if action.modifier is not None and action.modifier not in MODIFIERS:
        raise Refused("battle.modifier-range", "modifier", least=MODIFIERS[0], most=MODIFIERS[-1])
    if action.dice is not None and action.dice not in DICE:
        raise Refused("battle.dice-range", "dice", least=DICE[0], most=DICE[-1])
    by = modifier(board, test) if action.modifier is None else action.modifier
    return _roll(board, test, by, action.dice or USUAL_DICE, context)


def roll_due(board: Board, due: Due, context: ActionContext) -> Board:
    assert due.test
    return _roll(board, due.test, modifier(board, due.test), USUAL_DICE, context)


def enter(board: Board, actor: int, action: EnterBreakTest, context: ActionContext) -> Board:
    board, test = _taken(board, action.unit)
    if action.outcome not in breaking.OUTCOMES:
        raise Refused("engine.ill-formed")
    if action.valiant:
        if not is_valiant(board, test):
            raise Refused("battle.not-valiant", unit=board.label(board.unit(test.unit)))
        board = board.with_units(replace(board.unit(test.unit), valiant_spent=True))
    return _mark(board, test, Tested(test.unit, action.outcome, (), modifier(board, test)), context)


def _taken(board: Board, id: int) -> tuple[Board, OwedTest]:
    for due in board.dues:
        if due.test and due.test.unit == id:
            return replace(board, dues=tuple(each for each in board.dues if each != due)), due.test
    raise Refused("battle.roll-made")


def _roll(board: Board, test: OwedTest, by: int, count: int, context: ActionContext) -> Board:
    unit, side = board.unit(test.unit), engagements.side_of(board, test.unit)

    def outcome(total: int) -> Outcome:
        return breaking.break_outcome(board.figures, total + by, test.cause, troops.kind(unit))

    def rolled(purpose: str) -> Tested:
        faces = tuple(d.face for d in context.handful(side, Message(purpose, unit=board.label(unit)), count))
        return Tested(unit.id, outcome(sum(faces)), faces, by)

    tested = rolled("battle.for-break-test")
    # R136: the re-roll is kept for a test that would destroy the unit.
    if tested.outcome == "breaks" and is_valiant(board, test) and outcome(6 * count) != "breaks":
        context.log("battle.valiant", side, *map(Die, tested.rolls), unit=board.label(unit))
        tested = rolled("battle.for-valiant")
        board = board.with_units(replace(unit, valiant_spent=True))
    return _mark(board, test, tested, context)


def _mark(board: Board, test: OwedTest, tested: Tested, context: ActionContext) -> Board:
    unit, outcome = board.unit(test.unit), tested.outcome
    context.log(
        f"battle.break-test.{outcome}" if tested.rolls else f"battle.break-test.{outcome}.own",
        engagements.side_of(board, unit.id),
        *map(Die, tested.rolls),
        unit=board.label(unit),
        unit_id=unit.id,
        cause=test.cause,
        troops=troops.kind(unit),
        rolls=tested.rolls,
        modifier=tested.modifier,
        score=sum(tested.rolls) + tested.modifier,
        by=tuple(board.label(board.unit(id)) for id in test.by),
    )
    last = board.last_fight or Fought("test")
    board = replace(board, last_fight=replace(last, tests=(*last.tests, tested)))
    if outcome == "holds":
        return board
    disordered = unit.disordered or outcome == "retires-disordered"
    board = board.with_units(replace(unit, destroyed=outcome == "breaks", disordered=disordered))
    board = engagements.without(board, unit.id)
    return _shake_supports(board, test, context) if outcome == "breaks" else board


def _shake_supports(board: Board, test: OwedTest, context: ActionContext) -> Board:
    for support in test.supports:
        if support.unit is not None and not board.unit(support.unit).destroyed:
            board = owe(board, OwedTest(support.unit, "melee", "support", by=test.by))
    if unnamed := sum(support.unit is None for support in test.supports):
        context.log("battle.supports-test", unit=board.label(board.unit(test.unit)), count=unnamed)
    return board

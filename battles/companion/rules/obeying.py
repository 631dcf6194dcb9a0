"""What an order does to the units that are given it: their moves, a rally, or a blunder (R140, R141)."""

from collections.abc import Sequence
from dataclasses import replace

from armies.rules.combat.fighters import Fighter
from armies.rules.combat.orders import order_modifier, order_moves, order_passes, rallied
from battles.companion.rules.combat import troops
from battles.companion.rules.marks import with_casualties
from battles.companion.rules.state import Board, Command, CommandRoll, Order, Unit
from core.engine.context import ActionContext
from core.text.messages import Message
from core.text.words import inches


def fighter(unit: Unit) -> Fighter:
    return Fighter(troops.profile(unit))


def name_of(board: Board, command: Command, unit: int | None) -> Message:
    if unit is not None:
        return board.label(board.unit(unit))
    return Message("battle.order.guard-of" if command.general else "battle.clan-of", leader=command.leader)


def why_not(board: Board, unit: Unit) -> Message | None:
    """Why a unit takes no order, whatever its leader may do."""
    command = board.command(unit.command)
    if unit.absent:
        return Message("battle.absent", name=board.label(unit))
    if unit.destroyed:
        return Message("battle.order.destroyed")
    if unit.disordered:
        return Message("battle.order.disordered")
    if unit.troops == "hatamoto" and command.general and board.sides[command.side].in_maku:
        return Message("battle.order.in-maku")
    return None


def why_no_rally(board: Board, unit: Unit) -> Message | None:
    if rallied(board.figures, unit.casualties) == unit.casualties:
        return Message("battle.order.last-casualty")
    return Message("battle.order.rallied") if unit.id in board.rallied else None


def ordered(board: Board, command: Command, unit: int | None) -> list[Unit]:
    """Who takes the order. An army on paper has nobody that we know of."""
    if unit is not None:
        return [board.unit(unit)]
    return [each for each in board.units_of(command) if not why_not(board, each)]


def all_skirmish(units: Sequence[Unit]) -> bool:
    return bool(units) and all(fighter(unit).skirmishing for unit in units)


def modifier(board: Board, units: Sequence[Unit], steps: int, enemy_near: bool, column: int) -> int:
    distance = steps * board.figures.order_step
    return order_modifier(
        board.figures, distance, enemy_near, column == 1, column == 2, all_skirmish(units)
    ).modifier


def least_margin(board: Board, units: Sequence[Unit]) -> int:
    """An order fails for its leader only if it fails for every unit that takes it."""
    militia = bool(units) and all(fighter(each).has("Militia") for each in units)
    return board.figures.militia_margin if militia else 0


def outcome(
    board: Board, command: Command, unit: int | None, rally: bool, roll: CommandRoll, stray: int | None = None
) -> Order:
    """`stray` is a blunder's D6, unless the players roll it on the table."""
    figures, units = board.figures, ordered(board, command, unit)
    failed = roll.blunder or roll.margin < least_margin(board, units)
    moves = 0 if failed or rally else order_moves(figures, roll.margin)
    if roll.blunder:
        said = [_blunder(board, units, stray)]
    elif rally:
        said = [Message("battle.order.no-rally" if failed else "battle.order.rallies")]
    elif failed:
        moves, said = _failure(board, units)
    else:
        said = _success(board, units, moves, roll.margin)
    if failed and roll.passed:
        said.insert(0, Message("battle.order.militia"))
    stuck = [each for each in board.units_of(command) if each.disordered and not each.destroyed]
    if unit is None and moves and stuck:
        said.append(Message("battle.order.left-out", units=_names(stuck)))
    deserted = rally and failed and units[0].shaken and fighter(units[0]).has("Mercenary")
    if failed:
        said.append(
            Message("battle.order.all-end" if roll.blunder and command.general else "battle.order.ends")
        )
    return Order(unit, rally, moves, failed, Message("battle.order.sentences", all=tuple(said)), deserted)


def _success(board: Board, units: Sequence[Unit], moves: int, margin: int) -> list[Message]:
    slow = [u for u in units if not order_passes(board.figures, margin, fighter(u).has("Militia"))]
    reach = _reach(board, [unit for unit in units if unit not in slow], moves)
    said = [Message(f"battle.order.moves.{moves}", reach=reach)]
    stay = [unit for unit in slow if not fighter(unit).has("Superbly Drilled")]
    return [*said, Message("battle.order.militia.some", units=_names(stay))] if stay else said


def _failure(board: Board, units: Sequence[Unit]) -> tuple[int, list[Message]]:
    moves = board.figures.drilled_moves
    drilled = [unit for unit in units if moves and fighter(unit).has("Superbly Drilled")]
    if not drilled:
        return 0, [Message("battle.order.failed")]
    going = Message(f"battle.order.moves.{moves}", reach=_reach(board, drilled, moves))
    if len(drilled) == len(units):
        return moves, [Message("battle.order.drilled"), going]
    return 0, [Message("battle.order.drilled.some", units=_names(drilled)), going]


def _blunder(board: Board, units: Sequence[Unit], die: int | None) -> Message:
    table = board.figures.blunders
    if die is None:
        rows = (Message(f"battle.order.row.{each}", face=face) for face, each in enumerate(table, 1))
        return Message("battle.order.stray.table", rows=tuple(rows))
    stray = table[die - 1]
    return Message(f"battle.order.stray.{stray}", reach=_reach(board, units, 2 if stray == "back-two" else 1))


def _reach(board: Board, units: Sequence[Unit], moves: int) -> Message | str:
    figures = board.figures
    by_arm = {each.arm: each.move(figures) for each in map(fighter, units)}
    by_arm = by_arm or {"foot": figures.foot_move, "horse": figures.horse_move}
    usual = next(by_arm[arm] for arm in ("foot", "horse", "cannon") if arm in by_arm)
    others = tuple(
        Message(f"battle.order.reach.{arm}", reach=inches(moves * each))
        for arm, each in by_arm.items()
        if each != usual
    )
    reach = inches(moves * usual)
    return Message("battle.order.reach.mixed", reach=reach, others=others) if others else reach


def _names(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.name for unit in units)


def steadied(board: Board, unit: Unit) -> Board:
    return board.with_units(with_casualties(board, unit, rallied(board.figures, unit.casualties)))


def mark(board: Board, order: Order, context: ActionContext) -> Board:
    if not order.rally or order.unit is None:
        return board
    unit = board.unit(order.unit)
    board = replace(board, rallied=tuple(dict.fromkeys((*board.rallied, unit.id))))
    if order.deserted:
        context.log("battle.deserts", unit=board.label(unit))
        return board.with_units(replace(unit, destroyed=True))
    return board if order.failed else steadied(board, unit)


def unmark(board: Board, order: Order, context: ActionContext) -> Board:
    """Brings back a mercenary whose failed rally is to be rolled again."""
    if not order.deserted or order.unit is None:
        return board
    unit = board.unit(order.unit)
    context.log("battle.deserts.returns", unit=board.label(unit))
    return board.with_units(replace(unit, destroyed=False))

"""Who is in melee with whom, from one turn to the next (R137)."""

from collections import Counter
from dataclasses import replace

from battles.companion.rules.combat.declared import Disengage, Melee
from battles.companion.rules.combat_state import NO_CHANGE, Engagement, Fighter
from battles.companion.rules.state import SIDES, Board, enemy
from core.engine.context import ActionContext


def side_of(board: Board, id: int) -> int:
    return board.command(board.unit(id).command).side


def engaged(board: Board) -> frozenset[int]:
    return frozenset(fighter.unit for melee in board.melees for fighter in melee.fighters)


def of(board: Board, id: int) -> Engagement | None:
    return next((each for each in board.melees if any(f.unit == id for f in each.fighters)), None)


def to_fight(board: Board) -> tuple[Melee, ...]:
    """The melees that go on, and have not been fought in this turn."""
    waiting = (each for each in board.melees if not any(f.unit in board.fought for f in each.fighters))
    return tuple(Melee(each.fighters, each.supports) for each in waiting)


def joined(board: Board, melee: Melee, winner: int | None) -> Board:
    """Remembers a round just fought. Units of an earlier melee that took no part still fight each other."""
    ids = [fighter.unit for fighter in melee.fighters]
    fighters = tuple(replace(each, charging=False, change=NO_CHANGE) for each in melee.fighters)
    board = without(board, *ids)
    going_on = Engagement(fighters, melee.supports, winner)
    return replace(board, melees=(*board.melees, going_on), fought=(*board.fought, *ids))


def without(board: Board, *ids: int) -> Board:
    """Takes units out of their melees. One with a single side left is over."""
    melees = []
    for melee in board.melees:
        fighters = tuple(_aimed(each, ids) for each in melee.fighters if each.unit not in ids)
        left = Counter(side_of(board, each.unit) for each in fighters)
        if len(left) == len(SIDES):
            gone = {side_of(board, each.unit) for each in melee.fighters if each.unit in ids}
            # R137: a unit that is left with one enemy faces it.
            facing = {enemy(side) for side in gone if left[side] == 1}
            fighters = tuple(
                replace(each, flanked=False) if side_of(board, each.unit) in facing else each
                for each in fighters
            )
            supports = tuple(each for each in melee.supports if each.unit not in ids)
            melees.append(replace(melee, fighters=fighters, supports=supports))
    return replace(board, melees=tuple(melees))


def _aimed(fighter: Fighter, gone: tuple[int, ...]) -> Fighter:
    return replace(fighter, target=None) if fighter.target in gone else fighter


def disengage(board: Board, actor: int, action: Disengage, context: ActionContext) -> Board:
    unit = board.unit(action.unit)
    if unit.id not in engaged(board):
        return board
    context.log("battle.disengages", unit=board.label(unit))
    return without(board, unit.id)


def follow(before: Board, after: Board, context: ActionContext) -> Board:
    """Keeps the memory of fights true, whatever the action was."""
    if after.last_fight and after.last_fight is before.last_fight and any(e.dice for e in context.events):
        after = replace(after, last_fight=None)
    if (before.turn, before.active) != (after.turn, after.active):
        after = replace(after, shot=(), fought=(), last_fight=None)
    if not (after.melees or after.dues):
        return after
    sides = {command.id: command.side for command in before.commands}
    # A clan that holds back or changes sides has left its melees.
    left = {c.id for c in after.commands if c.idle_until is not None or c.side != sides.get(c.id, c.side)}
    gone = {unit.id for unit in after.units if unit.destroyed or unit.absent or unit.command in left}
    dues = tuple(due for due in after.dues if not (due.test and due.test.unit in gone))
    return without(replace(after, dues=dues), *gone)

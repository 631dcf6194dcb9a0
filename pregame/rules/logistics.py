"""The logistics table's free units (R14)."""

from dataclasses import dataclass, replace

from armies.rules.army import Unit, the_clan
from armies.rules.catalogue import UnitType
from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules.forces import find_clan
from pregame.rules.state import SIDES, Board, State


@dataclass(frozen=True)
class FreeUnit:
    type: str
    clan: int


@dataclass(frozen=True)
class TakeFreeUnits:
    """Taking fewer units than were won declines the rest."""

    units: tuple[FreeUnit, ...]


def free_types(board: Board, side: int) -> list[UnitType]:
    faction = board.catalogue.faction[board.sides[side].army.faction]
    return [
        unit
        for unit in board.catalogue.units
        if unit.troops in ("ashigaru", "peasants") and unit.open_to(faction)
    ]


def begin(state: State, context: ActionContext) -> State:
    awaited = []
    for side in SIDES:
        force = state.board.sides[side]
        if (won := force.result("logistics").count) and force.on_paper:
            context.log("pregame.free-unit.on-paper", side, count=won)
        elif won and not free_types(state.board, side):
            context.log("pregame.free-unit.none", side)
        elif won:
            awaited.append(side)
    return state.awaiting(*awaited)


def take_free_units(state: State, side: int, action: TakeFreeUnits, context: ActionContext) -> State:
    force = state.board.sides[side]
    won = force.result("logistics").count
    if len(action.units) > won:
        raise Refused("pregame.too-many-free-units", count=won)
    allowed = {unit.id: unit for unit in free_types(state.board, side)}
    for index, free in enumerate(action.units):
        if free.type not in allowed:
            raise Refused("pregame.not-a-free-type", f"type{index}", "R14")
        army = force.army
        clan = find_clan(army, free.clan, f"clan{index}")
        unit = Unit(max(*(unit.id for unit in army.units), *(clan.id for clan in army.clans)) + 1, free.type)
        clans = tuple(
            replace(each, units=(*each.units, unit)) if each is clan else each for each in army.clans
        )
        force = replace(force, army=replace(army, clans=clans), free_units=(*force.free_units, unit.id))
        context.log("pregame.free-unit", side, unit=allowed[free.type].name, clan=the_clan(clan.leader))
    if declined := won - len(action.units):
        context.log("pregame.free-unit-declined", side, count=declined)
    return state.with_force(side, force).done(side)

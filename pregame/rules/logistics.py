"""The logistics table's free units (R14)."""

from dataclasses import dataclass, replace

from armies.rules.army import Unit, the_clan
from armies.rules.catalogue import UnitType
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted
from pregame.rules.forces import find_clan
from pregame.rules.state import SEATS, Board, State


@dataclass(frozen=True)
class FreeUnit:
    type: str
    clan: int


@dataclass(frozen=True)
class TakeFreeUnits:
    """Fewer than were won declines the rest."""

    units: tuple[FreeUnit, ...]


def free_types(board: Board, seat: int) -> list[UnitType]:
    faction = board.catalogue.faction[board.sides[seat].army.faction]
    return [
        unit
        for unit in board.catalogue.units
        if unit.troops in ("ashigaru", "peasants") and unit.open_to(faction)
    ]


def begin(state: State, context: ActionContext) -> State:
    awaited = []
    for seat in SEATS:
        side = state.board.sides[seat]
        if (won := side.result("logistics").count) and side.on_paper:
            context.note("free-unit", seat, f"may add {counted(won, 'free unit')} to the list on paper.")
        elif won:
            awaited.append(seat)
    return state.awaiting(*awaited)


def take_free_units(state: State, seat: int, action: TakeFreeUnits, context: ActionContext) -> State:
    side = state.board.sides[seat]
    won = side.result("logistics").count
    if len(action.units) > won:
        raise Refused(f"You won only {counted(won, 'free unit')}.")
    allowed = {unit.id: unit for unit in free_types(state.board, seat)}
    for index, free in enumerate(action.units):
        if free.type not in allowed:
            raise Refused(
                "A free unit is ashigaru or peasants that your faction may field.", f"type{index}", "R14"
            )
        army = side.army
        clan = find_clan(army, free.clan, f"clan{index}")
        unit = Unit(max(*(unit.id for unit in army.units), *(clan.id for clan in army.clans)) + 1, free.type)
        clans = tuple(
            replace(each, units=(*each.units, unit)) if each is clan else each for each in army.clans
        )
        side = replace(side, army=replace(army, clans=clans), free_units=(*side.free_units, unit.id))
        context.note("free-unit", seat, f"adds free {allowed[free.type].name} to {the_clan(clan.leader)}.")
    if declined := won - len(action.units):
        context.note("free-unit-declined", seat, f"declines {counted(declined, 'free unit')}.")
    return state.with_side(seat, side).done(seat)

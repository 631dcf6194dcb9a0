"""The ninja's victims (R15)."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules.forces import find_clan
from pregame.rules.state import SIDES, State, enemy


@dataclass(frozen=True)
class PickVictims:
    clans: tuple[int, ...]


def begin(state: State, context: ActionContext) -> State:
    for side in SIDES:
        if victims := state.board.sides[side].result("ninja").count:
            clans = state.board.sides[enemy(side)].army.clans
            if len(clans) > victims:
                return state.awaiting(side)
            return _strike(state, side, tuple(clan.id for clan in clans), context)
    return state


def pick_victims(state: State, side: int, action: PickVictims, context: ActionContext) -> State:
    victims = state.board.sides[side].result("ninja").count
    if not len(action.clans) == len(set(action.clans)) == victims:
        raise Refused("pregame.pick-victims", "clans", "R15", count=victims)
    return _strike(state, side, action.clans, context).done(side)


def _strike(state: State, side: int, victims: tuple[int, ...], context: ActionContext) -> State:
    force = state.board.sides[enemy(side)]
    for id in victims:
        clan = find_clan(force.army, id, "clans")
        context.log("pregame.ninja", side, leader=clan.leader, rating=clan.rating - 1)
    clans = tuple(
        replace(clan, rating=clan.rating - 1) if clan.id in victims else clan for clan in force.army.clans
    )
    return state.with_force(
        enemy(side), replace(force, army=replace(force.army, clans=clans), ninja_victims=victims)
    )

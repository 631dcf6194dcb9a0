"""The ninja's victims (R15)."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted
from pregame.rules.forces import find_clan
from pregame.rules.state import SEATS, State, enemy


@dataclass(frozen=True)
class PickVictims:
    clans: tuple[int, ...]


def begin(state: State, context: ActionContext) -> State:
    for seat in SEATS:
        if victims := state.board.sides[seat].result("ninja").count:
            clans = state.board.sides[enemy(seat)].army.clans
            if len(clans) > victims:
                return state.awaiting(seat)
            return _strike(state, seat, tuple(clan.id for clan in clans), context)
    return state


def pick_victims(state: State, seat: int, action: PickVictims, context: ActionContext) -> State:
    victims = state.board.sides[seat].result("ninja").count
    if not len(action.clans) == len(set(action.clans)) == victims:
        raise Refused(f"Pick {counted(victims, 'clan leader', 'different clan leaders')}.", "clans", "R15")
    return _strike(state, seat, action.clans, context).done(seat)


def _strike(state: State, seat: int, victims: tuple[int, ...], context: ActionContext) -> State:
    side = state.board.sides[enemy(seat)]
    for id in victims:
        clan = find_clan(side.army, id, "clans")
        context.note("ninja", seat, f"sends ninja to {clan.leader}, whose rating falls to {clan.rating - 1}.")
    clans = tuple(
        replace(clan, rating=clan.rating - 1) if clan.id in victims else clan for clan in side.army.clans
    )
    return state.with_side(
        enemy(seat), replace(side, army=replace(side.army, clans=clans), ninja_victims=victims)
    )

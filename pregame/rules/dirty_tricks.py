"""Garrison duty and the delayed clan (R16, R17)."""

from dataclasses import dataclass, replace

from armies.rules.army import the_clan
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from pregame.rules.forces import clan_units, find_clan, unit_label
from pregame.rules.state import SEATS, Board, State, enemy


@dataclass(frozen=True)
class SendToGarrison:
    unit: int


@dataclass(frozen=True)
class DelayClan:
    clan: int


def victim_of(board: Board, trick: str) -> int | None:
    """The seat that suffers "garrison" or "delay". An army of one clan is never delayed."""
    for seat in SEATS:
        effect = board.sides[enemy(seat)].result("dirty-tricks").effect
        if effect == "delay" and len(board.sides[seat].army.clans) == 1:
            effect = "garrison"
        if effect == trick:
            return seat
    return None


def begin_garrison(state: State, context: ActionContext) -> State:
    victim = victim_of(state.board, "garrison")
    if victim is None:
        return state
    if state.board.sides[enemy(victim)].result("dirty-tricks").effect == "delay":
        context.note("one-clan", victim, "has only one clan, so faces garrison duty instead of a delay.")
    if state.board.sides[victim].on_paper:
        context.note("garrison", victim, "must leave one unit of the list on paper on garrison duty.")
        return state
    if len(clan_units(state.board.sides[victim].army)) == 1:
        context.note("last-unit", victim, "sends nobody to garrison: an army keeps its last unit.")
        return state
    return state.awaiting(victim)


def send_to_garrison(state: State, seat: int, action: SendToGarrison, context: ActionContext) -> State:
    side = state.board.sides[seat]
    unit = next((unit for unit in clan_units(side.army) if unit.id == action.unit), None)
    if unit is None:
        raise Refused("Pick a unit from one of your clans. The hatamoto never go on garrison duty.", "unit")
    context.note(
        "garrison", seat, f"sends {unit_label(unit, side.army, state.board.catalogue)} to garrison duty."
    )
    clans = tuple(
        replace(clan, units=tuple(kept for kept in clan.units if kept != unit)) for clan in side.army.clans
    )
    return state.with_side(seat, replace(side, army=replace(side.army, clans=clans), garrison=unit)).done(
        seat
    )


def begin_delay(state: State, context: ActionContext) -> State:
    victim, house_rules = victim_of(state.board, "delay"), state.board.terms.house_rules
    if victim is None:
        return state
    if "owner-picks-delay" in house_rules:
        return state.awaiting(victim)
    if "trickster-picks-delay" in house_rules:
        return state.awaiting(enemy(victim))
    clans = state.board.sides[victim].army.clans
    lot = context.roll(enemy(victim), "the clan that is delayed", sides=len(clans))
    return _delay(state, victim, clans[lot.face - 1].id, context, lot)


def delay_clan(state: State, seat: int, action: DelayClan, context: ActionContext) -> State:
    victim = victim_of(state.board, "delay")
    assert victim is not None
    return _delay(state, victim, action.clan, context).done(seat)


def _delay(state: State, victim: int, clan_id: int, context: ActionContext, *lot: Die) -> State:
    side = state.board.sides[victim]
    clan = find_clan(side.army, clan_id, "clan")
    context.note("delay", victim, f"starts without {the_clan(clan.leader)}, which is delayed.", *lot)
    return state.with_side(victim, replace(side, delayed_clan=clan.id))

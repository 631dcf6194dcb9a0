"""Garrison duty and the delayed clan (R16, R17)."""

from dataclasses import dataclass, replace

from armies.rules.army import Army, Unit, the_clan
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.forces import clan_units, find_clan, unit_label
from pregame.rules.state import SIDES, Board, State, enemy


@dataclass(frozen=True)
class SendToGarrison:
    unit: int


@dataclass(frozen=True)
class DelayClan:
    clan: int


def victim_of(board: Board, trick: str) -> int | None:
    """The side that suffers "garrison" or "delay". An army of one clan is never delayed."""
    for side in SIDES:
        effect = board.sides[enemy(side)].result("dirty-tricks").effect
        if effect == "delay" and len(board.sides[side].army.clans) == 1:
            effect = "garrison"
        if effect == trick:
            return side
    return None


def begin_garrison(state: State, context: ActionContext) -> State:
    victim = victim_of(state.board, "garrison")
    if victim is None:
        return state
    if state.board.sides[enemy(victim)].result("dirty-tricks").effect == "delay":
        context.log("pregame.one-clan", victim)
    if state.board.sides[victim].on_paper:
        context.log("pregame.garrison.on-paper", victim)
        return state
    if len(clan_units(state.board.sides[victim].army)) == 1:
        context.log("pregame.last-unit", victim)
        return state
    only, *others = garrison_choices(state.board.sides[victim].army)
    return (
        state.awaiting(victim)
        if others
        else send_to_garrison(state, victim, SendToGarrison(only.id), context)
    )


def garrison_choices(army: Army) -> list[Unit]:
    """R114: units of one clan that are alike in every way are one choice, for which the first stands."""
    kinds: dict[tuple[int, Unit], Unit] = {}
    for clan in army.clans:
        for unit in clan.units:
            kinds.setdefault((clan.id, replace(unit, id=0)), unit)
    return list(kinds.values())


def send_to_garrison(state: State, side: int, action: SendToGarrison, context: ActionContext) -> State:
    force = state.board.sides[side]
    unit = next((unit for unit in clan_units(force.army) if unit.id == action.unit), None)
    if unit is None:
        raise Refused("pregame.not-for-garrison", "unit")
    context.log("pregame.garrison", side, unit=unit_label(unit, force.army, state.board.catalogue))
    clans = tuple(
        replace(clan, units=tuple(kept for kept in clan.units if kept != unit)) for clan in force.army.clans
    )
    force = replace(force, army=replace(force.army, clans=clans), garrison=unit)
    return state.with_force(side, force).done(side)


def begin_delay(state: State, context: ActionContext) -> State:
    victim, house_rules = victim_of(state.board, "delay"), state.board.terms.house_rules
    if victim is None:
        return state
    if "owner-picks-delay" in house_rules:
        return state.awaiting(victim)
    if "trickster-picks-delay" in house_rules:
        return state.awaiting(enemy(victim))
    clans = state.board.sides[victim].army.clans
    lot = context.roll(enemy(victim), Message("pregame.for-delay"), sides=len(clans))
    return _delay(state, victim, clans[lot.face - 1].id, context, lot)


def delay_clan(state: State, side: int, action: DelayClan, context: ActionContext) -> State:
    victim = victim_of(state.board, "delay")
    assert victim is not None
    return _delay(state, victim, action.clan, context).done(side)


def _delay(state: State, victim: int, clan_id: int, context: ActionContext, *lot: Die) -> State:
    force = state.board.sides[victim]
    clan = find_clan(force.army, clan_id, "clan")
    context.log("pregame.delay", victim, *lot, clan=the_clan(clan.leader))
    return state.with_force(victim, replace(force, delayed_clan=clan.id))

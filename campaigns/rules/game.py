"""The campaign as a game: its actions, and who may take each now."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from campaigns.rules import (
    alliances,
    clock,
    clock_errors,
    gathering,
    ninja,
    orders,
    organiser,
    reports,
    seats,
    spoils,
    turn,
    victory,
    winter,
)
from campaigns.rules.context import CampaignContext
from campaigns.rules.state import CLOCK, State, View, view
from core.engine.dice import Dice
from core.engine.game import Event, Refused, Rules, digest

DEEDS: dict[type, Callable[[CampaignContext, int, Any], None]] = {
    seats.TakeClan: seats.take_clan,
    seats.SwitchClan: seats.switch_clan,
    seats.Leave: seats.leave,
    seats.ReplacePlayer: seats.replace_player,
    seats.StopWaiting: seats.stop_waiting,
    gathering.ChangeSetup: gathering.change_setup,
    gathering.SealMuster: gathering.seal_muster,
    gathering.Begin: gathering.begin,
    orders.GiveOrder: orders.give_order,
    orders.OrderMarch: orders.order_march,
    ninja.BuyNinja: ninja.buy_ninja,
    alliances.OfferAlliance: alliances.offer_alliance,
    alliances.EndAlliance: alliances.end_alliance,
    reports.ProposeDate: reports.propose_date,
    reports.OfferDice: reports.offer_dice,
    reports.Report: reports.report,
    reports.Confirm: reports.confirm,
    reports.Settle: reports.settle,
    reports.BackReport: reports.back_report,
    reports.Reopen: reports.reopen,
    spoils.TakeSpoils: spoils.take_spoils,
    winter.PlanWinter: winter.plan_winter,
    victory.CastBallot: victory.cast_ballot,
    organiser.HandOver: organiser.hand_over_role,
    organiser.ProposeOrganiser: organiser.propose_organiser,
    organiser.StayOn: organiser.stay_on,
    organiser.AwardHonour: organiser.award_honour,
    organiser.CorrectCity: organiser.correct_city,
    organiser.CorrectArmy: organiser.correct_army,
    clock.Pause: clock.pause,
    clock.Resume: clock.resume,
    clock.Extend: clock.extend,
    clock.ChangeTimes: clock.change_times,
    clock.HoldEvening: clock.hold_evening,
    clock.EndEvening: clock.end_evening,
    clock.Tick: turn.tick,
}
# The server's own, which no player is offered.
ERRANDS: dict[type, Callable[[CampaignContext, int, Any], None]] = {
    seats.Depart: seats.depart,
    clock_errors.ClockWentBack: clock_errors.follow_back,
}


@dataclass(frozen=True)
class Action:
    """A deed, with the time at which it is done: the rules read no clock of their own."""

    now: datetime
    deed: object


def moves(seen: View) -> list[type]:
    board, side = seen.board, seen.viewer
    if side is None or board.step == "over":
        return []
    step, clan, leads = board.step, board.position.clans[side], side == board.organiser
    if clan.control != "player":
        return [seats.TakeClan] if side in seats.free_clans(board) else []
    at_war = clan.in_play and step in ("orders", "battles", "spoils", "winter")
    between_turns = step in ("orders", "winter")
    running = step != "gathering" and not board.paused
    # An organiser must not pick the judge, the jurors or the enemy in a case of their own.
    seats_others = leads and len(board.position.players) > 1 and not reports.organiser_is_party(board)
    conditions: dict[type, bool] = {
        seats.SwitchClan: (clan.out or step == "gathering") and bool(seats.free_clans(board)),
        seats.Leave: not leads and step != "ballot",
        seats.ReplacePlayer: seats_others and step != "ballot",
        seats.StopWaiting: leads and bool(board.vacant),
        gathering.ChangeSetup: leads and step == "gathering",
        gathering.SealMuster: step in ("gathering", "muster"),
        gathering.Begin: leads and step == "gathering",
        orders.GiveOrder: at_war and step == "orders",
        orders.OrderMarch: at_war and step == "orders",
        ninja.BuyNinja: at_war and ninja.can_buy(seen),
        alliances.OfferAlliance: at_war,
        alliances.EndAlliance: at_war,
        spoils.TakeSpoils: board.spoils is not None and board.spoils.winner == side,
        winter.PlanWinter: at_war and step == "winter",
        victory.CastBallot: step == "ballot",
        organiser.HandOver: seats_others,
        organiser.ProposeOrganiser: not leads,
        organiser.StayOn: leads and board.challenge is not None,
        # Honour breaks a tied ballot, so the ledger closes with the first vote.
        organiser.AwardHonour: leads
        and step not in ("gathering", "muster")
        and not (step == "ballot" and board.ready),
        organiser.CorrectCity: leads and between_turns,
        organiser.CorrectArmy: leads and between_turns,
        clock.Pause: leads and running,
        clock.Resume: leads and board.paused is not None,
        clock.Extend: leads and not board.paused and clock.next_due(board) is not None,
        clock.ChangeTimes: leads,
        clock.HoldEvening: leads and running and step != "ballot",
        clock.EndEvening: leads and board.evening is not None,
    }
    in_battles = {deed for battle in board.battles for deed in reports.moves_in(board, battle, side)}
    return [deed for deed in DEEDS if conditions.get(deed, deed in in_battles)]


def apply(state: State, side: int, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    allowed: list[type] = []
    if side == CLOCK:
        allowed = [clock.Tick] if state.board.step == "over" else [clock.Tick, *ERRANDS]
    elif 0 <= side < len(state.secrets):
        allowed = moves(view(state, side))
    if type(action.deed) not in allowed:
        raise Refused("This campaign is over." if state.board.step == "over" else "You cannot do that now.")
    context = CampaignContext(state, dice, action.now)
    (DEEDS | ERRANDS)[type(action.deed)](context, side, action.deed)
    organiser.review_challenge(context, side, state.board)
    turn.go_on(context)
    return context.state, context.events


def moment(seen: View) -> str:
    # An army is mustered alike before and after the organiser begins.
    return digest(seen.board.serial, seen.board.step.replace("gathering", "muster"))


CAMPAIGN: Rules[State, Action, View] = Rules("campaign", TypeAdapter(State), apply, view, moves, moment)

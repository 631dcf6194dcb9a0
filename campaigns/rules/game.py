"""The campaign as a game: its actions, and who may take each now."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from campaigns.rules import (
    absences,
    alliances,
    battles,
    clock,
    contingents,
    fealty,
    gathering,
    meetings,
    ninja,
    orders,
    organiser,
    queue,
    raids,
    reports,
    seats,
    stand_ins,
    turn,
    victory,
    winter,
)
from campaigns.rules.context import CampaignContext
from campaigns.rules.state import AT_WAR, CLOCK, Board, State, Step, View, view
from core.engine.game import ActionType, Rules, digest
from core.text.messages import Message

Handler = Callable[[CampaignContext, int, Any], None]
Guard = Callable[[View], bool]
Row = ActionType[State, View]


def _row(handler: Handler, is_open: Guard) -> Row:
    """A handler changes the state that its context holds. Its annotation gives the class of its action."""

    def handle(state: State, side: int, action: Any, context: CampaignContext) -> State:
        handler(context, side, action)
        return context.state

    return ActionType(handler.__annotations__["action"], handle, is_open)


def _by_player(handler: Handler, when: Guard = lambda seen: True) -> Row:
    def is_open(seen: View) -> bool:
        return seen.board.step != "over" and seen.viewer in seen.board.position.players and when(seen)

    return _row(handler, is_open)


def _by_organiser(handler: Handler, when: Callable[[Board], bool] = lambda board: True) -> Row:
    return _by_player(handler, lambda seen: seen.is_organiser and when(seen.board))


def _in_battle(handler: Handler) -> Row:
    cls = handler.__annotations__["action"]

    def is_open(seen: View) -> bool:
        board = seen.board
        return any(cls in reports.moves_in(board, each, seen.side) for each in (*board.battles, *board.raids))

    return _by_player(handler, is_open)


def _at(*steps: Step) -> Guard:
    """A guard that lets in a clan that is in play, at these steps."""
    return lambda seen: seen.board.step in steps and seen.clan.in_play


_at_war = _at(*AT_WAR)


def _with_vassals(seen: View) -> bool:
    return _at_war(seen) and seen.board.has_rule("vassals")


def _is_server(seen: View) -> bool:
    return seen.viewer == CLOCK and seen.board.step != "over"


def _can_switch(seen: View) -> bool:
    return (seen.clan.out or seen.board.step == "gathering") and bool(seats.free_clans(seen.board))


def _won_spoils(seen: View) -> bool:
    return seen.board.spoils is not None and seen.board.spoils.winner == seen.viewer


def _is_running(board: Board) -> bool:
    return board.step != "gathering" and not board.paused


def _can_seat_others(board: Board) -> bool:
    """An organiser must not pick the judge, the jurors or the enemy in a case of their own."""
    return len(board.seated) > 1 and not reports.organiser_is_party(board)


def _takes_awards(board: Board) -> bool:
    """Honour breaks a tied ballot, so the ledger closes with the first vote."""
    return board.step not in ("gathering", "muster") and not (board.step == "ballot" and board.ready)


ACTIONS = {
    "take-clan": _row(seats.take_clan, lambda seen: seen.viewer in seats.free_clans(seen.board)),
    "switch-clan": _by_player(seats.switch_clan, _can_switch),
    "leave": _by_player(seats.leave, seats.can_leave),
    "take-partner": _by_player(seats.take_partner, lambda seen: seats.can_share(seen.board, seen.viewer)),
    "part-ways": _row(seats.part_ways, seats.is_shared),
    "remove-partner": _by_organiser(
        seats.remove_partner,
        lambda board: bool(set(board.shared) - {board.organiser}) and _can_seat_others(board),
    ),
    "go-away": _by_player(absences.go_away, absences.can_go),
    "come-back": _row(absences.come_back, absences.is_away),
    "stand-down": _row(absences.stand_down, absences.has_deputy),
    "name-stand-in": _by_player(stand_ins.name_stand_in, partial(stand_ins.may, stand_ins.NameStandIn)),
    "drop-stand-in": _by_player(stand_ins.drop_stand_in, partial(stand_ins.may, stand_ins.DropStandIn)),
    "replace-player": _by_organiser(
        seats.replace_player, lambda board: _can_seat_others(board) and board.step != "ballot"
    ),
    "stop-waiting": _by_organiser(seats.stop_waiting, lambda board: bool(board.vacant)),
    "change-setup": _by_organiser(gathering.change_setup, lambda board: board.step == "gathering"),
    "seal-muster": _by_player(gathering.seal_muster, _at("gathering", "muster")),
    "begin": _by_organiser(gathering.begin, lambda board: board.step == "gathering"),
    "give-order": _by_player(orders.give_order, _at("orders")),
    "order-march": _by_player(orders.order_march, _at("orders")),
    "queue-order": _by_player(queue.queue_order, lambda seen: _at_war(seen) and queue.may_queue(seen)),
    "unqueue": _by_player(queue.unqueue, lambda seen: _at_war(seen) and queue.may_queue(seen)),
    "buy-ninja": _by_player(ninja.buy_ninja, lambda seen: _at_war(seen) and ninja.can_buy(seen)),
    "offer-alliance": _by_player(alliances.offer_alliance, _at_war),
    "end-alliance": _by_player(alliances.end_alliance, _at_war),
    "offer-fealty": _by_player(fealty.offer_fealty, _with_vassals),
    "accept-fealty": _by_player(fealty.accept_fealty, _with_vassals),
    "drop-fealty": _by_player(fealty.drop_fealty, _with_vassals),
    "free-vassal": _by_player(fealty.free_vassal, _with_vassals),
    "keep-vassal": _by_player(fealty.keep_vassal, _with_vassals),
    "propose-date": _in_battle(reports.propose_date),
    "offer-dice": _in_battle(reports.offer_dice),
    "report": _in_battle(reports.report),
    "confirm": _in_battle(reports.confirm),
    "settle": _in_battle(reports.settle),
    "back-report": _in_battle(reports.back_report),
    "reopen": _in_battle(reports.reopen),
    "offer-raid": _by_player(raids.offer_raid, raids.may_offer),
    "decline-raid": _by_player(raids.decline_raid, raids.has_offer),
    "call-off-raid": _by_player(raids.call_off_raid, raids.has_unfought),
    "send-contingent": _by_player(contingents.send_contingent, contingents.may_send),
    "always-help": _by_player(contingents.always_help, contingents.has_friends),
    "take-spoils": _by_player(battles.take_spoils, _won_spoils),
    "plan-winter": _by_player(winter.plan_winter, _at("winter")),
    "cast-ballot": _by_player(victory.cast_ballot, lambda seen: seen.board.step == "ballot"),
    "hand-over": _by_organiser(organiser.hand_over_role, _can_seat_others),
    "propose-organiser": _by_player(organiser.propose_organiser, lambda seen: not seen.is_organiser),
    "stay-on": _by_organiser(organiser.stay_on, lambda board: bool(board.challenge)),
    "award-honour": _by_organiser(organiser.award_honour, _takes_awards),
    "correct-city": _by_organiser(organiser.correct_city, lambda board: board.step in ("orders", "winter")),
    "correct-army": _by_organiser(organiser.correct_army, lambda board: board.step in ("orders", "winter")),
    "pause": _by_organiser(clock.pause, _is_running),
    "resume": _by_organiser(clock.resume, lambda board: bool(board.paused)),
    "extend": _by_organiser(clock.extend, lambda board: not board.paused and bool(clock.next_due(board))),
    "change-times": _by_organiser(clock.change_times),
    "hold-evening": _by_organiser(
        clock.hold_evening, lambda board: _is_running(board) and board.step != "ballot"
    ),
    "end-evening": _by_organiser(clock.end_evening, lambda board: bool(board.evening)),
    "tick": _row(turn.tick, lambda seen: seen.viewer == CLOCK),
    "depart": _row(seats.depart, _is_server),
    "copy-meetings": _row(meetings.copy_meetings, _is_server),
    "clock-went-back": _row(clock.follow_back, _is_server),
}


def follow(before: State, after: State, side: int, action: object, context: CampaignContext) -> State:
    organiser.review_challenge(context, side, before.board)
    turn.advance(context)
    raids.keep_up(context, side, before.board)
    meetings.follow(context, before.board)
    return context.state


CAMPAIGN: Rules[State, Any, View] = Rules(
    kind="campaign",
    state_type=TypeAdapter(State),
    actions=ACTIONS,
    view=view,
    # An army is mustered alike before and after the organiser begins.
    moment=lambda seen: digest(seen.board.serial, seen.board.step.replace("gathering", "muster")),
    follow=follow,
    why_not=lambda seen: Message("campaign.over" if seen.board.step == "over" else "engine.not-now"),
    context=CampaignContext,
    is_over=lambda seen: seen.board.step == "over",
)

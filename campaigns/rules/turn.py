"""The order of a turn and of the year (R47), and when each step goes on."""

from datetime import timedelta

from campaigns.rules import (
    absences,
    alliances,
    battles,
    cities,
    clock,
    computer,
    contingents,
    fealty,
    gathering,
    movement,
    ninja,
    organiser,
    queue,
    raids,
    rally,
    reports,
    seats,
    sieges,
    vassals,
    victory,
    winter,
)
from campaigns.rules.context import CampaignContext
from campaigns.rules.state import Board, Order, Record
from campaigns.rules.times import turn_phrase, year_and_turn


def awaited(board: Board) -> list[int]:
    """The players whom the campaign is waiting for, and the seats that wait for a substitute."""
    players = board.position.players
    if board.step == "battles":
        return sorted({side for battle in board.open_battles for side in reports.awaited(board, battle)})
    if board.step == "spoils":
        return [side for side in board.people if board.spoils and side == board.spoils.winner]
    if board.step == "ballot":
        return [side for side in players if side not in board.ready and len(players) > 1]
    if board.step == "over":
        return []
    return [side for side in board.deciders if side not in board.ready]


def advance(context: CampaignContext) -> None:
    """Carries the campaign on for as long as it waits for nobody."""
    absences.review(context)
    while not context.board.paused and _nobody_to_wait_for(context):
        _close_step(context)
        absences.review(context)


def tick(context: CampaignContext, side: int, action: clock.Tick) -> None:
    absences.bring_back(context)
    if clock.follow_forward(context):
        return
    organiser.close_challenge(context)
    board, due = context.board, clock.next_due(context.board)
    if due is None or context.now < due:
        return
    if board.paused:
        context.log("campaign.resumed")
        clock.end_pause(context)
    elif clock.call_off_empty_evening(context) or clock.give_grace(context):
        return
    elif board.step == "battles":
        for battle in board.open_battles:
            if battle.due <= context.now:
                seats.give_up_on(context, reports.awaited(board, battle))
                reports.time_out(context, battle)
        context.change(grace_given=False)
    else:
        if late := awaited(board):
            context.log("campaign.deadline.passed", clans=tuple(map(context.name, late)))
        seats.give_up_on(context, late)
        _close_step(context)


def _nobody_to_wait_for(context: CampaignContext) -> bool:
    board, position = context.board, context.position
    match board.step:
        case "gathering":
            return len(board.ready) == len(position.clans)
        case "battles":
            reports.settle_the_agreed(context)
            return not context.board.open_battles
        case "spoils" | "ballot":
            return not awaited(board)
        case "over":
            return False
    # With only the computer left in play, turns keep to their deadlines, so that its clans can be taken over.
    # Players who have no army are not waited for, but if nobody else is they can hurry a turn along.
    movers = set(board.deciders) or set(position.players) & set(position.in_play)
    return bool(movers) and movers <= set(board.ready)


def _close_step(context: CampaignContext) -> None:
    match context.board.step:
        case "gathering":
            gathering.close_gathering(context)
        case "muster":
            gathering.reveal_armies(context)
            _next_turn(context)
        case "orders":
            _march(context)
        case "battles":
            battles.apply_round(context)
            _fight_on(context)
        case "spoils":
            if won := context.board.spoils:
                battles.take_spoils(context, won.winner, battles.usual_spoils(won))
            _fight_on(context)
        case "winter":
            winter.go_into_quarters(context)
            rally.levy(context)
            if shogun := victory.shogun_after_winter(context.board):
                _end(context, shogun)
            else:
                _next_turn(context)
        case "ballot":
            victory.count_ballots(context)


def _march(context: CampaignContext) -> None:
    for side in filter(context.board.run_by_computer, context.position.in_play):
        order, preferences = computer.orders(context.view(side), context.hidden_random(side))
        order, preferences = absences.with_own_wishes(context.view(side), order, preferences)
        context.change_secrets(side, order=order, preferences=preferences)
        for ally in computer.allies_to_drop(context.view(side)):
            alliances.end_alliance(context, side, alliances.EndAlliance(ally))
        fealty.offer_for_computer(context, side)
    vassals.declare_revolts(context)
    ninja.strike(context)
    if not _won(context):
        battles.draw_up(context, movement.move(context))
        _fight_on(context)


def _fight_on(context: CampaignContext) -> None:
    if _won(context):
        return
    if won := context.board.spoils:
        if battles.is_a_choice(won):
            context.begin("spoils", context.now + timedelta(hours=context.board.times.choice_hours))
            return
        battles.take_spoils(context, won.winner, battles.usual_spoils(won))
    if battles.open_round(context):
        contingents.send_unasked(context)
        context.begin("battles")
        return
    for phase in (movement.retreat, sieges.besiege, cities.run_capital_clocks, rally.levy):
        phase(context)
        if _won(context):
            return
    _next_turn(context)


def _next_turn(context: CampaignContext) -> None:
    _record(context)
    context.change(serial=context.board.serial + 1)
    if year_and_turn(context.board.serial)[1] == "winter":
        winter.starve(context)
        if _won(context):
            return
        winter.replenish(context)
        context.begin_with_deadline("winter")
    else:
        fealty.bring_into_force(context)
        alliances.bring_into_force(context)
        cities.lift_sieges(context)
        queue.bring_forward(context)
        context.begin_with_deadline("orders")
    board = context.board
    assert board.due
    context.log("campaign.turn", turn=turn_phrase(board.serial), until=board.when(board.due))


def _won(context: CampaignContext) -> bool:
    if len(left := context.position.in_play) == 1:
        _end(context, tuple(left))
    return len(left) == 1


def _end(context: CampaignContext, shogun: tuple[int, ...]) -> None:
    raids.end_campaign(context)
    _record(context)
    victory.proclaim(context, shogun)


def _record(context: CampaignContext) -> None:
    for side in context.position.armies:
        context.change_army(side, came_from=None)
    for side in context.position.in_play:
        context.change_secrets(side, order=Order())
    settled = raids.end_turn(context)
    board = context.board
    record = Record(board.serial, board.position, board.marches, board.battles, settled)
    context.change(records=(*board.records[-1:], record), marches=(), battles=(), fields=(), retreating=())

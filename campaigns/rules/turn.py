"""The order of a turn and of the year (R47), and when each step goes on."""

from datetime import timedelta

from campaigns.rules import (
    alliances,
    battles,
    cities,
    clock,
    clock_errors,
    computer,
    gathering,
    movement,
    ninja,
    organiser,
    reports,
    retreats,
    seats,
    sieges,
    spoils,
    victory,
    winter,
)
from campaigns.rules.referee import Referee
from campaigns.rules.state import Board, Order, Record
from campaigns.rules.times import turn_name, year_and_turn
from core.text.words import listed


def awaited(board: Board) -> list[int]:
    """The players whom the campaign is waiting for, and the seats that wait for a substitute."""
    players = board.position.players
    if board.step == "battles":
        return sorted({seat for battle in board.open_battles for seat in reports.awaited(board, battle)})
    if board.step == "spoils":
        return [seat for seat in board.people if board.spoils and seat == board.spoils.winner]
    if board.step == "ballot":
        return [seat for seat in players if seat not in board.ready and len(players) > 1]
    if board.step == "over":
        return []
    return [seat for seat in board.deciders if seat not in board.ready]


def go_on(referee: Referee) -> None:
    """Carry the campaign on for as long as it waits for nobody."""
    while not referee.board.paused and _nobody_to_wait_for(referee):
        _close_step(referee)


def tick(referee: Referee, seat: int, action: clock.Tick) -> None:
    if clock_errors.follow_forward(referee):
        return
    organiser.close_challenge(referee)
    board, due = referee.board, clock.next_due(referee.board)
    if due is None or referee.now < due:
        return
    if board.paused:
        referee.note("resumed", None, "The pause is over.")
        clock.end_pause(referee)
    elif clock.call_off_empty_evening(referee) or clock.give_grace(referee):
        return
    elif board.step == "battles":
        for battle in board.open_battles:
            if battle.due <= referee.now:
                seats.give_up_on(referee, reports.awaited(board, battle))
                reports.time_out(referee, battle)
        referee.change(grace_given=False)
    else:
        if late := awaited(board):
            referee.note(
                "deadline", None, f"The deadline has passed without {listed(map(referee.name, late))}."
            )
        seats.give_up_on(referee, late)
        _close_step(referee)


def _nobody_to_wait_for(referee: Referee) -> bool:
    board, position = referee.board, referee.position
    match board.step:
        case "gathering":
            return len(board.ready) == len(position.clans)
        case "battles":
            reports.settle_the_agreed(referee)
            return not referee.board.open_battles
        case "spoils" | "ballot":
            return not awaited(board)
        case "over":
            return False
    # With only the computer left in play, turns keep to their deadlines, so that its clans can be taken over.
    # Players who have no army are not waited for, but if nobody else is they can hurry a turn along.
    movers = set(board.deciders) or set(position.players) & set(position.in_play)
    return bool(movers) and movers <= set(board.ready)


def _close_step(referee: Referee) -> None:
    match referee.board.step:
        case "gathering":
            gathering.close_gathering(referee)
        case "muster":
            gathering.reveal_armies(referee)
            _next_turn(referee)
        case "orders":
            _march(referee)
        case "battles":
            battles.apply_round(referee)
            _fight_on(referee)
        case "spoils":
            if won := referee.board.spoils:
                spoils.take_spoils(referee, won.winner, spoils.usual_spoils(won))
            _fight_on(referee)
        case "winter":
            winter.go_into_quarters(referee)
            if shogun := victory.shogun_after_winter(referee.board):
                _end(referee, shogun)
            else:
                _next_turn(referee)
        case "ballot":
            victory.count_ballots(referee)


def _march(referee: Referee) -> None:
    for seat in filter(referee.is_computer, referee.position.in_play):
        order, preferences = computer.orders(referee.view(seat), referee.whim(seat))
        referee.change_secrets(seat, order=order, preferences=preferences)
        for ally in computer.allies_to_drop(referee.view(seat)):
            alliances.end_alliance(referee, seat, alliances.EndAlliance(ally))
    ninja.strike(referee)
    if not _won(referee):
        battles.draw_up(referee, movement.move(referee))
        _fight_on(referee)


def _fight_on(referee: Referee) -> None:
    if _won(referee):
        return
    if won := referee.board.spoils:
        if len(set(won.survivors)) > 1:
            referee.begin("spoils", referee.now + timedelta(hours=referee.board.times.choice_hours))
            return
        spoils.take_spoils(referee, won.winner, spoils.usual_spoils(won))
    if battles.open_round(referee):
        referee.begin("battles")
        return
    for phase in (retreats.retreat, sieges.besiege, cities.run_capital_clocks):
        phase(referee)
        if _won(referee):
            return
    _next_turn(referee)


def _next_turn(referee: Referee) -> None:
    _record(referee)
    referee.change(serial=referee.board.serial + 1)
    if year_and_turn(referee.board.serial)[1] == "winter":
        winter.starve(referee)
        if _won(referee):
            return
        winter.replenish(referee)
        referee.begin_with_deadline("winter")
    else:
        alliances.bring_into_force(referee)
        cities.lift_sieges(referee)
        referee.begin_with_deadline("orders")
    assert referee.board.due
    referee.note(
        "turn", None, f"{turn_name(referee.board.serial)} is open until {referee.when(referee.board.due)}."
    )


def _won(referee: Referee) -> bool:
    if len(left := referee.position.in_play) == 1:
        _end(referee, tuple(left))
    return len(left) == 1


def _end(referee: Referee, shogun: tuple[int, ...]) -> None:
    _record(referee)
    victory.proclaim(referee, shogun)


def _record(referee: Referee) -> None:
    for seat in referee.position.armies:
        referee.change_army(seat, came_from=None)
    for seat in referee.position.in_play:
        referee.change_secrets(seat, order=Order())
    board = referee.board
    record = Record(board.serial, board.position, board.marches, board.battles)
    referee.change(records=(*board.records[-1:], record), marches=(), battles=(), fields=(), retreating=())

"""Deadlines: the organiser's powers over them, and what an outage or a wrong server clock does to them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from campaigns.rules.context import CampaignContext
from campaigns.rules.settings import check_range
from campaigns.rules.state import Battle, Board
from campaigns.rules.times import LONGEST_GATHERING, Evening, Times, check_times, next_deadline, schedule
from core.engine.game import Refused
from core.text.messages import Message, Value

# A deadline found later than this was missed because the server was off.
LATE = timedelta(minutes=15)
GRACE = timedelta(days=1)
LONGEST_PAUSE = 90  # Days. A pause ends by itself, so that an organiser who vanishes stalls nothing.
FURTHEST_DEADLINE = timedelta(days=2 * LONGEST_PAUSE)
SCHEDULED = ("muster", "orders", "winter", "ballot")


@dataclass(frozen=True)
class Tick:
    """The clock's one action: carry out whatever has fallen due."""


@dataclass(frozen=True)
class ClockWentBack:
    """The server has found that the running deadline was set this far in the future."""

    by: timedelta


@dataclass(frozen=True)
class Pause:
    days: int


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class Extend:
    hours: int


@dataclass(frozen=True)
class ChangeTimes:
    times: Times


@dataclass(frozen=True)
class HoldEvening:
    minutes: int
    hours: int


@dataclass(frozen=True)
class EndEvening:
    pass


def next_due(board: Board) -> datetime | None:
    if board.paused:
        return board.paused[1]
    return min((battle.due for battle in board.open_battles), default=board.due)


def next_tick(board: Board) -> datetime | None:
    """When the server next has something to do."""
    challenged = board.challenge.due if board.challenge and board.step != "over" else None
    raids = [] if board.paused or board.step == "over" else [raid.due for raid in board.open_raids]
    returns = [absence.until for absence in board.absences]
    return min(filter(None, (next_due(board), challenged, *raids, *returns)), default=None)


def give_grace(context: CampaignContext) -> bool:
    """Adds a day to a deadline that the server missed. Only once, so that a weekly laptop still moves on."""
    due = next_due(context.board)
    if due is None or context.now - due <= LATE or context.board.grace_given:
        return False
    until = context.now + GRACE
    _move_deadlines(context, lambda due: max(due, until))
    context.change(grace_given=True, evening=None)
    context.log("campaign.grace", until=context.when(until))
    return True


def pause(context: CampaignContext, side: int, action: Pause) -> None:
    check_range(Message("campaign.pause-days"), action.days, 1, LONGEST_PAUSE, "days")
    until = context.now + timedelta(days=action.days)
    context.change(paused=(context.now, until), evening=None)
    context.log("campaign.organiser.pauses", side, until=context.when(until))


def resume(context: CampaignContext, side: int, action: Resume) -> None:
    context.log("campaign.organiser.resumes", side)
    end_pause(context)


def end_pause(context: CampaignContext) -> None:
    board = context.board
    assert board.paused
    lost = context.now - board.paused[0]
    context.change(paused=None, grace_given=False)
    if board.step in SCHEDULED and board.due:
        context.change(due=max(board.due, next_deadline(board.times, context.now)))
        context.change(raids=_moved(board.raids, lambda due: due + lost))
    else:
        _move_deadlines(context, lambda due: due + lost)


def extend(context: CampaignContext, side: int, action: Extend) -> None:
    check_range(Message("campaign.extension-hours"), action.hours, 1, LONGEST_PAUSE * 24, "hours")
    delay, board = timedelta(hours=action.hours), context.board
    latest = max((battle.due for battle in board.open_battles), default=board.due)
    if latest and latest + delay > context.now + FURTHEST_DEADLINE:
        raise Refused("campaign.deadline-too-far", "hours", days=FURTHEST_DEADLINE.days)
    put_off(context, delay)
    context.log("campaign.organiser.extends", side, count=action.hours)


def put_off(context: CampaignContext, delay: timedelta) -> None:
    """Delays every deadline. An evening's turn stays one, so that it still needs players at the table."""
    board = context.board
    _move_deadlines(context, lambda due: due + delay)
    if not board.due or board.step not in SCHEDULED:
        return
    due = board.due + delay
    context.change(extended_to=max(due, board.extended_to or due))
    if board.evening:
        context.change(evening=replace(board.evening, until=max(board.evening.until, due)))


def leave_time_to_choose(context: CampaignContext) -> None:
    """Puts off the step's deadline, if it is nearer than the time for a choice."""
    board = context.board
    assert board.due
    quick = board.evening if board.step in SCHEDULED else None
    notice = timedelta(minutes=quick.minutes) if quick else timedelta(hours=board.times.choice_hours)
    start = context.now if board.step in SCHEDULED else context.waits_from
    if start + notice > board.due:
        put_off(context, start + notice - board.due)


def change_times(context: CampaignContext, side: int, action: ChangeTimes) -> None:
    times, old = action.times, context.board.times
    check_times(times)
    context.change(times=times)
    if (times.zone, times.weekdays, times.at) != (old.zone, old.weekdays, old.at):
        _reschedule(context)
    terms: dict[str, Value] = {
        "schedule": schedule(times),
        "choice": Message("campaign.hours", count=times.choice_hours),
        "battle": Message("campaign.days", count=times.battle_days),
        "report": times.report_days,
        "dispute": times.dispute_days,
    }
    if (due := context.board.due) and context.board.step in SCHEDULED and not context.board.paused:
        context.log("campaign.organiser.sets-times-and-deadline", side, due=context.when(due), **terms)
    else:
        context.log("campaign.organiser.sets-times", side, **terms)


def hold_evening(context: CampaignContext, side: int, action: HoldEvening) -> None:
    check_range(Message("campaign.turn-minutes"), action.minutes, 5, 60, "minutes")
    check_range(Message("campaign.evening-hours"), action.hours, 1, 12, "hours")
    evening = Evening(action.minutes, context.now + timedelta(hours=action.hours))
    context.change(evening=evening)
    _reschedule(context)
    context.log("campaign.organiser.evening", side, minutes=action.minutes, until=context.when(evening.until))


def end_evening(context: CampaignContext, side: int, action: EndEvening) -> None:
    context.change(evening=None)
    _reschedule(context)
    context.log("campaign.organiser.ends-evening", side)


def call_off_empty_evening(context: CampaignContext) -> bool:
    """A quick deadline needs half of the other players ready, or the organiser could play alone."""
    board = context.board
    if not board.evening or board.step not in SCHEDULED:
        return False
    others = set(board.position.players) & set(board.deciders) - {board.organiser}
    if len(others & set(board.ready)) * 2 >= len(others):
        return False
    context.change(evening=None)
    context.schedule()
    assert context.board.due
    context.log("campaign.deadline.evening-off", until=context.when(context.board.due))
    return True


def follow_back(context: CampaignContext, side: int, action: ClockWentBack) -> None:
    _restart_waits(context, -action.by)
    context.change(wound_back=(context.now + action.by, context.now))


def follow_forward(context: CampaignContext) -> bool:
    """If it was the earlier clock that was right, its return is no outage, and must cost nobody time."""
    if not context.board.wound_back:
        return False
    left, reached = context.board.wound_back
    due = next_tick(context.board)
    if not due or context.now - due <= LATE or context.now < left:
        return False
    _restart_waits(context, left - reached)
    context.change(wound_back=None)
    return True


def _restart_waits(context: CampaignContext, leap: timedelta) -> None:
    """Nobody can tell how much of a wait has really passed, so each is given again in full."""
    board, now = context.board, context.now
    start = now  # Or the start of a pause, whose length is added when it ends.
    if board.paused:
        start = board.paused[0] + leap
        context.change(paused=(start, board.paused[1] + leap))
    # An extension that the other clock had already passed was made by this one.
    if board.extended_to and board.extended_to > now - leap:
        context.change(extended_to=board.extended_to + leap)
    context.change(evening=None, grace_given=False)
    if board.step in SCHEDULED:
        context.schedule()
    elif board.due:
        wait = LONGEST_GATHERING if board.step == "gathering" else timedelta(hours=board.times.choice_hours)
        context.change(due=max(board.due + leap, start + wait))
    if challenge := board.challenge:
        context.change(challenge=replace(challenge, due=now + timedelta(days=board.times.dispute_days)))
    for battle in (*board.open_battles, *board.open_raids):
        restarted = max(battle.due + leap, start + battle.wait(board.times))
        context.change_battle(battle, due=restarted, booking=None)
    due = next_tick(context.board)
    assert due
    context.log("campaign.clock", due=context.when(due))


def _reschedule(context: CampaignContext) -> None:
    if context.board.step in SCHEDULED:
        context.schedule()


def _move_deadlines(context: CampaignContext, moved: Callable[[datetime], datetime]) -> None:
    board = context.board
    battles, raids = _moved(board.battles, moved), _moved(board.raids, moved)
    context.change(due=board.due and moved(board.due), battles=battles, raids=raids, grace_given=False)


def _moved(battles: tuple[Battle, ...], moved: Callable[[datetime], datetime]) -> tuple[Battle, ...]:
    return tuple(each if each.outcome else replace(each, due=moved(each.due)) for each in battles)

"""Books each battle for the next meeting that both sides can attend, and moves its deadline to suit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from campaigns.rules.context import CampaignContext
from campaigns.rules.nights import Attendee, Booking, Meeting, Part
from campaigns.rules.state import Battle, Board
from campaigns.rules.times import LEAST_NOTICE

# From the call of a battle. It spans the longest gap between monthly meetings, which is five weeks.
LONGEST_WAIT = timedelta(weeks=6)
# For a meeting that brings forward a deadline which the players have already been given.
FAIR_NOTICE = timedelta(days=3)
MEETING_LENGTH = timedelta(hours=4)


@dataclass(frozen=True)
class CopyMeetings:
    """The server gives the club's next meetings, soonest first."""

    meetings: tuple[Meeting, ...]


def copy_meetings(context: CampaignContext, side: int, action: CopyMeetings) -> None:
    context.change(meetings=action.meetings)


def agreed_date(battle: Battle) -> datetime | None:
    return battle.date if len(battle.date_agreed_by) == 2 else None


def night_of(battle: Battle) -> datetime | None:
    """When a battle is to be fought: on the date that its sides agreed, or else at its meeting."""
    return agreed_date(battle) or (battle.booking.meeting if battle.booking else None)


def last_date(battle: Battle) -> datetime:
    """The latest date that the sides may agree on. An early meeting does not take the usual wait away."""
    return max(battle.due, battle.booking.usual) if battle.booking else battle.due


def same_day(board: Board, one: datetime, other: datetime | None) -> bool:
    zone = ZoneInfo(board.times.zone)
    return other is not None and one.astimezone(zone).date() == other.astimezone(zone).date()


def part(board: Board, battle: Battle, side: int) -> Part:
    return battle.raid_turn or board.serial, battle.number, side


def may_play(board: Board, person: Attendee, battle: Battle, side: int) -> bool:
    wanted = part(board, battle, side)
    return wanted in person.stands_in or (side in person.sides and wanted not in person.relieved)


def unfought(board: Board) -> list[Battle]:
    return [battle for battle in (*board.battles, *board.raids) if battle.status == "open"]


def can_meet(board: Board, meeting: Meeting, side: int, other: int) -> bool:
    """Whether two clans could raid at that meeting, neither having a game there already."""
    raid = Battle(0, "", (side, other), ((), ()), None, False, meeting.start, raid_turn=board.serial)
    return _can_be_fought(board, meeting, raid, unfought(board))


def first_shared(board: Board, side: int, other: int, now: datetime) -> datetime | None:
    ahead = (meeting for meeting in board.meetings if now < meeting.start <= now + LONGEST_WAIT)
    return next((meeting.start for meeting in ahead if can_meet(board, meeting, side, other)), None)


def is_put_off(board: Board, battle: Battle, now: datetime) -> bool:
    """Whether an unfought battle is not for the club's next meeting, which leaves its sides free there."""
    ahead = (meeting.start for meeting in board.meetings if now < meeting.start + MEETING_LENGTH)
    start = next(ahead, None)
    return battle.status == "open" and start is not None and not same_day(board, start, night_of(battle))


def follow(context: CampaignContext, before: Board) -> None:
    """Runs after every action, but does nothing after a secret one, which a new date would give away."""
    if context.board.shogun:
        context.change(meetings=())  # Nothing would keep the copy true any longer.
    if not unfought(context.board) or context.board == before:
        return
    for battle in unfought(context.board):
        _keep_booking(context, battle, before)
    if context.board.paused:
        return
    # A turn waits for a battle, so a raid gives way to one.
    games, placed = unfought(context.board), list[Battle]()
    for wanted in (agreed_date, lambda game: not game.is_raid, lambda game: True):
        waiting, games = (
            [game for game in games if wanted(game)],
            [game for game in games if not wanted(game)],
        )
        placed += _place(context, waiting, placed, resumed=bool(before.paused))


def _place(context: CampaignContext, games: list[Battle], fixed: list[Battle], resumed: bool) -> list[Battle]:
    """First each game keeps its night if it can, so that none is displaced by one that has no night."""
    placed: list[Battle] = []
    for game in games:
        placed.append(_kept(context, game, fixed + placed) or _at(game, None))
    for index, game in enumerate(games):
        others = fixed + placed[:index] + placed[index + 1 :]
        placed[index] = booked = _booked(context, game, placed[index], others, resumed)
        context.change_battle(game, booking=booked.booking, due=booked.due)
        _announce(context, game, booked)
    return placed


def _booking(battle: Battle) -> Booking:
    assert battle.booking
    return battle.booking


def _keep_booking(context: CampaignContext, battle: Battle, before: Board) -> None:
    """Gives a battle its booking, and notes in it what the action did to its deadline."""
    earlier = (*before.raids, *(before.battles if before.serial == context.board.serial else ()))
    was, booking = next((each for each in earlier if each.number == battle.number), None), battle.booking
    if was is None:
        # Nothing waits for a raid, so it keeps its usual time however soon its meeting is.
        booking = Booking(context.now, battle.due, granted=battle.due if battle.is_raid else None)
    elif booking is None or was.status != "open":
        booking = Booking(context.waits_from, battle.due, granted=battle.due)
    elif before.paused and not context.board.paused:
        start, lost = before.paused[0], context.now - before.paused[0]
        missed = (
            booking.meeting and start < booking.meeting + MEETING_LENGTH and booking.meeting < context.now
        )
        granted, meeting = booking.granted and booking.granted + lost, None if missed else booking.meeting
        booking = Booking(booking.called + lost, booking.usual + lost, granted, meeting)
    elif battle.due != was.due:
        booking = replace(booking, granted=battle.due)
    context.change_battle(battle, booking=booking)


def _at(battle: Battle, start: datetime | None) -> Battle:
    return replace(battle, booking=replace(_booking(battle), meeting=start))


def _kept(context: CampaignContext, battle: Battle, others: Sequence[Battle]) -> Battle | None:
    """The battle at its present meeting, if that has begun or still suits. Its hour may have changed."""
    board, start = context.board, _booking(battle).meeting
    if start is None or agreed_date(battle):
        return None
    if start <= context.now:
        return battle
    that_day = [meeting for meeting in board.meetings if same_day(board, meeting.start, start)]
    suited = (each.start for each in that_day if _can_be_fought(board, each, battle, others))
    nearest = min(suited, key=lambda each: abs(each - start), default=None)
    return _at(battle, nearest) if nearest else None


def _booked(
    context: CampaignContext, battle: Battle, kept: Battle, others: Sequence[Battle], resumed: bool
) -> Battle:
    board, booking, held = context.board, _booking(battle), _booking(kept).meeting
    if date := agreed_date(battle):
        return replace(kept, due=max(battle.due, min(_after(board, date), booking.usual)))
    suited = list(_suited(context, battle, others))
    if held and held <= context.now:
        # A missed meeting earns no other, unless the time that was granted since takes one in.
        # A raid has such time from the start, and first gets its days to be reported.
        if context.now < (_after(board, held) if battle.is_raid else held + MEETING_LENGTH):
            return battle
        extended = booking.granted is not None and booking.granted > _after(board, held)
        fitting = (start for start in suited if extended and start + MEETING_LENGTH <= battle.due)
        return _at(battle, next(fitting, held))
    start = min(filter(None, (held, *suited)), default=None)
    if start == booking.meeting and not (resumed and start):
        return battle
    if start:
        due = _after(board, start)
    else:
        # The usual wait, from now if that is over, but never beyond the date that was given.
        due = max(booking.usual, min(battle.due, context.now + timedelta(days=board.times.battle_days)))
    return replace(_at(battle, start), due=max(due, booking.granted or due))


def _suited(context: CampaignContext, battle: Battle, others: Sequence[Battle]) -> Iterator[datetime]:
    board, booking = context.board, _booking(battle)
    limit = max(booking.called + LONGEST_WAIT, booking.usual, booking.granted or booking.usual)
    for meeting in board.meetings:
        sooner = _after(board, meeting.start) < battle.due and booking.called != context.now
        # Two players who have just agreed on a raid may well mean tonight, even if the meeting has begun.
        notice = -MEETING_LENGTH / 2 if battle.is_raid else FAIR_NOTICE if sooner else LEAST_NOTICE
        in_time = context.now + notice < meeting.start <= limit
        if in_time and _can_be_fought(board, meeting, battle, others):
            yield meeting.start


def _after(board: Board, start: datetime) -> datetime:
    """The deadline of a battle that begins then."""
    return start + MEETING_LENGTH + timedelta(days=board.times.report_days)


def _can_be_fought(board: Board, meeting: Meeting, battle: Battle, others: Sequence[Battle]) -> bool:
    """Whether each side has somebody there, with nobody wanted at two tables or on both sides of one."""
    taken: list[set[int]] = []
    for other in others:
        if same_day(board, meeting.start, night_of(other)):
            # To command a contingent is game enough for one night, but is no reason to put off a battle.
            for hands in _hands(board, meeting, other, other.parties if battle.is_raid else other.sides):
                # Those who have agreed on that day need not be expected at the meeting.
                taken += [hands] if _one_each([hands, *taken]) else []
    return _one_each([*_hands(board, meeting, battle, battle.sides), *taken])


def _hands(board: Board, meeting: Meeting, battle: Battle, sides: Sequence[int]) -> list[set[int]]:
    """For each side that needs a person, the attendees who may play it."""
    return [
        {index for index, person in enumerate(meeting.attendees) if may_play(board, person, battle, side)}
        for side in sides
        if not board.run_by_computer(side)
    ]


def _one_each(choices: Sequence[set[int]]) -> bool:
    if not choices:
        return True
    first, *rest = sorted(choices, key=len)
    return any(_one_each([each - {person} for each in rest]) for person in first)


def _announce(context: CampaignContext, old: Battle, new: Battle) -> None:
    start = _booking(new).meeting
    if start == _booking(old).meeting or agreed_date(new):
        return
    if start:
        code = "campaign.meeting.raid" if new.is_raid else "campaign.meeting.battle"
        context.log(code, city=new.city, date=context.when(start))
    else:
        code = "campaign.meeting.none-for-raid" if new.is_raid else "campaign.meeting.none"
        context.log(code, city=new.city, due=context.when(new.due))

"""Who is expected at each meeting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import groupby

from django.utils import timezone

from clubs.models import MEETING_LENGTH, Club, Meeting, Member, Reply

HORIZON = timedelta(days=366)


@dataclass(frozen=True)
class Attendance:
    meeting: Meeting
    players: frozenset[int]


def upcoming(club: Club, now: datetime | None = None) -> list[Attendance]:
    """The meetings that have not ended and are not cancelled, soonest first."""
    since = (now or timezone.now()) - MEETING_LENGTH
    # From the first of the month, since a monthly member may have been already.
    month_began = club.moment(club.local(since).date().replace(day=1), time())
    meetings = list(club.meetings.filter(starts__range=(month_began, since + HORIZON), cancelled=False))
    if not meetings:
        return []
    members = list(club.members.all())
    replies = Reply.objects.filter(meeting__in=meetings).values_list("meeting", "member", "coming")
    said = {(meeting, member): coming for meeting, member, coming in replies}
    months = groupby(meetings, lambda meeting: club.local(meeting.starts).date().replace(day=1))
    expected = (each for _, month in months for each in _in_month(list(month), members, said))
    return [each for each in expected if each.meeting.starts > since]


def _in_month(
    meetings: list[Meeting], members: Iterable[Member], said: dict[tuple[int, int], bool]
) -> Iterator[Attendance]:
    """A monthly member comes to the month's first meeting, unless they have said yes to another."""

    def comes(member: Member, meeting: Meeting) -> bool:
        if (meeting.pk, member.pk) in said:
            return said[meeting.pk, member.pk]
        if member.comes == Member.Comes.MONTHLY:
            return meeting == meetings[0] and not any(said.get((each.pk, member.pk)) for each in meetings)
        return member.comes == Member.Comes.ALWAYS

    for meeting in meetings:
        yield Attendance(meeting, frozenset(each.player_id for each in members if comes(each, meeting)))

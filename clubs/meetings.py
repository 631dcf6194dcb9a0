"""Adds and cancels meetings, and takes members' replies. A view holds the club locked meanwhile."""

from collections.abc import Iterator
from datetime import date, time, timedelta

from django.db import transaction
from django.utils import timezone

from clubs.locking import lock
from clubs.models import Club, Meeting, Member, Series
from clubs.signals import meetings_changed

AHEAD = timedelta(weeks=26)
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
MOST_SERIES, MOST_DATES = 7, 50


@transaction.atomic
def add(club: Club, day: date, at: time, repeat: str = "") -> None:
    """Adds one meeting, or with a `Series.Repeat` a series that begins with it."""
    if repeat:
        series = club.series.create(repeat=repeat, first=day, at=at, made_until=day - DAY)
        _extend(series)
        if not series.meetings.exists():  # The club had all of its dates already.
            series.delete()
    club.meetings.update_or_create(defaults={"cancelled": False}, starts=club.moment(day, at))
    meetings_changed.send(Club, club=club)


@transaction.atomic
def set_cancelled(meeting: Meeting, cancelled: bool) -> None:
    meeting.cancelled = cancelled
    meeting.save(update_fields=["cancelled"])
    meetings_changed.send(Club, club=meeting.club)


@transaction.atomic
def stop(series: Series) -> None:
    club, now = series.club, timezone.now()
    series.meetings.filter(starts__gt=now).delete()
    series.delete()
    for other in club.series.all():  # It may have shared dates with them.
        other.made_until = club.local(now).date() - DAY
        _extend(other)
    meetings_changed.send(Club, club=club)


@transaction.atomic
def move_to_zone(club: Club, zone: str) -> None:
    """The meetings to come keep their dates and hours."""
    coming = list(club.meetings.filter(starts__gt=timezone.now()))
    local = [club.local(meeting.starts) for meeting in coming]
    club.zone = zone
    club.save(update_fields=["zone"])
    for meeting, was in zip(coming, local, strict=True):
        meeting.starts = club.moment(was.date(), was.time())
    Meeting.objects.bulk_update(coming, ["starts"])
    meetings_changed.send(Club, club=club)


def extend() -> None:
    """Keeps every series made about half a year ahead. Any number of processes may do so at once."""
    short = Series.objects.filter(made_until__lt=(timezone.now() + AHEAD - WEEK).date())
    for club_id in set(short.values_list("club", flat=True)):
        with transaction.atomic():
            if club := lock(club_id):
                for series in short.filter(club=club):
                    _extend(series)
                meetings_changed.send(Club, club=club)


@transaction.atomic
def reply(member: Member, meeting: Meeting, coming: bool) -> None:
    member.replies.update_or_create(defaults={"coming": coming}, meeting=meeting)
    meetings_changed.send(Club, club=member.club)


def week_of_month(day: date) -> int:
    """From 1. A fifth Tuesday stands for the month's last, since most months have only four."""
    return (day.day + 6) // 7


def _extend(series: Series) -> None:
    club = series.club
    until = max(club.local(timezone.now()).date(), series.first) + AHEAD
    moments = {club.moment(day, series.at) for day in _days(series, until) if day > series.made_until}
    moments -= set(club.meetings.filter(starts__in=moments).values_list("starts", flat=True))
    Meeting.objects.bulk_create(Meeting(club=club, series=series, starts=each) for each in sorted(moments))
    series.made_until = until
    series.save(update_fields=["made_until"])


def _days(series: Series, until: date) -> Iterator[date]:
    day, week = series.first, week_of_month(series.first)
    while day <= until:
        in_its_week = (day + WEEK).month != day.month if week == 5 else week_of_month(day) == week
        if series.repeat != Series.Repeat.MONTHLY or in_its_week:
            yield day
        day += WEEK * (2 if series.repeat == Series.Repeat.FORTNIGHTLY else 1)

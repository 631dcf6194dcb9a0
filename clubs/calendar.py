"""A club's meetings as an iCalendar feed (RFC 5545)."""

from datetime import timedelta

import icalendar
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.attendance import upcoming
from clubs.models import MEETING_LENGTH, Club, Member
from core.engine.game import digest
from core.notices.delivery import one_line

SHOWN_AFTER = timedelta(days=31)


def meeting_events(club: Club, url: str, member: Member | None = None) -> list[icalendar.Event]:
    """A cancelled meeting stays, marked so. One that the member attends shows them as busy."""
    now, events = timezone.now(), []
    attended = (
        {each.meeting.pk for each in upcoming(club) if member.player_id in each.players} if member else ()
    )
    for meeting in club.meetings.filter(starts__gte=now - SHOWN_AFTER):
        summary = _("%(club)s: meeting cancelled") if meeting.cancelled else _("%(club)s: meeting")
        event = icalendar.Event()
        event.add("uid", f"meeting-{meeting.pk}-{digest(club.pk)}@sengoku")
        event.add("dtstamp", club.created)
        event.add("summary", summary % {"club": one_line(club.name)})
        event.add("dtstart", meeting.starts)
        event.add("duration", MEETING_LENGTH)
        event.add("status", "CANCELLED" if meeting.cancelled else "CONFIRMED")
        event.add("transp", "OPAQUE" if meeting.pk in attended else "TRANSPARENT")
        event.add("url", url)
        events.append(event)
    return events


def feed(member: Member, url: str) -> bytes:
    club, calendar = member.club, icalendar.Calendar()
    calendar.add("prodid", "-//Sengoku//Club//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", one_line(club.name))
    calendar.add("x-published-ttl", "PT1H")
    # A calendar must hold at least one event.
    founded = icalendar.Event()
    founded.add("uid", f"founded-{digest(club.pk)}@sengoku")
    founded.add("dtstamp", club.created)
    founded.add("summary", _("%(club)s: founded") % {"club": one_line(club.name)})
    founded.add("dtstart", club.local(club.created).date())
    founded.add("transp", "TRANSPARENT")
    for event in meeting_events(club, url, member) or [founded]:
        calendar.add_component(event)
    return bytes(calendar.to_ical())

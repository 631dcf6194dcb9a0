"""A campaign's dates and its club's meetings as an iCalendar feed (RFC 5545). It reads no secret."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.db.models import Count, Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.rules.meetings import night_of
from campaigns.rules.state import Board
from campaigns.rules.times import TURNS_A_YEAR, next_deadline, turn_phrase
from campaigns.seating.people import serial_of
from clubs.calendar import meeting_events
from clubs.models import Member
from core.engine.game import digest
from core.engine.models import Game
from core.notices.delivery import one_line

TURNS_AHEAD = 4
BATTLE_LENGTH = timedelta(hours=3)
BATTLE_SUMMARY = gettext_lazy("%(first)s against %(second)s at %(city)s")
RAID_SUMMARY = gettext_lazy("%(first)s raids %(second)s at %(city)s")
BATTLE_ENDS = {
    "open": gettext_lazy("the battle of %s goes to dice"),
    "reported": gettext_lazy("the report from %s stands"),
    "disputed": gettext_lazy("the dispute at %s is closed"),
}
STEP_ENDS = {
    "gathering": gettext_lazy("deadline for the gathering"),
    "spoils": gettext_lazy("deadline for the spoils"),
    "ballot": gettext_lazy("deadline for the ballot"),
}


@dataclass(frozen=True)
class Entry:
    name: str  # It stays the same when the time moves, so that a calendar moves the event too.
    summary: str
    start: date
    length: timedelta | None = None
    expected: bool = False


def feed(game: Game, board: Board, url: str, member: Member | None) -> bytes:
    """A closed club's name and meetings are for its members: the spectators' link is shared with anybody."""
    calendar, title = icalendar.Calendar(), one_line(board.name)
    calendar.add("prodid", "-//Sengoku//Campaign//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", title)
    calendar.add("x-published-ttl", "PT1H")
    # Whatever moves a deadline is logged, and no secret act is.
    log = game.log.aggregate(changed=Max("at"), length=Count("*"))
    # A calendar must hold at least one event.
    founded = Entry("founded", _("founded"), game.created.astimezone(ZoneInfo(board.times.zone)).date())
    for entry in (founded, *_entries(board)):
        event = icalendar.Event()
        event.add("uid", f"{entry.name}-{digest(game.pk)}@sengoku")
        event.add("dtstamp", log["changed"] or game.created)
        event.add("sequence", log["length"])
        event.add("summary", f"{title}: {one_line(entry.summary)}")
        start = entry.start
        event.add("dtstart", start.astimezone(UTC) if isinstance(start, datetime) else start)
        if entry.length:
            event.add("duration", entry.length)
        event.add("status", "TENTATIVE" if entry.expected else "CONFIRMED")
        event.add("transp", "TRANSPARENT")
        event.add("url", url)
        calendar.add_component(event)
    club = game.campaign.club
    if board.step != "over" and (member or club.is_open):
        for meeting in meeting_events(club, url, member):
            calendar.add_component(meeting)
    return bytes(calendar.to_ical())


def _entries(board: Board) -> Iterator[Entry]:
    for battle in (*board.battles, *board.raids):
        if (night := night_of(battle)) and not battle.by_dice:
            first, second = map(board.clan_name, battle.sides)
            names = {"first": first, "second": second, "city": battle.city}
            words = RAID_SUMMARY if battle.is_raid else BATTLE_SUMMARY
            name = f"battle-{serial_of(board, battle)}-{battle.number}"
            yield Entry(name, words % names, night, BATTLE_LENGTH)
    if board.paused:
        yield Entry("pause", _("the pause ends"), board.paused[1])
        return
    for battle in board.open_battles:
        summary = BATTLE_ENDS[battle.status] % battle.city
        yield Entry(f"result-{board.serial}-{battle.number}", summary, battle.due)
    if board.due and board.step in STEP_ENDS:
        yield Entry(f"{board.step}-{board.serial}", str(STEP_ENDS[board.step]), board.due)
    elif board.due:
        yield Entry(f"turn-{board.serial}", _("deadline for %s") % turn_phrase(board.serial), board.due)
    due = max((battle.due for battle in board.open_battles), default=board.due)
    if due and board.step not in ("gathering", "ballot"):
        last = min(board.serial + TURNS_AHEAD, board.settings.years * TURNS_A_YEAR)
        for serial in range(board.serial + 1, last + 1):
            due = next_deadline(board.times, due, board.evening)
            summary = _("expected deadline for %s") % turn_phrase(serial)
            yield Entry(f"turn-{serial}", summary, due, expected=True)

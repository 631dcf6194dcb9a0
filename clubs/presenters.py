"""What a club's pages show. A reader who is no member gets dates, names and records, and no link."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.template import defaultfilters
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from clubs import hook, records
from clubs.attendance import upcoming
from clubs.meetings import week_of_month
from clubs.models import Club, Meeting, Member, Series, Title

GAMES_SHOWN = 6


@dataclass(frozen=True)
class Night:
    meeting: Meeting
    day: str
    short_day: str
    hour: str
    attending: list[Member]
    reader_comes: bool


@dataclass
class ClubPage:
    club: Club
    reader: Member | None

    @property
    def leads(self) -> bool:
        return bool(self.reader and self.reader.is_organiser)

    @property
    def zone(self) -> str:
        return self.club.zone.replace("_", " ")

    @cached_property
    def members(self) -> list[Member]:
        return sorted(self.club.members.all(), key=lambda member: str(member).casefold())

    @cached_property
    def nights(self) -> list[Night]:
        return [self._night(each.meeting, each.players) for each in upcoming(self.club)]

    @cached_property
    def calendar(self) -> list[Night]:
        """The meetings to come, with the cancelled ones in their places."""
        cancelled = self.club.meetings.filter(cancelled=True, starts__gt=timezone.now())
        nights = [*self.nights, *(self._night(meeting, frozenset()) for meeting in cancelled)]
        return sorted(nights, key=lambda night: night.meeting.starts)

    @property
    def called_off(self) -> list[Night]:
        """The cancelled meetings that would have come before the next."""
        return self.calendar[: self.calendar.index(self.nights[0])] if self.nights else self.calendar

    @cached_property
    def campaigns(self) -> list[hook.Listing]:
        return sorted(hook.campaigns.listings(self.club, self.reader), key=lambda each: each.is_over)

    @property
    def new_campaign_url(self) -> str:
        return hook.campaigns.new_url(self.club)

    @cached_property
    def tallies(self) -> dict[int, Counter[str]]:
        return records.tallies(self.club)

    @cached_property
    def titles(self) -> list[Title]:
        return list(self.club.titles.all())

    @property
    def hall_of_fame(self) -> list[list[Title]]:
        """Each campaign's titles, with its Shogun first."""
        keys = dict.fromkeys(title.campaign_key for title in self.titles)
        in_order = sorted(self.titles, key=lambda title: title.kind != Title.Kind.SHOGUN)
        return [[title for title in in_order if title.campaign_key == key] for key in keys]

    @property
    def games(self) -> list[records.Played]:
        if not self.reader:
            return []
        given = (self.club, self.reader, GAMES_SHOWN)
        return [*records.under_way(*given), *records.finished(*given)]

    def date(self, moment: datetime) -> str:
        return defaultfilters.date(self.club.local(moment), _("j M Y"))

    def describe(self, series: Series) -> str:
        monthly = (
            _("The first %(weekday)s of each month at %(hour)s"),
            _("The second %(weekday)s of each month at %(hour)s"),
            _("The third %(weekday)s of each month at %(hour)s"),
            _("The fourth %(weekday)s of each month at %(hour)s"),
            _("The last %(weekday)s of each month at %(hour)s"),
        )
        sentences: dict[str, str] = {
            Series.Repeat.WEEKLY: _("Every %(weekday)s at %(hour)s"),
            Series.Repeat.FORTNIGHTLY: _("Every other %(weekday)s at %(hour)s"),
            Series.Repeat.MONTHLY: monthly[week_of_month(series.first) - 1],
        }
        weekday, hour = defaultfilters.date(series.first, "l"), defaultfilters.time(series.at, _("H:i"))
        return sentences[series.repeat] % {"weekday": weekday, "hour": hour}

    def _night(self, meeting: Meeting, players: frozenset[int]) -> Night:
        local = self.club.local(meeting.starts)
        day, short_day, hour = (
            defaultfilters.date(local, each) for each in (_("l j F"), _("D j M"), _("H:i"))
        )
        if not self.reader:
            return Night(meeting, day, short_day, hour, [], False)
        attending = [member for member in self.members if member.player_id in players]
        return Night(meeting, day, short_day, hour, attending, self.reader.player_id in players)

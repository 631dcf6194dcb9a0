"""Deadlines. Every moment is aware and in UTC; the club's zone decides only when a turn falls due."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from campaigns.rules.settings import check_range
from core.engine.game import Refused
from core.text.messages import Message

WEEKDAYS = tuple(Message(f"campaign.weekday.{day}") for day in range(7))
TURNS_A_YEAR = 8  # Seven, and winter.
# A turn that opens just before a deadline runs to the next. Under a day, so that daily turns work.
LEAST_NOTICE = timedelta(hours=20)
# From when a seat last changed hands. The campaign then begins, even if its organiser has vanished.
LONGEST_GATHERING = timedelta(days=60)


@dataclass(frozen=True)
class Times:
    zone: str = "UTC"
    weekdays: tuple[int, ...] = (6,)  # Monday is 0.
    at: time = time(20)
    choice_hours: int = 24
    battle_days: int = 14
    report_days: int = 3
    dispute_days: int = 7


@dataclass(frozen=True)
class Evening:
    """Quick turns for a club night. It ends by itself, so that a campaign cannot run on through the night."""

    minutes: int
    until: datetime


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def check_times(times: Times) -> None:
    if times.zone not in zones():
        raise Refused("campaign.unknown-zone", "zone", zone=times.zone)
    if not times.weekdays or not set(times.weekdays) <= set(range(7)):
        raise Refused("campaign.no-weekday", "weekdays")
    check_range(Message("campaign.choice-hours"), times.choice_hours, 1, 720, "choice_hours")
    check_range(Message("campaign.battle-days"), times.battle_days, 1, 90, "battle_days")
    check_range(Message("campaign.report-days"), times.report_days, 1, 90, "report_days")
    check_range(Message("campaign.dispute-days"), times.dispute_days, 1, 90, "dispute_days")


def next_deadline(times: Times, now: datetime, evening: Evening | None = None) -> datetime:
    if evening and (quick := now + timedelta(minutes=evening.minutes)) <= evening.until:
        return quick
    zone = ZoneInfo(times.zone)
    day = now.astimezone(zone).date()
    while True:
        # Built from the local date, so that it keeps its hour across a change of the clocks.
        due = datetime.combine(day, times.at, zone).astimezone(UTC)
        if day.weekday() in times.weekdays and due >= now + LEAST_NOTICE:
            return due
        day += timedelta(days=1)


def expected_end(times: Times, now: datetime, years: int, serial: int = 0) -> date:
    """The last day, if every turn runs to its deadline and every battle is fought before the next."""
    weeks, rest = divmod(max(years * TURNS_A_YEAR - max(serial, 1), 0), len(set(times.weekdays)))
    due = next_deadline(times, now)
    for _ in range(rest):
        due = next_deadline(times, due)
    return due.astimezone(ZoneInfo(times.zone)).date() + timedelta(weeks=weeks)


def schedule(times: Times) -> Message:
    days = tuple(WEEKDAYS[day] for day in sorted(times.weekdays))
    code = "campaign.daily" if len(set(days)) == 7 else "campaign.weekly"
    return Message(code, days=days, at=f"{times.at:%H:%M}", zone=times.zone.replace("_", " "))


def year_and_turn(serial: int) -> tuple[int, int | str]:
    """Turns are numbered from 1 right through the campaign, and each eighth is a winter."""
    year, turn = divmod(serial - 1, TURNS_A_YEAR)
    return year + 1, "winter" if turn == TURNS_A_YEAR - 1 else turn + 1


def turns_before_winter(serial: int) -> int:
    """The movement turns that follow this turn, or this winter, before the next winter."""
    return TURNS_A_YEAR - 1 - serial % TURNS_A_YEAR


def turn_phrase(serial: int) -> Message:
    """A turn's name for the middle of a sentence."""
    if not serial:
        return Message("campaign.the-muster")
    year, turn = year_and_turn(serial)
    return Message("campaign.year-winter" if turn == "winter" else "campaign.year-turn", year=year, turn=turn)


def turn_name(serial: int) -> Message:
    return Message("campaign.heading", phrase=turn_phrase(serial))

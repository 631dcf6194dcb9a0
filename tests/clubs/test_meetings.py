from datetime import UTC, date, datetime, time, timedelta

import icalendar
import pytest
from django.test import Client
from django.utils import timezone

from campaigns.rules.times import Times
from clubs import meetings, personal
from clubs.attendance import upcoming
from clubs.signals import meetings_changed
from tests.clubs.hall import Hall

# A Monday. British clocks go forward on Sunday 31 March.
NOW = datetime(2030, 3, 18, 12, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_to(NOW)
    return set_to


@pytest.fixture
def hall(db, clock):
    return Hall(times=Times(zone="Europe/London"))


def add(hall, day="2030-03-19", at="19:00", repeat="weekly", by=None):
    return (by or hall.aiko).post(hall.url + "meetings/", {"day": day, "at": at, "repeat": repeat})


def dates(hall, most=3):
    return [f"{each.meeting.starts:%d %b %H:%M}" for each in upcoming(hall.club)[:most]]


def comes_on(hall, client, most=8):
    ahead = upcoming(hall.club)[:most]
    return [f"{each.meeting.starts:%d %b}" for each in ahead if client.player.pk in each.players]


def answer(hall, client, place, coming):
    meeting = hall.club.meetings.all()[place]
    return client.post(f"{hall.url}meetings/{meeting.pk}/reply/", {"coming": coming}, follow=True)


def test_a_weekly_meeting_keeps_its_local_hour_across_a_clock_change(hall):
    add(hall)
    assert dates(hall) == ["19 Mar 19:00", "26 Mar 19:00", "02 Apr 18:00"]
    assert "Tuesday 19 March, 19:00" in hall.ben.get(hall.url).text
    assert "Every Tuesday at 19:00" in hall.ben.get(hall.url + "meetings/").text
    hall.set(zone="Asia/Tokyo")
    assert dates(hall) == ["19 Mar 10:00", "26 Mar 10:00", "02 Apr 10:00"]


@pytest.mark.parametrize(
    ("day", "repeat", "expected"),
    [
        (19, "fortnightly", ["19 Mar", "02 Apr", "16 Apr"]),
        (19, "monthly", ["19 Mar", "16 Apr", "21 May"]),
        (29, "monthly", ["29 Mar", "26 Apr", "31 May"]),
        (19, "once", ["19 Mar"]),
    ],
)
def test_each_way_to_repeat(hall, day, repeat, expected):
    for _twice in range(2):
        add(hall, f"2030-03-{day}", repeat=repeat)
    assert [each[:6] for each in dates(hall)] == expected
    assert hall.club.series.count() == (repeat != "once")


def test_a_bad_date_is_named_and_what_was_typed_is_kept(hall):
    for day, at, words in (
        ("2030-03-18", "11:59", "That time has passed"),
        ("0001-01-01", "20:15", "That time has passed"),
        ("9999-12-31", "20:15", "within a year"),
        ("Tuesday", "20:15", "Pick the date"),
        ("2030-03-19", "25:00", "Enter a time"),
    ):
        refused = add(hall, day, at)
        assert refused.status_code == 422
        assert words in refused.text and f'value="{at}"' in refused.text
    assert add(hall, by=hall.ben).status_code == 404
    assert dates(hall) == []


def test_a_reply_overrides_how_often_a_member_comes(hall):
    add(hall, "2030-04-02")
    monthly, seldom = hall.newcomer("Dara", "monthly"), hall.newcomer("Emil", "seldom")
    assert (comes_on(hall, monthly), comes_on(hall, seldom)) == (["02 Apr", "07 May"], [])
    answer(hall, monthly, 2, "yes")
    answer(hall, seldom, 1, "yes")
    assert (comes_on(hall, monthly), comes_on(hall, seldom)) == (["16 Apr", "07 May"], ["09 Apr"])
    assert "You are not expected." in answer(hall, hall.ben, 0, "no").text
    assert comes_on(hall, hall.ben, 2) == ["09 Apr"]


def test_a_monthly_member_who_has_been_is_not_expected_again_that_month(hall, clock):
    add(hall, "2030-04-02")
    monthly = hall.newcomer("Dara", "monthly")
    clock(datetime(2030, 4, 2, 20, tzinfo=UTC))
    assert comes_on(hall, monthly) == ["02 Apr", "07 May"]
    clock(datetime(2030, 4, 3, tzinfo=UTC))
    assert comes_on(hall, monthly) == ["07 May"]


def test_cancelling_one_date_and_stopping_a_series(hall):
    add(hall)
    add(hall, repeat="fortnightly", at="10:00")
    heard, page = [], hall.url + "meetings/"

    def listen(club, **signal):
        heard.append(dates(hall, 1))

    meetings_changed.connect(listen)
    weekly, fortnightly = hall.club.series.all()
    hall.aiko.post(page, {"do": "stop", "series": fortnightly.pk})
    first = weekly.meetings.first().pk
    hall.aiko.post(page, {"do": "cancel", "meeting": first})
    assert "The meeting on Tuesday 19 March is cancelled." in hall.ben.get(hall.url).text
    assert "That meeting is cancelled or over." in answer(hall, hall.ben, 0, "yes").text
    hall.aiko.post(page, {"do": "restore", "meeting": first})
    assert heard == [["19 Mar 19:00"], ["26 Mar 19:00"], ["19 Mar 19:00"]]
    stale = hall.aiko.post(page, {"do": "stop", "series": fortnightly.pk}, follow=True)
    assert "no longer in the calendar" in stale.text


def test_a_series_runs_on_and_old_meetings_are_cleared(hall, clock):
    add(hall)
    meetings.set_cancelled(hall.club.meetings.all()[1], True)
    clock(NOW + timedelta(weeks=1))
    meetings.extend()
    assert dates(hall, 1) == ["02 Apr 18:00"]
    clock(later := NOW + timedelta(weeks=104))
    meetings.extend()
    personal.clear(later)
    assert dates(hall, 2) == ["16 Mar 19:00", "23 Mar 19:00"]
    assert hall.club.meetings.first().starts.date() == date(2031, 3, 18)


def test_the_feed_has_the_meetings_for_as_long_as_its_reader_is_a_member(hall):
    feed = f"/clubs/calendar/{hall.member(hall.ben).calendar_key}.ics"
    for day in 19, 26:
        meetings.add(hall.club, date(2030, 3, day), time(19))
    meetings.set_cancelled(hall.club.meetings.last(), True)
    events = icalendar.Calendar.from_ical(Client().get(feed).content).walk("VEVENT")
    assert [(event["dtstart"].dt, event["status"]) for event in events] == [
        (datetime(2030, 3, 19, 19, tzinfo=UTC), "CONFIRMED"),
        (datetime(2030, 3, 26, 19, tzinfo=UTC), "CANCELLED"),
    ]
    hall.aiko.post(hall.page_of(hall.ben), {"do": "remove"})
    assert Client().get(feed).status_code == 404

"""Battles that are due at the club's meetings. It is Monday, and the club meets on Thursdays."""

from dataclasses import replace
from datetime import timedelta

import pytest

from campaigns.rules.clock import ClockWentBack, Extend, Pause, Resume
from campaigns.rules.meetings import CopyMeetings
from campaigns.rules.nights import Attendee, Meeting
from campaigns.rules.queue import QueueOrder
from campaigns.rules.raids import OfferRaid
from campaigns.rules.reports import ProposeDate, Report
from campaigns.rules.seats import Leave
from campaigns.rules.state import CLOCK, Outcome, QueuedOrder
from core.engine.dice import RandomDice
from tests.campaigns.rules.playing import MONDAY, MORI, ODA, SHIMAZU, TAKEDA, at_war, refused

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
THURSDAYS = [MONDAY + timedelta(days=3, hours=7) + WEEK * week for week in range(12)]
TO_REPORT = timedelta(days=3, hours=4)
USUAL = MONDAY + 14 * DAY
BOTH = (MORI, ODA)
GIVEN = {"armies": {"Mori": "Fukuyama", "Oda": "Settsu", "Shimazu": "Kumamoto", "Takeda": "Gifu"}}


def meeting(start, *people):
    """A person is a side, or a tuple of the sides that they may play."""
    return Meeting(start, tuple(Attendee(0, each if type(each) is tuple else (each,)) for each in people))


def copy(club, *meetings):
    return club.do(CLOCK, CopyMeetings(meetings))


def weekly(*weeks):
    return [meeting(THURSDAYS[week], *BOTH) for week in weeks]


def in_battle(*meetings, given=GIVEN, **marches):
    club = at_war(given)
    club.dice = RandomDice()
    copy(club, *meetings)
    club.march(Oda="Fukuyama", **marches)
    assert club.board.step == "battles"
    return club


def dates(club, number=1):
    battle = club.board.battles[number - 1]
    return battle.booking.meeting, battle.due


def at(week):
    return THURSDAYS[week], THURSDAYS[week] + TO_REPORT


@pytest.mark.parametrize(
    ("meetings", "expected"),
    [
        ([], (None, USUAL)),
        (weekly(0, 1), at(0)),
        ([meeting(THURSDAYS[0], MORI), meeting(THURSDAYS[1], ODA), *weekly(5)], at(5)),
        (weekly(6), (None, USUAL)),  # Beyond six weeks.
        ([meeting(MONDAY + timedelta(hours=7), *BOTH), *weekly(1)], at(1)),  # Tonight is too soon.
        ([meeting(THURSDAYS[0], BOTH), *weekly(1)], at(1)),  # Nobody plays both sides.
    ],
)
def test_a_battle_is_due_after_the_first_meeting_that_both_attend(meetings, expected):
    assert dates(in_battle(*meetings)) == expected


def test_the_computer_attends_every_meeting():
    club = in_battle()
    club.do(MORI, Leave())
    copy(club, meeting(THURSDAYS[0], TAKEDA), meeting(THURSDAYS[1], ODA))
    assert dates(club) == at(1)


def test_a_missed_meeting_earns_no_other_and_the_battle_goes_to_dice():
    club = in_battle(*weekly(0, 1))
    club.now = THURSDAYS[0] + DAY
    copy(club, *weekly(1, 2))
    assert dates(club) == at(0)
    club.deadline()
    assert club.board.last.battles[0].by_dice


def test_the_date_follows_answers_but_comes_forward_only_with_three_days_notice():
    club = in_battle(*weekly(0, 1, 2))
    club.now += DAY
    copy(club, *weekly(2))
    assert dates(club) == at(2)
    copy(club, *weekly(0, 2))
    assert dates(club) == at(2)
    copy(club, *weekly(0, 1, 2))
    assert dates(club) == at(1)
    assert len(club.logged("meeting.battle")) == 3


def test_a_meeting_whose_hour_changes_on_the_day_keeps_its_battle():
    club = in_battle(*weekly(0, 1))
    club.now = THURSDAYS[0] - timedelta(hours=5)
    later = THURSDAYS[0] + timedelta(minutes=30)
    copy(club, meeting(later, *BOTH), *weekly(1))
    assert dates(club) == (later, later + TO_REPORT)


@pytest.mark.parametrize(
    ("week", "cancelled", "due"),
    [(0, 1, USUAL), (5, 10, MONDAY + 24 * DAY), (5, 37, THURSDAYS[5] + TO_REPORT)],
)
def test_with_its_last_meeting_cancelled_a_battle_still_has_time(week, cancelled, due):
    club = in_battle(*weekly(week))
    club.now += cancelled * DAY
    copy(club)
    assert dates(club) == (None, due)
    assert club.logged("meeting.none")


def test_saying_no_every_week_puts_a_battle_off_for_six_weeks_and_no_longer():
    club = in_battle(*weekly(*range(12)))
    for week in range(6):
        club.now = THURSDAYS[week] - timedelta(hours=1)
        copy(club, *weekly(*range(week + 1, 12)))
    assert dates(club) == (None, THURSDAYS[5] + TO_REPORT)


def test_one_person_plays_one_battle_a_night_and_a_booked_battle_is_not_displaced():
    given = {"armies": GIVEN["armies"] | {"Shimazu": "Osaka", "Takeda": "Kyoto"}}
    deputy = [meeting(start, MORI, (ODA, TAKEDA), SHIMAZU) for start in THURSDAYS[:3]]
    club = in_battle(*deputy, given=given, Takeda="Osaka")
    assert (dates(club, 1), dates(club, 2)) == (at(0), at(1))
    copy(club, *deputy[1:])
    assert (dates(club, 1), dates(club, 2)) == (at(2), at(1))
    copy(club, meeting(THURSDAYS[1], MORI, (ODA, TAKEDA), SHIMAZU, ODA))
    assert dates(club, 1) == dates(club, 2) == at(1)


def test_an_extension_is_never_taken_back():
    club = in_battle(*weekly(2))
    club.do(SHIMAZU, Extend(24))
    copy(club, *weekly(1, 2))
    assert dates(club) == (THURSDAYS[1], THURSDAYS[2] + TO_REPORT + DAY)


def test_an_extension_after_a_missed_meeting_takes_in_the_next_and_no_more():
    club = in_battle(*weekly(0, 1, 2))
    club.now = THURSDAYS[0] + DAY
    club.do(SHIMAZU, Extend(5 * 24))
    assert dates(club) == (THURSDAYS[1], THURSDAYS[0] + TO_REPORT + 5 * DAY)
    copy(club, *weekly(1, 2, 3))
    assert dates(club) == (THURSDAYS[1], THURSDAYS[0] + TO_REPORT + 5 * DAY)


def test_an_outage_gives_one_day_of_grace_and_no_new_meeting():
    club = in_battle(*weekly(0, 1, 2))
    club.wait(days=8)
    assert dates(club) == (THURSDAYS[0], club.now + DAY)
    club.wait(days=2)
    assert club.board.last.battles[0].by_dice


@pytest.mark.parametrize(("days", "week"), [(1, 0), (5, 1), (60, 9)])
def test_a_pause_moves_a_battle_only_if_its_meeting_passed(days, week):
    club = in_battle(*weekly(*range(12)))
    club.do(SHIMAZU, Pause(90))
    club.now += days * DAY
    club.do(SHIMAZU, Resume())
    assert dates(club) == at(week)


def test_a_clock_that_is_put_back_gives_the_whole_wait_again():
    club = in_battle(*weekly(0))
    club.now -= 10 * WEEK
    club.do(CLOCK, ClockWentBack(10 * WEEK))
    assert dates(club) == (None, club.now + 14 * DAY)


def test_an_agreed_date_takes_the_place_of_the_meeting_within_the_usual_wait():
    club = in_battle(*weekly(0, 1))
    with refused("date-too-late"):
        club.do(ODA, ProposeDate(1, USUAL + DAY))
    club.do(ODA, ProposeDate(1, MONDAY + 9 * DAY))
    assert dates(club) == at(0)
    club.do(MORI, ProposeDate(1, MONDAY + 9 * DAY))
    copy(club, *weekly(0, 4))
    assert dates(club) == (None, MONDAY + 9 * DAY + TO_REPORT)


def test_a_reported_battle_no_longer_follows_meetings():
    club = in_battle(*weekly(0))
    club.do(ODA, Report(1, Outcome(ODA)))
    copy(club, *weekly(3))
    assert club.board.battles[0].due == MONDAY + 3 * DAY


def test_a_battle_from_before_meetings_keeps_its_deadline_and_a_secret_act_books_nothing():
    club = in_battle(*weekly(1))
    stored = replace(club.board.battles[0], booking=None, due=USUAL)
    club.state = replace(club.state, board=(board := replace(club.board, battles=(stored,))))
    assert club.do(TAKEDA, QueueOrder(QueuedOrder(2))) == []
    assert club.board == board
    copy(club, *weekly(0))
    assert dates(club) == (THURSDAYS[0], USUAL)


def raiding(now, *meetings):
    club = at_war(GIVEN | {"settings": {"house_rules": ["raids"]}})
    club.now, club.dice = now, RandomDice()
    copy(club, *meetings)
    club.do(ODA, OfferRaid(TAKEDA))
    club.do(TAKEDA, OfferRaid(ODA))
    return club


def test_a_raid_may_be_for_tonight_and_moves_on_only_when_its_time_to_report_is_over():
    nights = [meeting(start, ODA, TAKEDA) for start in THURSDAYS[:3]]
    club = raiding(THURSDAYS[0] + timedelta(hours=1), *nights)
    booked = []
    for count, days in enumerate((0, 1, 3)):
        club.now += days * DAY
        copy(club, *nights, meeting(THURSDAYS[5 + count]))
        booked.append(club.board.raids[0].booking.meeting)
    assert booked == [THURSDAYS[0], THURSDAYS[0], THURSDAYS[1]]


def test_a_raid_gives_up_its_night_to_a_battle():
    club = raiding(MONDAY, *(meeting(start, MORI, ODA, TAKEDA) for start in THURSDAYS[:2]))
    assert club.board.raids[0].booking.meeting == THURSDAYS[0]
    club.march(Oda="Fukuyama")
    assert (dates(club), club.board.raids[0].booking.meeting) == (at(0), THURSDAYS[1])

"""Deadlines, and the organiser's powers over them."""

from datetime import UTC, date, datetime, time, timedelta

import pytest

from campaigns.rules.clock import ChangeTimes, EndEvening, Extend, HoldEvening, Pause, Resume, next_due
from campaigns.rules.map import japan
from campaigns.rules.orders import GiveOrder, OrderMarch
from campaigns.rules.seats import Leave, TakeClan
from campaigns.rules.state import Order
from campaigns.rules.times import Times, expected_end, next_deadline
from core.engine.game import Refused
from tests.campaigns.rules.playing import MONDAY, MORI, ODA, SHIMAZU, TAKEDA, at_war, gathering, refused

SUNDAY = datetime(2030, 3, 10, 20, tzinfo=UTC)
WEEK = timedelta(weeks=1)
READY = GiveOrder(Order(), ready=True)


@pytest.fixture
def club():
    capitals = {house.name: house.capital for house in japan().houses}
    return at_war({"armies": capitals | {"Shimazu": "Kumamoto", "Mori": "Hiroshima"}})


def test_a_turn_resolves_when_all_are_ready_and_not_before(club):
    for seat in range(5):
        club.do(seat, READY)
    club.do(MORI, GiveOrder(Order(), ready=False))
    club.do(5, READY)
    assert club.board.serial == 1
    club.do(MORI, READY)
    assert club.board.serial == 2


def test_an_order_never_marked_ready_is_carried_out_at_the_deadline_and_once(club):
    club.do(MORI, OrderMarch("Matsuyama"))
    club.do(MORI, OrderMarch("Fukuyama"))
    club.now = SUNDAY
    assert club.wait(seconds=-1) == []
    club.wait(seconds=1)
    assert club.wait() == []
    assert (club.board.position.armies[MORI].city, club.board.due) == ("Fukuyama", SUNDAY + WEEK)


@pytest.mark.parametrize(
    ("at", "start", "expected"),
    [
        (time(20), "2030-03-24T20:00", ["2030-03-31T19:00", "2030-04-07T19:00"]),
        (
            time(1, 30),
            "2030-03-24T01:30",
            ["2030-03-31T01:30", "2030-04-07T00:30"],
        ),  # An hour that is skipped.
        (time(1, 30), "2030-10-20T00:30", ["2030-10-27T00:30", "2030-11-03T01:30"]),  # One that comes twice.
    ],
)
def test_a_weekly_deadline_keeps_its_local_time_and_fires_once(at, start, expected):
    due, times = datetime.fromisoformat(start + "Z"), Times("Europe/London", at=at)
    for moment in expected:
        due = next_deadline(times, due)
        assert due == datetime.fromisoformat(moment + "Z")


def test_a_turn_that_opens_just_before_the_deadline_runs_to_the_next(club):
    club.now = SUNDAY - timedelta(hours=1)
    club.march()
    assert club.board.due == SUNDAY + WEEK


def test_the_expected_end():
    assert expected_end(Times(), MONDAY, years=1, serial=6) == date(2030, 3, 24)
    assert expected_end(Times(weekdays=(2, 6)), MONDAY, years=1, serial=5) == date(2030, 3, 17)


def test_after_three_weeks_off_one_turn_resolves_after_a_days_grace(club):
    club.wait(weeks=4)
    assert club.wait(hours=23) == []
    assert club.board.serial == 1
    club.wait(hours=1)
    club.wait()
    assert club.board.serial == 2


def test_grace_is_given_once_so_a_server_that_is_seldom_on_still_moves(club):
    club.wait(weeks=1)
    club.wait(weeks=1)
    assert club.board.serial == 2


def test_a_deadline_that_the_organiser_moved_has_its_own_grace(club):
    club.wait(weeks=1)
    club.do(SHIMAZU, Extend(48))
    club.wait(weeks=1)
    assert club.board.serial == 1


def test_a_pause_holds_the_turn_even_when_all_are_ready(club):
    club.do(SHIMAZU, Pause(30))
    club.march()
    club.wait(days=20)
    assert club.board.serial == 1
    club.do(SHIMAZU, Resume())
    assert club.board.serial == 2


def test_a_pause_ends_by_itself_and_leaves_time_for_orders(club):
    club.do(SHIMAZU, Pause(8))
    club.deadline()
    assert (club.board.paused, club.board.serial, club.board.due) == (None, 1, SUNDAY + WEEK)


def test_a_pause_and_an_extension_add_to_a_battles_time(club):
    club.march(Shimazu="Hiroshima")
    club.do(SHIMAZU, Pause(10))
    club.wait(days=4)
    club.do(SHIMAZU, Resume())
    club.do(SHIMAZU, Extend(24))
    assert next_due(club.board) == MONDAY + timedelta(days=14 + 4 + 1)


def test_an_organiser_cannot_put_a_deadline_out_of_reach_and_vanish(club):
    club.do(SHIMAZU, Extend(90 * 24))
    with refused("deadline-too-far", days=180):
        club.do(SHIMAZU, Extend(90 * 24))


@pytest.mark.parametrize(
    "action",
    [
        Pause(0),
        Pause(91),
        Extend(-1),
        HoldEvening(1, 3),
        HoldEvening(10, 13),
        ChangeTimes(Times(zone="Edo")),
        ChangeTimes(Times(weekdays=())),
        ChangeTimes(Times(report_days=0)),
    ],
)
def test_senseless_times_are_refused(club, action):
    with pytest.raises(Refused):
        club.do(SHIMAZU, action)


def test_new_times_move_the_deadline_with_notice(club):
    club.do(SHIMAZU, ChangeTimes(Times(weekdays=(0, 2), at=time(12, 5))))
    assert club.board.due == MONDAY + timedelta(days=2, minutes=5)


def test_an_evening_has_quick_turns_until_it_is_over(club):
    club.do(SHIMAZU, HoldEvening(25, 1))
    for minutes in (25, 50):
        for seat in (MORI, ODA, TAKEDA):
            club.do(seat, READY)
        club.deadline()
        assert club.now == MONDAY + timedelta(minutes=minutes)
    assert (club.board.serial, club.board.due, club.board.evening) == (3, SUNDAY, None)


@pytest.mark.parametrize("then", [[], [Extend(2)]])
def test_an_organiser_cannot_play_an_evening_while_the_others_sleep(club, then):
    for action in [HoldEvening(5, 1), *then, READY]:
        club.do(SHIMAZU, action)
    for seat in (MORI, ODA):
        club.do(seat, READY)
    club.deadline()
    assert (club.board.serial, club.board.due, club.board.evening) == (1, SUNDAY, None)


def test_ending_an_evening_restores_the_deadline(club):
    club.do(SHIMAZU, HoldEvening(10, 3))
    club.do(SHIMAZU, EndEvening())
    assert club.board.due == SUNDAY


def test_the_ballot_is_never_hurried_for_those_who_are_out_have_gone_home():
    club = at_war({"clans": ["Shimazu", "Mori"], "cities": {"Shimazu": ["Fukuyama"]}, "clocks": {"Mori": 1}})
    club.do(SHIMAZU, HoldEvening(10, 3))
    club.march()
    assert (club.board.step, club.board.due) == ("ballot", SUNDAY)
    assert not club.may(SHIMAZU, HoldEvening)


def test_a_campaign_with_two_players_begins_without_its_organiser():
    club = gathering(unplayed="neutral")
    club.do(MORI, TakeClan())
    club.do(MORI, Leave())
    assert next_due(club.board) is None
    club.do(ODA, TakeClan())
    assert club.wait(days=59) == []
    club.wait(days=1)
    assert club.board.step == "muster"

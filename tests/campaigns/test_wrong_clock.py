"""Deadlines after the server has run with its clock wrong."""

from dataclasses import replace
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from campaigns.deadlines import Timekeeper
from campaigns.models import Campaign
from campaigns.rules.clock import Extend, Pause, next_due
from tests.campaigns.club import MORI, ODA, Club
from tests.campaigns.test_deadlines import clock  # noqa: F401

YEARS = timedelta(days=730)


def waiting_for(wait):
    club = Club()
    if wait != "gathering":
        club.begin({ODA: "Settsu"})
    if wait == "battle":
        club.march({MORI: "Settsu"})
    if wait == "extension":
        club.do(ODA, Extend(10 * 24))
    return club


def start_once(clock, error):  # noqa: F811
    for _ in range(2):
        clock.at += error
        for _ in range(3):
            Timekeeper().pass_deadlines()
        error = -error


@pytest.mark.parametrize("error", [YEARS, timedelta(days=70), -YEARS], ids=["fast", "a little fast", "slow"])
@pytest.mark.parametrize("wait", ["gathering", "orders", "extension", "battle"])
def test_deadlines_recover(db, clock, wait, error):  # noqa: F811
    club = waiting_for(wait)
    before = club.board
    start_once(clock, error)
    assert (club.board.serial, club.board.step) == (before.serial, before.step)
    assert club.campaign.due == next_due(club.board) == next_due(before)


def test_a_pause_outlasts_a_slow_clock(db, clock):  # noqa: F811
    club, unpaused = waiting_for("battle"), waiting_for("battle")
    club.do(ODA, Pause(30))
    before = club.board
    start_once(clock, -YEARS)
    # A restarted wait counts as granted, so that no meeting shortens it.
    (battle,) = before.battles
    granted = replace(battle, booking=replace(battle.booking, granted=battle.due))
    assert club.board == replace(before, battles=(granted,))
    assert unpaused.campaign.game.log.filter(kind="clock").exists(), "the slow clock went unnoticed"


def test_the_log_says_why_and_only_once(db, clock):  # noqa: F811
    club = waiting_for("orders")
    start_once(clock, YEARS)
    (said,) = [entry.message for entry in club.campaign.game.log.filter(kind="clock")]
    assert said.params["due"].params == {"at": "2027-03-21T20:00+00:00", "zone": "UTC"}


def test_a_deadline_that_the_first_release_left_in_that_year_recovers(db, clock):  # noqa: F811
    club = waiting_for("orders")
    due = club.campaign.due
    clock.at += YEARS
    Timekeeper().pass_deadlines()
    clock.at -= YEARS
    Campaign.objects.update(due_set=None)
    import_module("campaigns.migrations.0003_date_deadlines").date_deadlines(apps, None)
    Timekeeper().pass_deadlines()
    assert club.campaign.due == due

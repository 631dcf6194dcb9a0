"""A clock that is wrong for a while, ahead or behind, signs nobody out and loses nothing."""

import time
from datetime import timedelta

import pytest
from django.core.cache.backends import db as cache_table
from django.test import Client
from django.utils import timezone

from armies.models import ArmyList
from core.accounts.models import Player, User
from core.engine.models import SpentOffer
from core.engine.seeds import new_offer
from core.limits.quotas import GUESTS
from sengoku.commands import site
from sengoku.personal import cleanup
from tests.conftest import guest_client

BLANK = {"faction": "takeda", "limit": 800}
PASSWORD = "wind forest fire"
YEARS = timedelta(days=730)
either_way = pytest.mark.parametrize("wrong_by", [YEARS, -YEARS], ids=["fast", "slow"])


@pytest.fixture
def set_clock(monkeypatch):
    """Puts it this far from the true time."""
    now, seconds = timezone.now, time.time

    def set_clock(off_by=timedelta()):
        monkeypatch.setattr(timezone, "now", lambda: now() + off_by)
        monkeypatch.setattr(cache_table, "tz_now", lambda: now() + off_by)
        monkeypatch.setattr(time, "time", lambda: seconds() + off_by.total_seconds())

    return set_clock


def signed_in():
    client = Client()
    client.force_login(User.objects.create_user("aiko", password=PASSWORD))
    return client


@either_way
def test_a_start_with_the_wrong_date_loses_nobody(transactional_db, set_clock, wrong_by):
    keeper, newcomer, member = guest_client("Aiko"), guest_client("Ben"), signed_in()
    kept, deleted = (keeper.post("/armies/starters/takeda/").url for _ in range(2))
    keeper.post(f"{deleted}delete/")
    Player.objects.create(name="Chen")  # Who has only a private link.
    SpentOffer.objects.create(nonce=new_offer()[0])
    cleanup.clear()

    for off_by in wrong_by, timedelta():
        set_clock(off_by)
        site.migrate()
        for hours in 0, 6, 12:
            set_clock(off_by + timedelta(hours=hours))
            cleanup.clear()
    assert keeper.get(kept).status_code == 200
    assert "Ben" in newcomer.get("/you/").text
    assert "aiko" in member.get("/you/").text
    assert Player.objects.filter(name="Chen").exists()
    assert (ArmyList.with_deleted.count(), SpentOffer.objects.count()) == (2, 1)


@either_way
def test_a_visit_just_after_the_clock_jumps_keeps_its_cookie(db, set_clock, wrong_by):
    member = signed_in()
    cleanup.clear()
    for off_by in wrong_by, timedelta():
        set_clock(off_by)
        assert "aiko" in member.get("/you/").text
        cleanup.clear()


def test_a_guest_who_came_while_the_clock_was_slow_is_not_old(db, set_clock):
    set_clock(-YEARS)
    cleanup.clear()
    guest = guest_client("Ben")
    set_clock()
    for hours in 0, 6:
        set_clock(timedelta(hours=hours))
        cleanup.clear()
    assert "Ben" in guest.get("/you/").text


def test_a_session_ends_after_a_year_of_steady_time_but_not_after_a_jump(db, set_clock):
    member = signed_in()
    cleanup.clear()
    for off_by in timedelta(days=371), timedelta():
        set_clock(off_by)
        cleanup.clear()
    assert "aiko" in member.get("/you/").text
    for days in range(0, 372, 7):
        set_clock(timedelta(days=days))
        cleanup.clear()
    assert "aiko" not in member.get("/you/").text


def test_what_was_counted_under_a_fast_clock_bars_nobody_afterwards(db, set_clock, settings):
    settings.PLAYERS_PER_ADDRESS = 1
    User.objects.create_user("aiko", password=PASSWORD)

    def arrive():
        return Client().post("/armies/new/", BLANK).status_code

    def sign_in(password):
        return Client().post("/accounts/login/", {"login": "aiko", "password": password}).status_code

    set_clock(YEARS)
    cleanup.clear()
    assert [arrive() for _ in range(GUESTS.each + 1)][-2:] == [302, 429]
    for _ in range(10):
        sign_in("a guess")
    assert sign_in(PASSWORD) != 302

    set_clock()
    cleanup.clear()
    assert (arrive(), sign_in(PASSWORD)) == (302, 302)

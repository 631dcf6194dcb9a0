"""Idle guests who own nothing are cleared, and nobody else is."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from armies.models import ArmyList
from core.accounts.models import Player, User
from core.engine.models import Game, SpentOffer
from core.engine.seeds import new_offer
from core.runtime import clock
from sengoku.hosting.jobs import background_jobs
from sengoku.personal import cleanup
from tests.armies.collecting import set_owned
from tests.battles.ways import Battle
from tests.conftest import guest_client

BLANK = {"faction": "takeda", "limit": 800}


@pytest.fixture
def wait(monkeypatch):
    """Time passes with the server running, and so reading its clock."""

    def wait(**time):
        clock.watch()
        later = timezone.now() + timedelta(**time)
        while timezone.now() < later:
            step = min(later, timezone.now() + timedelta(days=7))
            monkeypatch.setattr(timezone, "now", lambda step=step: step)
            clock.watch()

    return wait


def left():
    return set(Player.objects.values_list("name", flat=True))


def test_only_an_idle_guest_who_owns_nothing_is_cleared(db, wait):
    names = ("empty", "blank", "shared", "starter", "collector", "host", "visitor")
    guests = {name: guest_client(name) for name in names}
    for name in "blank", "shared":
        assert guests[name].post("/armies/new/", BLANK).status_code == 302
    guests["shared"].player.lists.update(share_key="key")
    guests["starter"].post("/armies/starters/takeda/")
    set_owned(guests["collector"].player, {"ronin": 1})
    Battle.hosted(guests["host"])
    Player.objects.create(name="account", user=User.objects.create_user("aiko"))
    Player.objects.create(name="signed out")
    everyone = left()
    for step in {"days": 29}, {"hours": 6}:
        wait(**step)
        cleanup.clear()
    assert left() == everyone
    guests["visitor"].get("/")
    for step in {"days": 2}, {"hours": 6}:
        wait(**step)
        cleanup.clear()
    assert everyone - left() == {"empty", "blank", "signed out"}
    assert Session.objects.count() == 5
    assert guests["empty"].post("/armies/new/", BLANK, follow=True).status_code == 200
    assert cleanup.clear in [job.work for job in background_jobs()]


def test_a_guest_who_is_just_then_making_something_stays(owner, wait, monkeypatch):
    create = ArmyList.create

    def create_after_two_rounds(*arguments):
        cleanup.clear()
        wait(minutes=1)
        cleanup.clear()
        return create(*arguments)

    wait(days=31)
    monkeypatch.setattr(ArmyList, "create", create_after_two_rounds)
    url = owner.post("/armies/new/", BLANK).url
    wait(hours=6)
    cleanup.clear()
    assert owner.get(url).status_code == 200


def test_a_guest_who_comes_back_by_link_in_mid_round_stays(db, wait, monkeypatch):
    guest, delete = Player.objects.create(name="Aiko"), cleanup._delete_guests

    def delete_after_a_return(*arguments, **options):
        Client().post(f"/carry-on/{guest.guest_key}/")
        delete(*arguments, **options)

    wait(days=31)
    monkeypatch.setattr(cleanup, "_delete_guests", delete_after_a_return)
    cleanup.clear()
    assert left() == {"Aiko"}


def test_a_guest_whom_another_process_holds_is_passed_over(transactional_db, wait):
    def clear():
        try:
            cleanup.clear()
        finally:
            connection.close()

    held, _ = Player.objects.create(name="Aiko"), Player.objects.create(name="Ben")
    wait(days=31)
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        Player.objects.select_for_update().get(pk=held.pk)
        thread.submit(clear).result(timeout=20)
    assert left() == {"Aiko"}


def test_a_spent_seed_is_forgotten_and_still_serves_no_second_game(owner, wait):
    nonce, commitment = new_offer()
    wait(days=27)
    for _ in range(5):
        Battle.hosted(owner, seed_nonce=nonce)
        wait(days=25)
        cleanup.clear()
    assert [game.commitment for game in Game.objects.all()].count(commitment) == 1
    assert not SpentOffer.objects.exists()


def test_expired_counts_are_cleared(db, wait):
    cache.set("brief", 1, 60)
    cache.set("lasting", 1, 7200)
    wait(hours=1)
    cleanup.clear()
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM cache")
        assert {key for (key,) in cursor} == set(map(cache.make_key, ("lasting", clock.READING)))

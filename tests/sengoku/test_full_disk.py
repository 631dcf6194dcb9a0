"""A full disk is called one: to players, to a monitor, and once in the log."""

import errno
import shutil
import tempfile
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.db import connection

from core.accounts.models import Player
from core.runtime import jobs as background
from core.runtime.disk import disk
from sengoku.hosting.backups import automatic, saving
from sengoku.hosting.logs import RouteFilter
from tests.drill.pages import Page
from tests.sengoku.hosting import fetch


@contextmanager
def refusing_writes(*tables):
    """PostgreSQL itself gives the error that a full disk would."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END $$"
        )
        for table in tables:
            cursor.execute(
                f"CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON {table} EXECUTE FUNCTION no_room()"
            )
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("DROP FUNCTION no_room CASCADE")
        disk.assumed_full_until = 0


@pytest.fixture(autouse=True)
def forgotten_afterwards(monkeypatch):
    monkeypatch.setattr(disk, "assumed_full_until", 0)
    monkeypatch.setattr(disk, "logged", False)


def logged(caplog):
    """What the server's own log would hold."""
    return [record.getMessage() for record in caplog.records if RouteFilter().filter(record)]


def no_room(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_write_that_the_database_refuses_says_why_and_can_be_sent_again(transactional_db, owner, caplog):
    owner.raise_request_exception = False
    with refusing_writes("accounts_player"):
        for _ in range(3):
            page = owner.post("/you/name/", {"name": "Dara"})
            assert (page.status_code, "disk is full" in page.text) == (503, True)
        job = background.Job("Making a guest", Player.objects.create, rest=1)
        assert background._attempt(job) is None
        health = owner.get("/healthz")
        assert (health.status_code, "disk is full" in health.text) == (503, True)
        assert owner.get("/armies/").status_code == 200
    (told,) = logged(caplog)
    assert "disk is full" in told

    (form,) = Page(page.text).forms.values()
    assert owner.post("/you/name/", form.fields).status_code == 302
    assert Player.objects.get().name == "Dara"
    assert owner.get("/healthz").status_code == 200


def test_the_data_folders_disk_is_watched_before_anything_fails(transactional_db, owner, monkeypatch, caplog):
    room = SimpleNamespace(total=2**30, free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: room)
    monkeypatch.setattr(saving, "member", no_room)
    for _ in range(2):
        assert owner.get("/healthz").status_code == 503
        assert background._attempt(background.Job("The daily backup", automatic.daily, rest=1)) is None
    room.free = 2**29
    assert owner.get("/healthz").status_code == 200
    full, again = logged(caplog)
    assert "disk is full" in full and "room again" in again


def test_an_upload_with_no_room_says_so(site, monkeypatch, caplog):
    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    page = fetch(site.port, "/armies/import/", method="POST", body=b"x" * 2**17)
    assert (page.status, "disk is full" in page.text) == (507, True)
    assert not any(record.exc_info for record in caplog.records)

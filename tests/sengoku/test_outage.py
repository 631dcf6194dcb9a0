"""What users get while the database is away."""

import io
from contextlib import contextmanager

import psycopg
import pytest
from django.db import OperationalError, connection
from django.test import Client

from core.accounts.identity import LAST_SEEN
from core.runtime import outage
from tests.drill.pages import Page
from tests.routes import paths


@contextmanager
def database_away(but=lambda sql: False, error=psycopg.errors.AdminShutdown):
    """Yields the statements that failed."""
    failed = []

    def fail(execute, sql, *rest):
        if but(sql):
            return execute(sql, *rest)
        failed.append(sql)
        raise OperationalError from error()

    with connection.execute_wrapper(fail):
        yield failed


@pytest.fixture
def owner(owner):
    owner.raise_request_exception = False
    return owner


@pytest.mark.parametrize("method", ["get", "post"])
def test_every_route_that_needs_it_says_to_try_again(owner, method, caplog):
    refused = 0
    for path in paths():
        with database_away() as failed:
            response = getattr(owner, method)(path)
        if failed:
            refused += 1
            assert (response.status_code, response["Retry-After"]) == (503, "5"), path
            assert "no-store" in response["Cache-Control"]
            assert path == "/healthz" or "again in a moment" in response.text, path
        else:
            assert response.status_code < 500, path
    assert refused > 80
    assert not any(record.exc_info for record in caplog.records)


def test_what_was_posted_can_be_sent_again_from_the_page(owner):
    typed = {"name": '"><b>武田 & co'}
    with database_away():
        page = owner.post("/you/name/", typed)
    (form,) = Page(page.text).forms.values()
    assert form.fields == typed
    assert owner.post("/you/name/", form.fields).status_code == 302
    owner.player.refresh_from_db()
    assert owner.player.name == typed["name"]


def test_the_page_holds_no_password_or_file_and_lends_a_forged_post_no_token(owner):
    for sent in {"login": "aiko", "password": "hunter22"}, {"file": io.BytesIO(b"hunter22")}:
        with database_away():
            page = owner.post("/you/name/", sent).text
        assert "hunter22" not in page and "Reload this page" in page
    forged = Client(enforce_csrf_checks=True, raise_request_exception=False)
    forged.cookies = owner.cookies
    with database_away():
        page = forged.post("/you/name/", {"name": "x"}, headers={"Sec-Fetch-Site": "cross-site"})
    assert "csrfmiddlewaretoken" not in page.text


def test_a_session_that_cannot_be_saved_is_not_the_users_fault(owner):
    session = owner.session
    session[LAST_SEEN] = "2000-01-01"
    session.save()
    with database_away(but=lambda sql: not sql.startswith('UPDATE "django_session"')):
        assert owner.get("/you/").status_code == 503


def test_another_fault_of_the_database_is_logged_as_ours(owner, caplog):
    with database_away(error=psycopg.errors.OutOfMemory):
        assert owner.get("/armies/").status_code == 500
    assert any(record.exc_info for record in caplog.records)


def test_requests_do_not_wait_for_a_database_that_is_known_to_be_away(transactional_db):
    usual = connection.pool.timeout
    outage.begin()
    try:
        assert connection.pool.timeout < 0.1
    finally:
        outage.end()
    assert connection.pool.timeout == usual

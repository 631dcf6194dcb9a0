"""What stands before every view, and what is said when a request fails."""

import logging
import re

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path

from core.accounts.access import open_to_all
from core.accounts.models import Player
from core.runtime.host import data_folder
from tests.routes import paths

KEY = "Zq3-open_SESAME-81xKfw"


def unmarked(request):
    return HttpResponse("private")


@open_to_all
def broken(request, key):
    raise RuntimeError("A fault of ours.")


@open_to_all
def clash(request, key):
    try:
        Player.objects.bulk_create([Player(guest_key=key), Player(guest_key=key)])
    except Exception as error:
        raise LookupError(request.path) from error


urlpatterns = [
    path("unmarked/", unmarked),
    path("broken/<key>/", broken),
    path("clash/<key>/", clash),
    path("", include("sengoku.urls")),
]
pytestmark = pytest.mark.urls(__name__)


def test_a_view_is_closed_unless_it_is_opened(stranger, owner):
    closed = stranger.get("/unmarked/")
    assert closed.status_code == 404
    assert "Sign in to see this" in closed.text
    assert owner.get("/unmarked/").text == "private"


@pytest.mark.parametrize("page", ["/", "/you/", "/accounts/login/", "/missing/"])
def test_pages_have_a_strict_policy_and_are_not_kept(stranger, page):
    headers = stranger.get(page).headers
    policy = headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert "no-store" in headers["Cache-Control"]
    assert headers["Referrer-Policy"] == "same-origin"


def test_a_post_needs_the_token_and_our_origin(owner):
    browser = Client(enforce_csrf_checks=True)
    link = f"/carry-on/{owner.player.guest_key}/"
    form = {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(link).text)[1]}
    for forged in (browser.post(link), browser.post(link, form, headers={"Origin": "http://other.example"})):
        assert forged.status_code == 403
        assert "That form had expired" in forged.text
    assert browser.post(link, form, headers={"Origin": "http://testserver"}).status_code == 302


@pytest.fixture
def lines(monkeypatch):
    (handler,) = [handler for handler in logging.root.handlers if handler.name == "stderr"]
    lines = []
    monkeypatch.setattr(handler, "emit", lambda record: lines.append(handler.format(record)))
    return lines


def test_a_fault_is_logged_by_its_route_and_not_its_link(db, lines):
    page = Client(raise_request_exception=False).get("/broken/OPEN-SESAME/")
    assert page.status_code == 500
    assert "The fault is ours" in page.text
    (line,) = lines
    assert "GET /broken/<key>/ failed" in line
    assert "A fault of ours." in line
    assert "OPEN-SESAME" not in line


def test_a_key_that_a_fault_quotes_is_in_neither_our_log_nor_postgresqls(db, lines):
    Client(raise_request_exception=False).get(f"/clash/{KEY}/")
    logging.getLogger("uvicorn.error").error("Failed on %s", f"/live/{KEY}.0:{KEY}")
    fault, other = lines
    assert "Key (guest_key)=([hidden]) already exists" in fault and "LookupError: /clash/[hidden]/" in fault
    assert "/live/[hidden].0:[hidden]" in other
    postgres = (data_folder() / "postgres/postgres.log").read_text()
    assert "accounts_player_guest_key_key" in postgres
    assert KEY not in fault + postgres


def test_no_link_is_indexed_or_told_to_another_site(owner, stranger):
    links = [path for path in paths(key=owner.player.guest_key) if owner.player.guest_key in path]
    answers = [stranger.get(link) for link in links]
    assert {200, 404} <= {answer.status_code for answer in answers}
    told = {(answer["X-Robots-Tag"], answer["Referrer-Policy"]) for answer in answers}
    assert told == {("noindex, nofollow", "same-origin")}
    assert "X-Robots-Tag" not in stranger.get("/")

"""The server's side of offline copies."""

import struct
from pathlib import Path

import pytest
from django.conf import settings

from core.accounts.models import Player, User
from tests.conftest import guest_client
from tests.pregame.table_talk import Match

SECURE = {"Sec-Fetch-Site": "same-origin"}
COPY = SECURE | {"Sengoku-Copy": "1"}


def mark(client):
    return client.get("/credits/", headers=SECURE)["Sengoku-Player"]


def clears(client, path, data=None, headers=SECURE):
    response = client.post(path, data, headers=headers)
    assert response.status_code == 302
    assert "Clear-Site-Data" not in response  # It would erase the dice seeds too.
    return response.url.startswith("/offline/clear/?")


def test_the_icons_are_the_size_that_the_manifest_says(stranger):
    icons = stranger.get("/manifest.webmanifest").json()["icons"]
    assert {(icon["sizes"], icon["purpose"]) for icon in icons} == {
        ("192x192", "any"),
        ("512x512", "any"),
        ("512x512", "maskable"),
    }
    for icon in icons:
        png = Path(settings.STATIC_ROOT, icon["src"].removeprefix("/static/")).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_a_mark_follows_the_player_and_not_the_session(owner, opponent, stranger):
    before = mark(owner)
    assert len({before, mark(opponent), mark(stranger)}) == 3
    assert not clears(owner, "/you/revoke/")
    assert mark(owner) == before
    Player.objects.filter(pk=owner.player.pk).update(guest_key="revoked elsewhere")
    assert mark(owner) == mark(stranger)


def test_a_guest_clears_the_copies_where_a_browser_can_have_any(db):
    assert clears(guest_client(), "/offline/clear/")
    assert clears(guest_client(), "/you/leave/")
    assert not clears(guest_client(), "/you/leave/", headers={})


@pytest.mark.parametrize(
    ("asked", "reached"), [("/armies/?a=1", "/armies/?a=1"), ("//other.example/", "/"), ("", "/")]
)
def test_clearing_leads_onward_only_within_the_site(stranger, asked, reached):
    assert stranger.get("/offline/clear/", {"next": asked}).url == reached


def test_an_installed_app_with_no_cookie_takes_a_guests_private_link(owner, stranger):
    start = stranger.get("/manifest.webmanifest").json()["start_url"]
    assert "copy your private link" in stranger.get(start).text
    path = f"/carry-on/{owner.player.guest_key}/"
    assert stranger.post(start, {"link": f" https://club.example{path} "}).url == path
    stranger.post(path)
    assert mark(stranger) == mark(owner)
    assert stranger.get(start).url == "/"


@pytest.mark.parametrize("link", ["my link", "https://[", "https://a.example//b.example/", "/nowhere/"])
def test_a_pasted_link_that_is_not_ours_is_refused_and_kept(stranger, link):
    page = stranger.post("/app/", {"link": link})
    assert (page.status_code, "not a link to a page" in page.text) == (422, True)
    assert f'value="{link}"' in page.text


def test_signing_in_and_out_of_an_account_clears_the_copies(owner):
    User.objects.create_user("ben", password="wind forest fire")
    assert not clears(owner, "/you/name/", {"name": "Aiko"})
    assert clears(owner, "/accounts/login/", {"login": "ben", "password": "wind forest fire"})
    assert clears(owner, "/accounts/logout/")


def test_fetching_a_copy_leaves_the_messages_for_the_player(owner):
    owner.post("/you/name/", {"name": "Aiko"})
    assert "Your name is saved" not in owner.get("/offline/", headers=COPY).text
    assert "Your name is saved" in owner.get("/you/").text


def test_the_offline_page_is_the_same_for_everyone(owner, stranger):
    assert owner.get("/offline/", headers=COPY).text == stranger.get("/offline/", headers=COPY).text


def test_plain_http_is_promised_nothing(owner):
    assert "kept on this device" in owner.get("/you/", headers=SECURE).text
    assert "kept on this device" not in owner.get("/you/").text


def test_a_pregame_is_kept_once_it_has_a_sheet_and_the_copy_is_not_live(owner, opponent, stranger, dice):
    match = Match(owner, opponent, dice)
    assert "keep-offline" not in owner.get(match.url).text
    match.run_to("battle")
    assert f'data-url="{match.url}sheet/"' in owner.get(match.url).text
    watched = stranger.get(match.watch).text
    assert f'data-url="{match.watch}sheet/" data-secret-url=""' in watched
    assert match.url not in watched
    copy = owner.get(f"{match.url}sheet/", headers=COPY).text
    assert "Forest 1" in copy
    for live in "/live/", "engine/live.", "csrfmiddlewaretoken", "Flank March":
        assert live not in copy

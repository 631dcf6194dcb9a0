"""Guests, and the link by which one carries on in another browser."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from core.accounts.models import Player
from tests.sengoku.belongings import give_a_list_and_a_seat, holders


def link_of(client):
    return client.get("/you/").context["link"].url


def who(client):
    return client.get("/you/").context["player"]


def test_reading_pages_makes_no_guest(stranger):
    for path in ("/", "/armies/", "/rules/", "/you/", "/accounts/login/", "/accounts/signup/"):
        assert stranger.get(path).status_code == 200, path
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_a_guest_is_remembered_for_a_year_after_each_visit(owner, settings, monkeypatch):
    now = timezone.now()
    for days in (365, 730):
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days=days))
        page = owner.get("/you/")
        assert page.context["player"] == owner.player
        for name in settings.SESSION_COOKIE_NAME, "sengoku_guest":
            assert page.cookies[name]["max-age"] == 366 * 24 * 60 * 60
            assert page.cookies[name]["httponly"]


def test_opening_the_link_changes_nothing(owner, outsider, stranger):
    link = link_of(owner)
    for client in (stranger, outsider):
        assert client.get(link).status_code == client.head(link).status_code == 200
    assert [who(owner), who(outsider), who(stranger)] == [owner.player, outsider.player, None]


def test_the_link_signs_in_a_second_browser(owner, stranger):
    stranger.post(link_of(owner))
    assert who(stranger) == who(owner) == owner.player


def test_revoking_ends_the_link_and_every_other_browser(owner, stranger):
    old = link_of(owner)
    stranger.post(old)
    owner.post("/you/revoke/")
    assert (who(owner), who(stranger)) == (owner.player, None)
    assert stranger.get(old).status_code == stranger.post(old).status_code == 404
    stranger.post(link_of(owner))
    assert who(stranger) == owner.player


def test_a_rivals_link_gives_the_rival_nothing(owner, opponent):
    mine, theirs = give_a_list_and_a_seat(owner.player), give_a_list_and_a_seat(opponent.player)
    link = link_of(opponent)
    owner.post(link, {"merge": "yes"})
    assert holders(mine) == holders(theirs) == {owner.player}
    assert who(opponent) is None
    assert Client().get(link).status_code == 404


def test_a_guest_who_leaves_can_come_back_by_the_link(owner):
    link = link_of(owner)
    owner.post("/you/leave/")
    assert who(owner) is None
    owner.post(link)
    assert who(owner) == owner.player


def test_a_name_is_saved_and_a_bad_one_is_kept_in_its_field(owner):
    owner.post("/you/name/", {"name": "武田 <b>"})
    assert 'value="武田 &lt;b&gt;"' in owner.get("/you/").text
    for name in ("x" * 41, "a\0b"):
        page = owner.post("/you/name/", {"name": name})
        assert page.status_code == 422
        assert f'value="{name}"' in page.text
    assert who(owner).name == "武田 <b>"

"""Hosting, joining, and who may see a game."""

import re
from dataclasses import replace

import pytest

from armies.rules.catalogue import standard_catalogue
from core.accounts.models import Player
from core.engine.models import Game, Seat
from tests.pregame.table_talk import TERMS, errors_in, moment_on, save_list


def host(client, **fields):
    page = client.post("/pregames/new/", TERMS | {"army": "starter-takeda"} | fields, follow=True)
    return page.request["PATH_INFO"], page.context["invitations"][0][1].url


def accept(client, invitation, **fields):
    moment = moment_on(client.get(invitation))
    return client.post(invitation, {"army": "starter-tokugawa", "moment": moment} | fields)


def test_two_strangers_reach_the_bids_in_one_post_each(stranger, client):
    url, invitation = host(stranger, name="Aiko")
    assert accept(client, invitation, name="Ben").url == url
    for browser in stranger, client:
        assert "Your move: seal the bids." in browser.get(url).text


def test_a_chat_preview_leaves_the_seat_free(owner, stranger):
    _, invitation = host(owner)
    players = Player.objects.count()
    assert stranger.get(invitation).status_code == stranger.head(invitation).status_code == 200
    assert Seat.objects.get(number=1).player is None
    assert Player.objects.count() == players


def test_an_invitation_works_once_and_then_leads_its_players_back(owner, opponent, outsider):
    url, invitation = host(owner)
    assert owner.post(invitation, {"army": "later"}).url == url
    accept(opponent, invitation)
    assert outsider.post(invitation, {"army": "later"}).status_code == 410
    assert opponent.get(invitation).url == url
    assert Seat.objects.get(number=1).player == opponent.player


def test_terms_changed_under_an_invitation_must_be_read_again(owner, opponent):
    url, invitation = host(owner)
    moment = moment_on(opponent.get(invitation))
    owner.post(url, TERMS | {"move": "terms", "moment": moment, "limit": 900})
    page = opponent.post(invitation, {"army": "starter-tokugawa", "moment": moment})
    assert "changed the terms" in page.text
    assert "900 each" in page.text
    assert Seat.objects.get(number=1).player is None


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"limit": "lots"}, "limit", "whole number"),
        ({"limit": "0"}, "limit", "from 1 to"),
        ({"other_limit": "-5"}, "other_limit", "from 1 to"),
        ({"width": "7200"}, "width", "from 36 to 240"),
        ({"depth": "80"}, "depth", "deeper than it is long"),
        ({"limit": "756"}, "", "It costs 757 points, and the limit is 756"),
        ({"house_rules": ["owner-picks-delay", "trickster-picks-delay"]}, "house_rules", "Only one"),
        ({"name": "x" * 41}, "name", "at most 40"),
    ],
)
def test_bad_terms_start_no_game(owner, fields, field, words):
    page = owner.post("/pregames/new/", TERMS | {"army": "starter-takeda"} | fields)
    assert page.status_code == 422
    assert words in errors_in(page)[field]
    assert all(f'value="{typed}"' in page.text for typed in fields.values() if isinstance(typed, str))
    assert not Game.objects.exists()


def test_an_illegal_list_cannot_be_played(match, owner):
    illegal = save_list(owner, limit=700)
    assert "57 over its limit" in errors_in(match.post(0, "army", army=illegal.pk))[""]
    assert match.board.awaited == (0, 1)


def test_another_players_list_cannot_be_brought(match, opponent):
    assert errors_in(match.post(0, "army", army=save_list(opponent).pk)) == {
        "": "That list is no longer here."
    }


def test_a_game_keeps_its_lists_and_prices(match, owner, opponent, monkeypatch):
    saved = save_list(owner)
    match.play(0, "army", army=saved.pk)
    saved.delete()
    standard = standard_catalogue()
    dearer = standard.model_validate(standard.model_dump() | {"general_points": 400, "version": 2})
    for module in "armies.models", "pregame.forms.muster":
        monkeypatch.setattr(f"{module}.standard_catalogue", lambda: dearer)
    match.play(1, "army", [1, 1, 1, 1], army=save_list(opponent, "tokugawa").pk)
    page = owner.get(match.url).text
    assert "707 points without stratagems" in page
    assert "742 points without stratagems" in page


@pytest.mark.parametrize("path", ["", "sheet/", "judge/"])
def test_a_game_does_not_exist_for_anyone_without_a_seat(match, outsider, stranger, path):
    match.run_to("battle")
    before = match.game.state
    for client in outsider, stranger:
        send = client.get if path == "sheet/" else client.post
        assert (
            send(match.url + path, match.filled_in("report", winner="0", lost0=0, lost1=0)).status_code == 404
        )
    assert match.game.state == before


def test_a_spectator_can_only_look(match, stranger):
    match.run_to("allocation")
    page = stranger.get(match.watch)
    assert "Waiting for Aiko and Ben to seal the bids." in page.text
    assert "<form" not in page.text
    assert f"/{match.id}/" not in page.text
    assert stranger.post(match.watch, match.filled_in("bids")).status_code == 405


def test_the_sheet_waits_for_the_order_of_deployment(match, owner):
    match.run_to("maku")
    assert owner.get(match.url + "sheet/", follow=True).request["PATH_INFO"] == match.url


def test_one_player_holding_both_seats_is_shown_the_awaited_one(match, owner, opponent):
    match.run_to("allocation")
    opponent.player.seats.update(player=owner.player)  # As version 0.1 could leave it.
    match.play(0, "bids", ninja=100)
    match.play(0, "bids", [1, 1], weapons=200)
    assert [side.bids["weapons"] for side in match.board.sides] == [0, 200]


def test_names_stay_text(owner, opponent):
    name = "<b>x</b> 武田 =1+1 {0}"
    saved = save_list(owner, name=name)
    clans = tuple(replace(clan, leader=name) for clan in saved.army.clans)
    saved = save_list(owner, name=name, clans=clans)
    url, invitation = host(owner, army=saved.pk, name=name)
    pages = [opponent.get(invitation)]
    accept(opponent, invitation)
    for page in *pages, opponent.get(url), opponent.get("/pregames/"), owner.get("/pregames/new/"):
        assert "&lt;b&gt;x&lt;/b&gt; 武田 =1+1 {0}" in page.text
        assert "<b>x</b>" not in page.text


def test_the_first_field_at_fault_takes_the_focus(owner):
    page = owner.post("/pregames/new/", TERMS | {"army": "starter-takeda", "width": "x", "depth": "x"})
    assert re.findall(r'name="(\w+)"[^>]* autofocus', page.text) == ["width"]

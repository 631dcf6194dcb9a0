"""A game runs from muster to result at one address, and every older address leads there."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.state import Terms
from battles.companion.rules.turns import Begin, ChangeTerms
from core.engine import live, services
from core.engine.models import Game
from pregame.rules.game import PREGAME
from tests.battles.ways import Battle, board_of, deployed
from tests.visitors import Page

BROWSER = {"Accept": "text/html,*/*"}
MOVED_ON = "The game had moved on"


def deploying(first, second, **manner):
    """A pregame at the laid table, with neither army on it."""

    def before(state):
        return state.with_board(replace(state.board, step="deployment", awaited=(0, 1) if second else (0,)))

    return deployed(first, second, change=before, **manner)


def open_page(game):
    """What htmx sends from a page that shows this game."""
    return {"HX-Request": "true", "Sengoku-Game": f"{game.kind} {game.pk}"}


def shown(client, url):
    answer = client.get(url)
    assert answer.status_code == 200
    return answer.context["page"].game.pk


def by_hand(pregame):
    moment = PREGAME.moment(services.view_of(PREGAME, pregame, 0))
    return {"move": "report", "moment": moment, "winner": 0, "lost0": 0, "lost1": 0}


@pytest.fixture
def pregame(owner, opponent):
    return deployed(owner, opponent)


@pytest.fixture
def battle(pregame, owner, opponent):
    return Battle.after(pregame, owner, opponent)


def test_the_second_sides_tap_opens_the_battle_for_both(owner, opponent):
    pregame = deploying(owner, opponent)
    url = f"/games/{pregame.pk}/"
    for _ in range(2):
        page = owner.post(f"{url}battle/", follow=True).text
        assert (board_of(pregame).awaited, f"{url}battle/" in page, "to battle" in page) == (
            (1,),
            True,
            False,
        )
    assert pregame.log.count() == 1
    assert opponent.post(f"{url}battle/").url == url
    assert {shown(client, url) for client in (owner, opponent)} == {Game.objects.get(kind="battle").pk}


@pytest.mark.parametrize("one_device", [False, True])
def test_a_player_alone_taps_once(owner, one_device):
    url = f"/games/{deploying(owner, owner if one_device else None, one_device=one_device).pk}/"
    owner.post(f"{url}battle/")
    assert shown(owner, url) == Game.objects.get(kind="battle").pk


def test_the_battle_has_the_address_and_the_pregame_is_a_link_away(
    pregame, battle, owner, stranger, outsider
):
    for client, url in (owner, battle.url), (stranger, battle.watch):
        assert shown(client, url) == battle.id
        assert {f"{url}?pregame", f"{url}sheet/"} <= set(Page(url, client.get(url).text).links)
        assert shown(client, f"{url}?pregame") == shown(client, f"{url}sheet/") == pregame.pk
    assert owner.get(f"/games/{battle.id}/?log").url == f"{battle.url}?log"
    assert stranger.get(f"/games/watch/{battle.game.spectator_key}/").url == battle.watch
    for url in battle.url, f"{battle.url}?pregame", f"{battle.url}report/", f"/games/{battle.id}/":
        assert outsider.get(url).status_code == 404


def test_open_pages_follow_to_the_battle_and_back(pregame, battle, owner, stranger):
    def follows(game):
        asked = (owner, battle.url), (stranger, battle.watch)
        return {client.get(url, headers=open_page(game)).get("HX-Redirect") == url for client, url in asked}

    assert (follows(pregame), follows(battle.game)) == ({True}, {False})
    assert "HX-Redirect" not in owner.get(f"{battle.url}?pregame", headers=open_page(pregame))
    owner.post(battle.url, {"abandon": "yes"})
    assert (follows(pregame), follows(battle.game)) == ({False}, {True})


def test_a_form_from_the_pregame_is_refused_in_the_battle(pregame, battle, owner):
    answer = owner.post(battle.url, by_hand(pregame), headers=open_page(pregame))
    assert MOVED_ON in owner.get(answer["HX-Redirect"]).text
    with_no_script = owner.post(battle.url, by_hand(pregame))
    assert (with_no_script.status_code, MOVED_ON in with_no_script.text) == (422, True)
    assert board_of(pregame).result is None
    assert owner.post(f"{battle.url}?pregame", by_hand(pregame)).url == f"{battle.url}?pregame"
    assert board_of(pregame).result.winner == 0


def test_what_is_sent_from_an_abandoned_battle_touches_neither_its_pregame_nor_the_next(
    pregame, battle, owner
):
    [abandon] = [
        f for f in Page(battle.url, owner.get(battle.url).text).forms if ("abandon", "yes") in f.pressed
    ]
    begin = battle.filled_in(0, "begin", tap="0")
    assert owner.post(abandon.url, {"abandon": "yes"}).url == battle.url
    owner.post(abandon.url, {"abandon": "yes"})
    assert "The last battle</a> was abandoned." in owner.get(battle.url).text
    afresh = Battle.after(pregame, owner)
    owner.post(abandon.url, {"abandon": "concede"})
    owner.post(battle.url, begin, headers=open_page(battle.game))
    assert (afresh.board.step, Game.objects.exclude(abandoned_by=None).get().pk) == ("ready", battle.id)


def test_a_referee_keeps_the_abandoned_battle_and_only_watches_the_pregame(battle, owner, outsider):
    battle.do(0, ChangeTerms(Terms(honour=HonourTerms(referee=True))))
    outsider.post(battle.invitation(2), {"name": "Chen"})
    assert f"{battle.watch}?pregame" in outsider.get(battle.url).text
    assert outsider.get(f"{battle.url}?pregame").status_code == 404
    owner.post(battle.url, {"abandon": "yes"})
    assert shown(outsider, battle.url) == battle.id


def test_the_result_offers_the_pregames_rematch_and_the_other_side_is_told(
    battle, owner, opponent, monkeypatch
):
    battle.end(0)
    told = []
    monkeypatch.setattr(live, "signal", lambda id, viewers: told.append(id))
    assert f'action="{battle.url}rematch/"' in owner.get(battle.url).text
    again = owner.post(f"{battle.url}rematch/").url
    assert battle.id in told
    assert "Aiko asked for a rematch" in opponent.get(battle.url).text
    assert opponent.post(f"{battle.url}rematch/").url == again
    assert Game.objects.get(pk=shown(owner, again)).kind == "pregame"


def test_on_one_device_the_pregames_secrets_are_covered_on_the_way_back(owner):
    pregame = deployed(owner, owner, one_device=True)
    battle = Battle.after(pregame, owner)

    def send(path, button):
        [form] = [each for each in Page(path, owner.get(path).text).forms if button(each)]
        owner.post(form.url, dict(form.pressed))

    for leave in (
        lambda: send(f"{battle.url}?pregame", lambda form: form.url.endswith("/battle/")),
        lambda: send(f"{battle.url}sheet/", lambda form: form.button == ("hand", "")),
        lambda: owner.post(battle.url, battle.filled_in(2, "begin", tap="0")),
    ):
        owner.post(f"{battle.url}?pregame", {"hand": 1})
        assert 'id="own-secrets"' in owner.get(f"{battle.url}?pregame").text
        leave()
        assert 'id="own-secrets"' not in owner.get(f"{battle.url}?pregame").text


def test_a_pregames_page_asks_nothing_about_a_battle(owner, opponent):
    pregame = deploying(owner, opponent)
    with CaptureQueriesContext(connection) as queries:
        answer = owner.get(f"/games/{pregame.pk}/", headers=open_page(pregame))
    assert 'id="game"' in answer.text
    assert not [query for query in queries if "sequel" in query["sql"]]


@pytest.mark.parametrize("index", ["/", "/games/"])
def test_a_pregame_and_its_battle_are_one_row(battle, owner, index):
    def rows():
        return [
            link
            for link in Page(index, owner.get(index).text).links
            if battle.id in link or link == battle.url
        ]

    assert (rows(), "who moves first" in owner.get(index).text) == ([battle.url], True)
    owner.post(battle.url, {"abandon": "yes"})
    assert (rows(), "who moves first" in owner.get(index).text) == ([battle.url], False)


def test_old_addresses_lead_there(pregame, battle, owner, opponent):
    battle.do(0, Begin(0))
    key, alone = battle.game.spectator_key, Battle.hosted(opponent)
    invitation = alone.invitation(1)
    for old, new in {
        "/pregames": "/games/",
        "/battles/": "/games/",
        "/pregames/new/?list=x": "/games/new/?list=x",
        "/battles/new/?honour": "/games/new/battle/?honour",
        "/battles/decks/starter/print/": "/decks/starter/print/",
        f"/pregames/{pregame.pk}/": battle.url,
        f"/pregames/{pregame.pk}/sheet/?secrets": f"{battle.url}sheet/?secrets",
        f"/pregames/watch/{pregame.spectator_key}/": battle.watch,
        f"/battles/{battle.id}/": battle.url,
        f"/battles/{battle.id}/report/": f"/games/{battle.id}/report/",
        f"/battles/watch/{key}/": battle.watch,
        invitation.replace("/games/", "/battles/"): invitation,
    }.items():
        answer = owner.get(old, headers=BROWSER, follow=True)
        assert (answer.status_code, answer.redirect_chain[-1][0]) == (200, new), old


def test_a_page_open_since_before_the_move_still_posts_and_then_reloads(battle, owner):
    old, htmx = f"/battles/{battle.id}/", {"HX-Request": "true"}
    assert "Turn 1" in owner.post(old, battle.filled_in(0, "begin", tap="0"), headers=htmx).text
    assert owner.get(old, headers=htmx)["HX-Redirect"] == f"/games/{battle.id}/"

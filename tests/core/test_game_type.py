"""A game in a folder of its own, with one registration, gets all that the engine gives."""

import io
import json
import re
import zipfile

import pytest

from core.engine import live
from core.engine.checking import check, read_export
from core.engine.models import Game
from tests.conftest import guest_client
from tests.core.throwing import installed  # noqa: F401
from tests.drill.pages import Page
from tests.onlookers import said_in

SEED = "a" * 64


def links(client, url, kind):
    return re.findall(rf'value="http://[^/"]+(/throwing/{kind}/[\w-]+/)"', client.get(url).text)


def hidden(client, url):
    return dict(
        re.findall(
            r'type="hidden" name="(seed_nonce|commitment|roll_asked)" value="([^"]+)"', client.get(url).text
        )
    )


def form(client, url, move):
    return next(each.fields for each in Page(client.get(url).text).moves if each.fields["move"] == move)


def play(client, url, move, **fields):
    assert client.post(url, form(client, url, move) | fields).status_code == 302


def host(owner, **fields):
    return owner.post(
        "/throwing/new/", hidden(owner, "/throwing/new/") | {"name": "Aiko", "seed": SEED} | fields
    ).url


def join(client, link):
    return client.post(link, hidden(client, link) | {"name": client.player.name, "seed": SEED}).url


@pytest.fixture
def url(owner, opponent):
    url = host(owner)
    assert join(opponent, *links(owner, url, "join")) == url
    return url


@pytest.fixture
def signals(monkeypatch):
    heard = []
    monkeypatch.setattr(live, "signal", lambda game_id, viewers: heard.extend(viewers))
    return heard


def test_an_invitation_seats_one_player_and_the_host_can_free_the_seat(owner, opponent, outsider):
    url = host(owner)
    (link,) = links(owner, url, "join")
    assert "Aiko invites you" in opponent.get(link).text
    assert opponent.get(url).status_code == 404
    join(opponent, link)
    assert "Aiko v Ben" in opponent.get(url).text
    assert (outsider.post(link).status_code, links(owner, url, "join")) == (410, [])
    owner.post(link, {"free": "yes"})
    assert (opponent.get(url).status_code, opponent.get(link).status_code) == (404, 410)
    assert join(outsider, *links(owner, url, "join")) == url


def test_a_move_has_one_effect_and_reaches_every_page(url, owner, opponent, stranger, dice, signals):
    (watch,) = links(owner, url, "watch")
    dice.append(4)
    throw = form(owner, url, "throw")
    for _ in range(2):
        answer = owner.post(url, throw, headers={"HX-Request": "true"}).text
        assert ("Total: 4" in answer, "<html" in answer) == (True, False)
    assert signals == [0, 1, None]
    for client, path in (opponent, url), (stranger, watch):
        assert "<b>Aiko</b> throws." in client.get(path).text
    assert Page(stranger.get(watch).text).moves == []
    assert (stranger.post(watch, throw).status_code, stranger.post(url, throw).status_code) == (405, 404)


def test_a_move_and_a_refresh_take_few_statements(url, owner, opponent, django_assert_num_queries):
    throw, fragment = form(opponent, url, "throw"), {"HX-Request": "true"}
    # The session, the player, the game, its seats and the log.
    with django_assert_num_queries(5):
        opponent.get(url, headers=fragment)
    # And to begin and commit, the receipt, the count of rolls, the state, the roll, its line and the signal.
    with django_assert_num_queries(5 + 8):
        opponent.post(url, throw, headers=fragment)


def test_a_secret_event_reaches_its_side_alone(url, owner, opponent, stranger, signals):
    (watch,) = links(owner, url, "watch")
    dice_page = f"/dice/{Game.objects.get().spectator_key}/"
    others = [
        (opponent, url),
        (opponent, "/"),
        (stranger, watch),
        (stranger, dice_page),
        (stranger, dice_page + "export/"),
    ]
    before = [said_in(client.get(path)) for client, path in others]
    play(owner, url, "note", text="<ambush>")
    assert "<b>Aiko</b> notes “&lt;ambush&gt;”." in owner.get(url).text
    assert [said_in(client.get(path)) for client, path in others] == before
    assert signals == [0]


def test_a_download_holds_only_the_players_own_secrets(url, owner, opponent):
    play(owner, url, "note", text="ambush")
    for client, knows in (owner, True), (opponent, False):
        files = zipfile.ZipFile(io.BytesIO(client.get("/you/everything.zip").getvalue()))
        telling = {name.split("/")[-1] for name in files.namelist() if b"ambush" in files.read(name)}
        assert telling == ({"view.json", "log.txt"} if knows else set())


def test_a_finished_game_has_an_export_that_verifies_and_one_rematch(url, owner, opponent, stranger):
    assert owner.post(url + "rematch/").url == url
    play(owner, url, "throw")
    play(opponent, url, "throw", last="on")
    exported = stranger.get(f"/dice/{Game.objects.get().spectator_key}/export/").content
    verdict = check(read_export(exported))
    assert (verdict.outcome, verdict.remarks, len(verdict.recomputed)) == ("match", [], 2)
    again = owner.post(url + "rematch/", hidden(owner, url) | {"seed": SEED}).url
    assert "Aiko asked for a rematch." in opponent.get(url).text
    assert opponent.post(url + "rematch/", hidden(opponent, url) | {"seed": SEED}).url == again != url
    assert "Total: 0" in opponent.get(again).text
    assert [seat.seed for seat in Game.objects.get(pk=again.split("/")[2]).seated] == [SEED, SEED]


def test_it_is_on_the_home_page_and_can_be_abandoned(url, owner, opponent, stranger):
    assert 'href="/throwing/"' in stranger.get("/").text
    assert url in owner.get("/throwing/").text
    assert url in owner.get("/").text.partition('id="waiting"')[2].partition("</section>")[0]
    throw = form(owner, url, "throw")
    opponent.post(url, {"abandon": "yes"})
    home = owner.get("/").text
    assert (url in home, 'id="waiting"' in home, "Ben abandoned this game." in home) == (True, False, True)
    assert owner.post(url, throw).status_code == 422


def test_a_shared_device_shows_secrets_only_to_whoever_has_taken_it(owner):
    url = host(owner, opponent="device", second_name="Dara")
    assert "Pass the device to Aiko" in owner.get(url).text
    owner.post(url, {"hand": 0})
    stale = form(owner, url, "throw")
    play(owner, url, "note", text="ambush")
    assert "Pass the device" in owner.get(url).text
    for side, knows in (0, True), (1, False):
        owner.post(url, {"hand": side})
        assert ("ambush" in owner.get(url).text) == knows
    assert owner.post(url, stale).status_code == 422


def team(owner, opponent, **fields):
    url, partner = host(owner, partner="on", **fields), guest_client("Dara")
    against, beside = links(owner, url, "join")
    join(opponent, against)
    assert links(opponent, url, "join") == []
    join(partner, beside)
    return url, partner


def test_two_seats_on_a_side_share_its_secrets_signals_and_moves(owner, opponent, stranger, signals):
    url, partner = team(owner, opponent)
    signals.clear()
    play(partner, url, "note", text="ambush")
    assert signals == [0, 2]
    assert ["ambush" in client.get(url).text for client in (owner, partner, opponent)] == [True, True, False]
    play(partner, url, "throw", last="on")
    assert "<b>Team Aiko</b> throws." in opponent.get(url).text
    exported = stranger.get(f"/dice/{Game.objects.get().spectator_key}/export/").content
    assert [each["name"] for each in json.loads(exported)["players"]] == ["Aiko and Dara", "Ben"]
    assert check(read_export(exported)).outcome == "match"
    again = partner.post(url + "rematch/").url
    assert "Team Aiko v Ben" in owner.get(again).text


def test_whoever_takes_a_freed_side_learns_none_of_its_secrets(url, owner, opponent, outsider):
    play(opponent, url, "note", text="ambush")
    owner.post(f"/throwing/join/{opponent.player.seats.get().invitation_key}/", {"free": "yes"})
    join(outsider, *links(owner, url, "join"))
    files = zipfile.ZipFile(io.BytesIO(outsider.get("/you/everything.zip").getvalue()))
    assert [name for name in files.namelist() if b"ambush" in files.read(name)] == []


def test_either_seat_of_a_side_enters_its_real_dice_and_only_the_other_side_confirms(owner, opponent):
    url, partner = team(owner, opponent, dice="real")
    play(owner, url, "throw")
    assert partner.post(url, hidden(partner, url) | {"face0": 5}).status_code == 302
    confirm = hidden(opponent, url) | {"verdict": "confirm"}
    assert [client.post(url, confirm).status_code for client in (owner, partner, opponent)] == [422, 422, 302]
    assert "Total: 5" in owner.get(url).text

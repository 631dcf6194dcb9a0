"""The queue's posts, and the copy that a device keeps."""

import re

import pytest

from battles.companion.rules.result import Concede
from tests.battles.test_page import stored, with_secrets
from tests.battles.ways import Battle
from tests.partners import add_partner

AS_A_COPY = {"Sengoku-Copy": "1"}


@pytest.fixture
def battle(owner, opponent):
    return Battle(stored(with_secrets(), [owner.player, opponent.player, None]), owner, opponent)


def queue_of(client, battle):
    return re.search(r'data-queue="\S+ (\w+)"', client.get(battle.url).text)[1]


def send(battle, side, queue, taps):
    return battle.post(side, "catch-up", moment="any", tap=f"{queue} d{side} 1 0 {taps}")


def test_a_queue_is_taken_only_from_the_player_who_made_it(battle, owner):
    queue, id = queue_of(owner, battle), battle.board.units[0].id
    assert "made by another player" in send(battle, 1, queue, f"marks 1 {id} casualties 0 1").text
    assert battle.board.unit(id).casualties == 0
    assert send(battle, 0, queue, f"marks 1 {id} casualties 0 1").status_code == 302
    assert battle.board.unit(id).casualties == 1


def test_a_spoiled_queue_changes_nothing(battle, owner):
    queue, id, before = queue_of(owner, battle), battle.board.units[0].id, battle.game.state
    marks = "name 0 1", "casualties 0 -1", "casualties 0 100", "casualties x 1", "shaken 0"
    for taps in "end", "end x", "marks 1 777 shaken 0 1", *(f"marks 1 {id} {each}" for each in marks):
        assert send(battle, 0, queue, taps).status_code == 422, taps
    assert battle.game.state == before


def test_a_clash_is_shown_to_all_and_settled_by_a_plain_post(battle, client):
    id = battle.board.units[0].id
    for side, count in (0, 1), (1, 2):
        send(battle, side, queue_of(battle.clients[side], battle), f"marks 1 {id} casualties 0 {count}")
    assert re.findall(r'form="tap-settle"[^>]+ (\d)" disabled', client.get(battle.watch).text) == ["1", "2"]
    battle.play(0, "settle", tap=f"{id} 2")
    assert (
        battle.board.unit(id).casualties == 2 and 'id="clash"' not in battle.clients[1].get(battle.url).text
    )


def test_a_copy_has_no_way_in_and_secrets_only_if_asked(battle, owner):
    add_partner(owner, battle.url, "Dai")
    keys = [battle.game.spectator_key, *battle.game.seats.values_list("invitation_key", flat=True)]
    plain, asked = (
        owner.get(f"{battle.url}copy/{query}", headers=AS_A_COPY).text for query in ("", "?secrets")
    )
    assert "cedars" in asked and "Feigned Flight" in asked
    assert "cedars" not in plain and "Feigned Flight" not in plain
    assert [key for key in keys if key and key in plain + asked] == []
    assert owner.get(f"{battle.url}copy/").url == battle.url


def test_a_shared_devices_copy_has_no_secrets_whoever_holds_it(owner):
    url = stored(with_secrets(alone=True), [owner.player] * 3, one_device=True)
    owner.post(url, {"hand": "0"})
    assert "cedars" in owner.get(url).text
    assert "cedars" not in owner.get(f"{url}copy/?secrets", headers=AS_A_COPY).text


def test_a_copy_goes_when_its_battle_ends(battle, owner):
    battle.do(0, Concede())
    assert owner.get(f"{battle.url}copy/", headers=AS_A_COPY).status_code == 404

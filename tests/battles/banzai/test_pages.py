import random
import re

import pytest

from battles.banzai.rules.clash import Force, Leader
from battles.banzai.rules.game import BANZAI
from core.engine import services
from core.engine.dice import RandomDice
from core.engine.models import Game
from tests.armies.many import FORM_TOKEN

CLASH = {"oda_counters": 6, "anti_counters": 4, "attacker": 1, "figures": 4}


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    dice = RandomDice(random.Random(1))
    monkeypatch.setattr(services, "server_dice", lambda seeded=None: dice)


@pytest.fixture
def url(owner):
    return owner.post("/banzai/", CLASH | {"oda_1_name": "<b>x</b>", "oda_1_rank": "daimyo"}).url


def state():
    return services.view_of(BANZAI, Game.objects.get(), None)


def move(name, **fields):
    return {"move": name, "moment": "any", "nonce": "n", **fields}


def test_a_stranger_gets_one_set_up_for_a_form_sent_twice(stranger):
    more = {"anti_3_name": "Kenshin", "anti_3_bravery": 3, "anti_cut_off": "on", "honor_from_six": "on"}
    stranger.get("/banzai/")
    first, again = (stranger.post("/banzai/", FORM_TOKEN | CLASH | more) for _ in range(2))
    assert first.url == again.url
    assert state().clash.forces == (Force(6), Force(4, (Leader("Kenshin", False, 3),), False))
    assert state().clash.honor_from_six
    assert "Anti-Oda attacks, 4 against 6" in stranger.get("/banzai/").text


def test_a_clash_that_stays_in_the_board_game_says_why_and_stores_nothing(stranger):
    assert (
        "9 soldier counters against 4 is beyond"
        in stranger.post("/banzai/", CLASH | {"oda_counters": 9}).text
    )
    assert not Game.objects.exists()


def test_bad_input_is_named_and_kept(stranger):
    bad = {"oda_counters": "many", "anti_counters": 0, "figures": 10, "attacker": 2}
    page = stranger.post(
        "/banzai/", bad | {"oda_5_name": "x" * 31, "oda_1_rank": "king", "anti_1_name": "\0"}
    )
    assert page.status_code == 422 and not Game.objects.exists()
    for text in (
        'value="many"',
        "whole number",
        "1 or more",
        "9 or less",
        "at most 30",
        "those offered",
        "Null",
    ):
        assert text in page.text


def test_anybody_reads_the_link_but_only_its_maker_rolls(url, outsider, stranger):
    before, link = state(), f"/banzai/shared/{Game.objects.get().spectator_key}/"
    page = stranger.get(link).text
    assert (
        "&lt;b&gt;x&lt;/b&gt;" in page and "<b>x" not in page and url not in page and "tap-roll" not in page
    )
    assert outsider.post(link, move("roll", tap="terrain")).status_code == 405
    assert outsider.post(url, move("roll", tap="terrain")).status_code == 404
    assert outsider.get(url + "cards/").status_code == 404
    assert state() == before


def test_a_part_is_rolled_again_once_and_the_log_is_of_the_set_up_as_it_stands(url, owner):
    before = state().setup
    for _ in range(2):
        assert owner.post(url, move("roll", tap="terrain")).status_code == 302
    after, page = state(), owner.get(url).text
    assert after.rolled_again == 1 and after.setup.terrain != before.terrain
    assert page.count("There are ") == 1 and f"There are {after.setup.terrain.tiles_rolled} tiles." in page


def test_a_bad_move_changes_nothing(url, owner):
    before = state()
    taps = [move("roll", tap="sky"), move("roll", tap="1 2"), move("solo"), move("solo", tap="3")]
    for post in (*taps, move("aftermath", victor=2), move("cards")):
        page = owner.post(url, post)
        assert page.status_code == 422 and ('role="alert" tabindex' in page.text or "errorlist" in page.text)
    assert state() == before


def test_cards_are_entered_from_each_players_own_edge(url, owner):
    before, url = state().setup, url + "cards/"
    cards = {"oda_left_1": "red cavalry", "oda_left_1_at": "11-1", "oda_left_2": "anything else"}
    refused = owner.post(url, move("cards", **cards))
    assert "Anti-Oda would have no troops" in refused.text and '"red cavalry" selected' in refused.text
    faulty = owner.post(url, move("cards", oda_left_1_at="11-1", oda_left_2_at="1-1")).text
    assert "Say which unit" in faulty and "those offered" in faulty
    assert re.search(r'"1-12"\s*>Back row, 1st<', faulty) and re.search(
        r'"2-8"\s*>2nd row, right seam<', faulty
    )
    assert owner.post(url, move("cards", **cards, anti_right_1="blue infantry")).status_code == 302
    after = state().setup
    assert [unit.type for unit in after.troops.units] == ["cavalry", "spears"] and after.lost == (0, 2)
    assert (after.terrain, after.decks, after.hands) == (before.terrain, before.decks, before.hands)
    assert '"11-1" selected' in owner.get(url).text


def test_the_aftermath_rolls_for_the_counters_of_the_clash(url, owner):
    owner.post(url, move("aftermath", victor=1))
    assert [len(line.dice) for line in state().aftermath[:2]] == [4, 6]


def test_the_aids_need_no_set_up(stranger, dice):
    url = "/banzai/aids/"
    dice += [3, 6, 5, 5]
    assert "Draw from the betrayal cards." in stranger.post(url, move("solo", tap="draw")).text
    assert (
        "1 counter of Oda&#39;s and 2" in stranger.post(url, move("aftermath", victor=0, oda=1, anti=2)).text
    )
    assert "Roll 2 dice</b>, being weakened" in stranger.get(url + "?usual=3&down=2&against=flank").text
    assert "Its usual dice: Enter a whole number." in stranger.get(url + "?usual=x&against=front").text
    for post in (move("roll"), move("solo", tap="x"), move("aftermath", victor=0, oda=10**6, anti=1), {}):
        assert stranger.post(url, post).status_code == 422
    assert not Game.objects.exists()


def test_only_its_maker_deletes_a_set_up_and_its_link_goes_with_it(url, owner, opponent):
    link = f"/banzai/shared/{Game.objects.get().spectator_key}/"
    assert f"{url}delete/" in owner.get(url).text
    assert "Delete" not in opponent.get(link).text
    assert opponent.post(f"{url}delete/").status_code == 404
    assert "The set-up is deleted." in owner.post(f"{url}delete/", follow=True).text
    assert not Game.objects.exists()
    assert opponent.get(link).status_code == 404

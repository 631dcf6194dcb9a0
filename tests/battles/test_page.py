"""The battle's page, by plain posts."""

import itertools
import re
from dataclasses import replace

import pytest

from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import Plan
from core.engine import services
from core.engine.models import Game
from tests.battles.rules.fighting import PASS, Fight

NONCES = itertools.count()


def stored(fight, players, **manner):
    return f"/games/{services.start(BATTLE, fight.state, players, **manner).pk}/"


def post(client, url, move, **fields):
    moment = re.search(r'name="moment" value="(\w+)"', client.get(url).text)[1]
    return client.post(url, {"move": move, "moment": moment, "nonce": next(NONCES)} | fields)


def with_secrets(**terms):
    fight = Fight(["ambush", "feigned-flight"], **terms).given(1, bribe="defect").given(0, re_rolls=2)
    return fight.begin(Plan(fight.id("B"), "in the <b>cedars</b>"), None, maku=PASS)


def test_no_value_of_any_button_or_field_breaks_the_page(owner, opponent):
    fight = with_secrets()
    url = stored(fight, [owner.player, opponent.player, None])
    page = owner.get(url).text
    moment = re.search(r'name="moment" value="(\w+)"', page)[1]
    before = Game.objects.get().state
    for move in set(re.findall(r'name="move" value="([\w-]+)"', page)) - {"end-turn"}:
        for odd in ("\0", "-1 x -1", "² 9" + "9" * 99, "1 1 1 1 1"):
            fields = dict.fromkeys(("tap", "command", "distance", "dice", "stratagem", "winner", "clan"), odd)
            response = owner.post(url, {"move": move, "moment": moment} | fields)
            assert response.status_code == 422, (move, odd)
            assert 'role="alert"' in response.text or "errorlist" in response.text
    assert Game.objects.get().state == before


def test_a_distance_is_charged_and_a_resent_tap_rolls_once(owner, opponent, dice):
    fight = with_secrets()
    url = stored(fight, [owner.player, opponent.player, None])
    assert "comes to 9, and the maku has 6" in post(owner, url, "send", tap=f"{fight.id('A')} 36 3").text
    dice.extend([2, 3])
    for _ in range(2):
        assert post(owner, url, "command", tap=fight.id("A"), nonce="same").status_code == 302
    assert Game.objects.get().log.filter(kind="command").count() == 1


def test_on_one_device_stratagems_show_only_in_their_owners_hands(owner):
    fight = with_secrets(alone=True)
    url = stored(fight, [owner.player] * 3, one_device=True)
    assert "cedars" not in owner.get(url).text
    assert "cedars" not in owner.post(url, {"hand": "1"}, follow=True).text
    assert "&lt;b&gt;cedars" in owner.post(url, {"hand": "0"}, follow=True).text
    post(owner, url, "end-turn")
    assert "cedars" not in owner.get(url).text
    assert post(owner, url, "play", tap="0").status_code == 422


@pytest.mark.parametrize("in_maku", [True, False])
def test_the_hatamoto_are_reminded_of_what_applies(owner, opponent, in_maku):
    fight = Fight().begin().given(0, in_maku=in_maku)
    page = owner.get(
        stored(fight, [owner.player, opponent.player, None]), {"pick": fight.board.general(0).id}
    ).text
    assert ("within 2″ of the" in page, "stay within one move of him" in page) == (in_maku, not in_maku)


def test_the_referee_and_spectators_can_change_nothing(owner, opponent, outsider, stranger):
    url = stored(with_secrets(), [owner.player, opponent.player, outsider.player])
    watch = f"/games/watch/{Game.objects.get().spectator_key}/"
    for page in (outsider.get(url).text, stranger.get(watch).text):
        assert "Mounted Samurai" in page and 'name="tap"' not in page and "cedars" not in page
    outsider.post(url, {"abandon": "yes"})
    assert Game.objects.get().abandoned_by is None
    assert "Ben abandoned this battle" in opponent.post(url, {"abandon": "yes"}, follow=True).text
    assert 'name="tap"' not in owner.get(url).text


def test_a_tap_makes_as_many_queries_for_any_size_of_army(owner, opponent, django_assert_max_num_queries):
    fight = Fight().begin()
    many = tuple(replace(fight.board.units[1], id=500 + number) for number in range(200))
    fight.state = replace(fight.state, board=replace(fight.board, units=fight.board.units + many))
    url = stored(fight, [owner.player, opponent.player, None])
    tap = {"move": "casualties", "tap": "500 2", "moment": BATTLE.moment(BATTLE.view(fight.state, 0))}
    with django_assert_max_num_queries(22):
        assert "has 2 casualties" in owner.post(url, tap, headers={"HX-Request": "true"}).text


def test_a_unit_is_added_by_the_form_as_the_page_draws_it(owner, opponent):
    fight = Fight().begin()
    url = stored(fight, [owner.player, opponent.player, None])
    move = re.search(r'name="move" value="(.*?)"', owner.get(url).text.partition('id="add-unit"')[2])[1]
    post(owner, url, move, command=fight.id("B"), name="Stragglers", troops="ronin", stamina=3)
    assert "<span>Stragglers</span>" in opponent.get(url).text

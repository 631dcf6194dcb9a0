"""A battle with no pregame can be fought again."""

import pytest

from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import BringList
from core.engine import endings, seats
from core.engine.models import Game
from pregame.rules.game import PREGAME
from tests.battles.ways import Battle, deployed
from tests.pregame.rules.playing import CATALOGUE, army


def offered(client, battle):
    return f"{battle.url}rematch/" in client.get(battle.url).text


def ask(client, battle):
    return client.post(f"{battle.url}rematch/").url


def test_both_players_reach_one_rematch_on_the_same_terms(owner, opponent):
    battle = Battle.hosted(owner, opponent, "?honour", dice="real")
    for side in 0, 1:
        battle.do(side, BringList(army(), CATALOGUE))
    assert (offered(owner, battle), ask(owner, battle)) == (False, battle.url)
    battle.end(0)
    assert offered(owner, battle)
    assert "rematch/" not in owner.get(battle.watch).text

    again = Battle(ask(opponent, battle))
    assert "Ben asked for a rematch" in owner.get(battle.url).text
    assert "asked for a rematch" not in opponent.get(battle.url).text
    assert ask(owner, battle) == ask(opponent, battle) == again.url != battle.url
    assert (again.board.step, again.board.terms, again.game.real_dice) == ("muster", battle.board.terms, True)
    assert [seat.player for seat in again.game.seats.all()] == [owner.player, opponent.player, None]


def test_a_rematch_on_one_device_begins_covered(owner):
    battle = Battle.hosted(owner, opponent="device", second_name="Chie")
    endings.abandon(BATTLE, battle.id, 0)
    assert offered(owner, battle)
    again = Battle(ask(owner, battle))
    assert "Pass the device" in owner.get(again.url).text
    assert str(again.game.seats.get(number=1)) == "Chie"


@pytest.mark.parametrize("why", ["nobody came", "the opponent left", "it followed a pregame"])
def test_there_is_no_rematch_if(why, owner, opponent):
    if why == "it followed a pregame":
        battle = Battle.after(deployed(owner, opponent), owner)
    else:
        battle = Battle.hosted(owner, None if why == "nobody came" else opponent)
    endings.abandon(BATTLE, battle.id, 0)
    if why == "the opponent left":
        seats.close(battle.game.seats.get(number=1))
    games = Game.objects.count()
    assert (offered(owner, battle), ask(owner, battle), Game.objects.count()) == (False, battle.url, games)


def test_a_pregame_offers_no_rematch_against_a_player_who_has_left(owner, opponent):
    pregame = deployed(owner, opponent)
    url = f"/games/{pregame.pk}/"
    endings.abandon(PREGAME, pregame.pk, 1)
    assert "rematch/" in owner.get(url).text
    seats.close(pregame.seats.get(number=1))
    assert "rematch/" not in owner.get(url).text
    assert owner.post(f"{url}rematch/").url == url

"""A request that meets another player's deletion waits for it, and then takes account of it."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from battles.companion.rules.game import BATTLE
from battles.sonae.rules.game import SONAE
from core.engine import endings, services
from core.engine.models import Game
from pregame.rules.game import PREGAME
from sengoku.personal import deletion
from tests.battles.banzai.test_pages import CLASH, move
from tests.battles.sonae.test_pages import duel
from tests.battles.ways import Battle
from tests.campaigns.club import MORI, ODA, Club
from tests.sengoku.test_personal import mustering

pytestmark = pytest.mark.django_db(transaction=True)
GAMES = {
    "pregames": (PREGAME, lambda host, guest: mustering(host.player, guest and guest.player)),
    "battles": (BATTLE, lambda host, guest: Battle.hosted(host, guest).game),
    "sonae": (
        SONAE,
        lambda host, guest: services.start(SONAE, duel(), [host.player, guest and guest.player]),
    ),
}


def post_while_deleting(player, client, url, fields):
    def post():
        try:
            return client.post(url, fields)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic(), connection.cursor() as cursor:
            deletion._lock_games(player)
            answer = thread.submit(post)
            while not cursor.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount:
                assert not answer.done()
                time.sleep(0.005)
            deletion.delete_player(player)
        return answer.result()


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_that_goes_as_one_joins_it_is_not_found(kind, owner, opponent):
    key = GAMES[kind][1](owner, None).seats.get(number=1).invitation_key
    fields = {"name": "Ben", "army": "later"}
    assert post_while_deleting(owner.player, opponent, f"/{kind}/join/{key}/", fields).status_code == 404


def test_nor_is_a_campaign(opponent):
    club = Club(seats=(ODA,))
    url, fields = f"/campaigns/join/{club.campaign.invitation_key}/", {"name": "Ben", "clan": MORI}
    assert post_while_deleting(club.clients[ODA].player, opponent, url, fields).status_code == 404


def test_nor_is_a_game_that_goes_as_one_moves_in_it(owner):
    url = owner.post("/banzai/", CLASH).url
    assert post_while_deleting(owner.player, owner, url, move("roll", tap="terrain")).status_code == 404


@pytest.mark.parametrize("kind", GAMES)
def test_no_rematch_is_made_against_a_player_who_is_just_then_leaving(kind, owner, opponent):
    rules, start = GAMES[kind]
    game = start(owner, opponent)
    endings.abandon(rules, game.pk, 0)
    page = f"/{kind if kind == 'sonae' else 'games'}/{game.pk}/"
    url = page + ("again/" if kind == "sonae" else "rematch/")
    assert post_while_deleting(owner.player, opponent, url, {}).url == page
    assert Game.objects.count() == 1

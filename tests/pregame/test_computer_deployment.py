"""The pages of the computer's temperament and deployment."""

import re

from django.urls import reverse

from core.engine import services
from core.engine.models import Game, Seat
from pregame.rules.game import PREGAME
from pregame.rules.temperament import TEMPERAMENTS
from tests.pregame.rules import playing
from tests.pregame.rules.test_computer_deployment import HILL, deploying
from tests.pregame.table_talk import TERMS


def temperament(client, **fields):
    url = client.post(reverse("pregame:new"), TERMS | {"army": "later"} | fields).url
    return services.view_of(PREGAME, Game.objects.get(pk=url.split("/")[-2]), None).board.temperament


def shown(client, game, query=""):
    stored = services.start(PREGAME, game.state, [client.player, Seat(computer=True)])
    return client.get(f"/games/{stored.pk}/{query}").text


def clans(page):
    return re.findall(r"<p><b>([ABC])</b> (?:to|in) ", page)


def test_a_temperament_is_picked_or_drawn_only_for_the_computer(owner):
    assert temperament(owner, opponent="computer", temperament="wind") == "wind"
    assert temperament(owner, opponent="computer") in TEMPERAMENTS
    assert temperament(owner, temperament="wind") is None


def test_it_shows_no_clan_before_its_turn(owner):
    game = deploying("fire", first=0)
    assert clans(shown(owner, game)) == clans(shown(owner, game, "?deployed=-1")) == []
    page = shown(owner, game, "?deployed=1")
    assert clans(page) == ["A"]
    assert "12″ from far" in page and "2 × Mounted Samurai" in page
    assert sorted(clans(shown(owner, playing.deploy(game), "sheet/"))) == ["A", "B", "C"]


def test_distances_are_from_where_the_player_stands(owner):
    page = shown(owner, deploying("mountain", [HILL]), "?deployed=3")
    inches, edge = re.search(r"to hold Gentle hill 1</p>\s*<p[^>]*>(\d+)″ from (\w+)", page).groups()
    assert edge == "right" and abs(int(inches) - 26) <= 3


def test_on_a_real_table_it_is_told_in_words(owner):
    page = shown(owner, deploying("wind", real_table=True), "?deployed=3")
    for place in "left", "centre", "right":
        assert f"Facing your {place}, " in page
    assert "″ from far" not in page

"""Both sides deploy at once, and either may move the terrain."""

import re

import pytest
import shapely

from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.scenario import Army, Lord, Scenario
from battles.sonae.rules.state import Piece
from pregame.rules.shapes import Ellipse, River
from tests.battles.sonae.test_pages import board_at, filled_in, play, stored

FOREST, RIVER = 4, 5  # Numbered after the four sonae.


def deploying():
    east = Army("East", (Lord("Ii", commander=True), Lord("Kuroda")))
    west = Army("West", (Lord("Otani", commander=True), Lord("Ukita")))
    terrain = (Piece("forest", Ellipse(10, 18, 10, 4, 90)), Piece("river", River(((0, 14), (48, 14)))))
    return new_battle(Scenario("Ford", (east, west), terrain=terrain), deploying=True)


@pytest.fixture
def url(owner, opponent):
    return stored(deploying(), owner, opponent)


def test_a_sonae_is_placed_from_a_page_opened_before_the_terrain_moved(url, owner, opponent):
    typed = filled_in(url, "place", choose=1, x=5, y=4)
    play(opponent, url, "place", choose=FOREST, x=20, y=18)
    assert owner.post(url, typed).status_code == 302
    assert board_at(url).sonae[1].spot.centre == (5, 4)


def test_nobody_is_ready_for_terrain_that_they_have_not_seen(url, owner, opponent):
    def ready():
        tap = re.search(r'form="tap-ready" name="tap" value="([\w-]+)"', owner.get(url).text)[1]
        return filled_in(url, "ready", tap=tap)

    stale = ready()
    play(opponent, url, "place", choose=FOREST, x=20, y=18)
    refused = owner.post(url, stale)
    assert "The terrain has just been moved" in refused.text and not board_at(url).sides[0].ready
    owner.post(url, ready())
    assert board_at(url).sides[0].ready


@pytest.mark.parametrize(
    ("piece", "bearing", "bounds"),
    [(FOREST, "", (28, 15, 32, 25)), (FOREST, 0, (25, 18, 35, 22)), (RIVER, "", (-1.5, 18.5, 49.5, 21.5))],
)
def test_a_piece_is_previewed_in_its_own_shape(url, owner, piece, bearing, bounds):
    asked = filled_in(url, "place", choose=piece, x=30, y=20, bearing=bearing)
    outline = owner.get(f"{url}preview/", asked).json()["outline"]
    assert shapely.Polygon(outline).bounds == pytest.approx(bounds, abs=0.1)

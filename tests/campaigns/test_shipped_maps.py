"""The maps that we ship, and their layouts."""

import itertools
import math
from importlib import resources
from pathlib import Path

import pytest
import shapely

from campaigns.drawing import coast, crests
from campaigns.drawing.roads import along
from campaigns.drawing.shipped import layout_files, shipped_layout
from campaigns.map_file import read_map
from campaigns.models import MapLayout
from campaigns.rules.map import SIZES, japan, japan_for
from tests.campaigns.club import Club
from tests.campaigns.test_map_layout import land_under


@pytest.mark.parametrize("size", SIZES)
def test_a_map_passes_the_checks_of_an_upload_and_starts_every_clan_with_three_to_five_cities(size):
    map = read_map(resources.files("campaigns.rules").joinpath(f"maps/japan-{size}.json").read_bytes())
    assert map == japan_for(size) == japan_for(size - 1)
    assert [len(house.cities) in (3, 4, 5) for house in map.houses] == [True] * size
    assert not any(map.kyoto in house.cities for house in map.houses)
    assert "Oda" in [house.name for house in map.houses]
    assert all(len(near) >= 2 for near in map.neighbours.values())


@pytest.mark.parametrize("size", SIZES)
def test_each_house_has_a_crest_and_a_colour_of_its_own(size):
    found = crests.crests_of(japan_for(size).houses)
    assert [crest.id for crest in found] == [crest.clan.lower() for crest in found]
    assert len({crest.colour for crest in found}) == size
    assert all(f'id="{crest.id}"' in Path("static", crest.file).read_text() for crest in found)


@pytest.mark.parametrize("map", layout_files(), ids=lambda map: map.name)
def test_a_stored_layout_fits_its_map_and_is_clear(map):
    layout = shipped_layout(map)
    assert list(layout.places) == list(map.neighbours), "Run scripts/layouts."
    assert [bend[:2] for bend in layout.bends] == [*map.roads, *map.sea_lanes], "Run scripts/layouts."
    assert {tile.file for tile, _ in layout.tiles} == {coast.JAPAN_FILE}
    land, points = land_under(layout), {city: place.at for city, place in layout.places.items()}
    assert [city for city, at in points.items() if land.distance(shapely.Point(at)) > 2] == []
    assert min(itertools.starmap(math.dist, itertools.combinations(points.values(), 2))) > 70
    for ends, curve in layout.curves.items():
        others = shapely.MultiPoint([at for city, at in points.items() if city not in ends])
        assert shapely.LineString(along(curve)).distance(others) > 25, ends


@pytest.mark.parametrize("map", [japan(), japan_for(12)], ids=["published", "twelve"])
def test_no_request_lays_out_a_shipped_map(db, monkeypatch, map):
    monkeypatch.setattr("campaigns.models.lay_out", lambda map: pytest.fail("It was laid out."))
    club = Club(map=map)
    assert shipped_layout(map).roads in club.spectator.get(club.watch).text
    assert not MapLayout.objects.exists()

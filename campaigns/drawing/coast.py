"""The coastline, which scripts/coastline writes as square tiles of a Mercator world.

The browser draws the tiles straight from the static files. They are read here too, to keep cities on land.
"""

import math
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import shapely
from django.contrib.staticfiles import finders
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.float64]
Box = tuple[float, float, float, float]  # Left, top, right, bottom.

DEGREE = 250  # Units in a degree of longitude.
TILE = 20 * DEGREE
COLUMNS = 18
FURTHEST_LATITUDE = 84  # Mercator never reaches a pole.
# The tiles around Japan have a small, finer file of their own, so that most clubs never fetch the world.
JAPAN = {(column, row) for column in (5, 6, 7) for row in (-3, -2)}
JAPAN_FILE, WORLD_FILE = "campaigns/coast-japan.svg", "campaigns/coast-world.svg"


@dataclass(frozen=True)
class Tile:
    file: str
    id: str
    shift: int  # A whole turn of the earth, for a map that crosses the date line.


def project(degrees: Points) -> Points:
    """Projects longitudes and latitudes. Y runs south, as it does in SVG."""
    latitude = np.radians(degrees[:, 1].clip(-FURTHEST_LATITUDE, FURTHEST_LATITUDE))
    return np.column_stack([degrees[:, 0], -np.degrees(np.arcsinh(np.tan(latitude)))]) * DEGREE


def tile_id(column: int, row: int) -> str:
    return f"t{(column + COLUMNS // 2) % COLUMNS - COLUMNS // 2}_{row}"


def tiles_over(box: Box) -> list[Tile]:
    left, top, right, bottom = (math.floor(edge / TILE) for edge in box)
    places = [(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)]
    file = JAPAN_FILE if JAPAN.issuperset(places) else WORLD_FILE
    return [
        Tile(file, tile_id(column, row), (column + COLUMNS // 2) // COLUMNS * COLUMNS * TILE)
        for column, row in places
        if tile_id(column, row) in _paths(file)
    ]


def land_of(tiles: list[Tile], detail: float = 0) -> BaseGeometry:
    return shapely.union_all([_shape(tile).simplify(detail) for tile in tiles])


@lru_cache(maxsize=512)
def _shape(tile: Tile) -> BaseGeometry:
    rings = [
        np.array(re.findall(r"-?\d+", ring), dtype=float).reshape(-1, 2).cumsum(axis=0)
        + np.array([tile.shift, 0])
        for ring in _paths(tile.file)[tile.id].split("M")[1:]
    ]
    # Lakes wind the other way.
    shapes = [(shapely.LinearRing(ring).is_ccw, shapely.Polygon(ring)) for ring in rings]
    land = shapely.MultiPolygon([shape for outer, shape in shapes if outer]).buffer(0)
    return land.difference(shapely.MultiPolygon([shape for outer, shape in shapes if not outer]).buffer(0))


@cache
def _paths(file: str) -> dict[str, str]:
    text = Path(str(finders.find(file))).read_text("utf-8")
    return dict(re.findall(r'<path id="([^"]+)" d="([^"]+)"', text))

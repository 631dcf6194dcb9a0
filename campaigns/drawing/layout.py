"""Where everything that never moves lies on a map. It is worked out once, and kept."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated

import numpy as np
import shapely
from markupsafe import Markup
from pydantic import PlainSerializer, PlainValidator
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from campaigns.drawing import coast, labels, roads, spreading
from campaigns.drawing.coast import Points
from campaigns.rules.map import Map

Point = tuple[int, int]
Curve = Annotated[Points, PlainValidator(np.array), PlainSerializer(np.ndarray.tolist)]

ROOM = 224  # The side of a map's square for each city, in units that are pixels at full size.
MARGIN = 44
SMALLEST = (640, 480)  # Or a map of a few cities would be blown up to fill its window.
SURROUND = 500  # At least how far the coast runs on, for a window of another shape than the map.
PROVINCE = 150  # How far a city's colour reaches.
FINEST = 12  # Enlarged more than this, the coastline is a few straight lines.


@dataclass(frozen=True)
class Place:
    at: Point
    label: str
    label_at: Point  # Its centre, from the city's, as is the camp.
    camp: Point
    province: str

    @cached_property
    def transform(self) -> str:
        return "translate({} {})".format(*self.at)

    @cached_property
    def label_attributes(self) -> Markup:
        """A name is held by the end nearer its city, since it is narrower than its room."""
        (x, y), half = self.label_at, round(labels.width_of(self.label) / 2)
        anchor, x = ("start", x - half) if x > 0 else ("end", x + half) if x else ("middle", 0)
        return Markup('text-anchor="{}" x="{}" y="{}"').format(anchor, x, y)


@dataclass(frozen=True, eq=False)
class Layout:
    width: int
    height: int
    places: dict[str, Place]
    bends: tuple[tuple[str, str, Curve], ...]  # Each road and sea lane: its ends, and its curve.
    roads: str
    sea_lanes: str
    tiles: tuple[tuple[coast.Tile, str], ...]  # Each with its transform. None at all means dry land.
    scale: float  # Of the tiles.

    @cached_property
    def curves(self) -> dict[tuple[str, str], Points]:
        """Each road and sea lane, both ways."""
        there = {(one, other): curve for one, other, curve in self.bends}
        return there | {(other, one): curve[::-1] for one, other, curve in self.bends}


@lru_cache(maxsize=32)
def lay_out(map: Map) -> Layout:
    true = _projected(map)
    scale = ROOM * math.sqrt(max(len(true), 8)) / max(float(np.ptp(true, axis=0).max()), 1e-6)
    origin = true.min(axis=0)
    true = (true - origin) * scale
    tiles, land = _coast_around(true, origin, scale)

    number = {city.name: n for n, city in enumerate(map.cities)}
    pairs = (*map.roads, *map.sea_lanes)
    ends = [(number[one], number[other], n >= len(map.roads)) for n, (one, other) in enumerate(pairs)]
    points = spreading.spread(true, [end[:2] for end in ends], land)
    curves = np.array(roads.bend(points, ends, land)).reshape(-1, 4, 2)
    names = [labels.shortened(name) for name in number]
    on_roads = roads.along(curves)[:, ::4]
    # Enlarging the whole map makes room for the names, and leaves every city where it is on the coast.
    growth = max(1, (spreading.APART - 2) / spreading.closest(points))
    step = 0.08
    while not (found := labels.arrange(points * growth, names, on_roads[:600] * growth)):
        growth, step = growth * (1 + step), step * 1.4
    points, curves, scale, (named, camps) = points * growth, curves * growth, scale * growth, found

    half_names = np.array([[labels.width_of(name) / 2, 0] for name in names])
    drawn = np.vstack([named - half_names, named + half_names, camps, points, *(on_roads * growth)])
    size = np.maximum(np.ptp(drawn, axis=0) + 2 * MARGIN, SMALLEST)
    corner = (drawn.min(axis=0) + drawn.max(axis=0) - size) / 2
    width, height = _whole(size)
    curves -= corner
    shift = -origin * scale - corner
    provinces = _provinces(points - corner)
    places = {
        name: Place(_whole(at - corner), names[n], _whole(named[n] - at), _whole(camps[n] - at), provinces[n])
        for (name, n), at in zip(number.items(), points, strict=True)
    }
    return Layout(
        width,
        height,
        places,
        tuple((*pair, curve) for pair, curve in zip(pairs, curves, strict=True)),
        "".join(path_of(curve) for curve in curves[: len(map.roads)]),
        "".join(path_of(curve) for curve in curves[len(map.roads) :]),
        tuple(
            (tile, f"translate({shift[0] + tile.shift * scale:.1f} {shift[1]:.1f}) scale({scale:.7f})")
            for tile in tiles
        ),
        float(scale),
    )


def path_of(curve: Points) -> str:
    return "M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}".format(*curve.flat)


def line_of(points: Points) -> str:
    """In steps from the first point, which take half the space."""
    start, *steps = np.diff(points.round().astype(int), axis=0, prepend=0).tolist()
    return "M{} {}l".format(*start) + " ".join(f"{x} {y}" for x, y in steps).replace(" -", "-")


def _whole(point: Points) -> Point:
    return round(point[0]), round(point[1])


def _projected(map: Map) -> Points:
    degrees = np.array([[city.longitude, city.latitude] for city in map.cities], dtype=float)
    # The earth is cut at the widest gap between cities, which need not be the date line.
    order = np.sort(degrees[:, 0])
    west = order[np.diff(order, prepend=order[-1] - 360).argmax()]
    degrees[degrees[:, 0] < west, 0] += 360
    return coast.project(degrees)


def _coast_around(true: Points, origin: Points, scale: float) -> tuple[list[coast.Tile], BaseGeometry]:
    size = true.max(axis=0)
    beyond = np.maximum(SURROUND, (size.max() - size) / 2 + 200)
    corners = np.array([-beyond, size + beyond])
    window = shapely.box(*corners.flat)
    if scale <= FINEST:
        tiles = coast.tiles_over(tuple((origin + corners / scale).flat))
        land = coast.land_of(tiles, detail=1 / scale)
        land = affine_transform(land, [scale, 0, 0, scale, *(-origin * scale)])
        land = land.buffer(0).intersection(window)
        shapely.prepare(land)
        # A map of an imagined country may lie in the open sea.
        if shapely.dwithin(land, shapely.points(true), spreading.NEAR_LAND).mean() >= 0.5:
            return tiles, land
    return [], window


def _provinces(points: Points) -> list[str]:
    cities = shapely.MultiPoint(points)
    cells = shapely.voronoi_polygons(cities, extend_to=cities.buffer(PROVINCE * 2), ordered=True)
    reach = shapely.buffer(shapely.points(points), PROVINCE, quad_segs=6)
    outlines = shapely.segmentize(shapely.intersection(shapely.get_parts(cells), reach), 16)
    return [line_of(_wandering(shapely.get_coordinates(outline)[:-1])) + "z" for outline in outlines]


def _wandering(points: Points) -> Points:
    """Borders follow hills and rivers. Neighbours are bent alike, so they still meet."""
    across = points[:, ::-1]
    wide, fine = np.sin(across / 23 + points / 61), np.sin(across / 9.5 - points / 17)
    return np.asarray(points + 6 * wide + 2.5 * fine)

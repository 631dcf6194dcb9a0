"""Moves crowded cities apart, as little as will do, and keeps them ashore where it can."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from campaigns.drawing.coast import Points

APART = 76  # Between the centres of any two cities.
INLAND = 6
NEAR_LAND = 70  # A city further out than this is on an island too small for the coastline.
TRIES = 24  # For a small map. A large one has fewer.


def spread(true: Points, roads: Sequence[tuple[int, int]], land: BaseGeometry) -> Points:
    """A crowd can part in many ways, so several are tried, and the truest is kept."""
    inland = land.simplify(2).buffer(-INLAND, quad_segs=2)
    shapely.prepare(inland)
    shore = shapely.STRtree(np.asarray(shapely.points(shapely.get_coordinates(inland.segmentize(8)))))
    # The legacy generator, whose numbers are the same in every release of numpy.
    nudges = np.random.RandomState(0).normal(0, 14, (min(TRIES, 1 + 500 // len(true)), *true.shape))
    crowded = _gaps(true)[1].min(axis=1, keepdims=True) < APART
    tries = (_settled(true + nudge * crowded, true, inland, shore) for nudge in nudges)
    return min(tries, key=lambda points: _falseness(points, true, roads, land))


def _settled(points: Points, true: Points, inland: BaseGeometry, shore: shapely.STRtree) -> Points:
    for _ in range(30):
        points = _parted(points + (true - points) * 0.05)
        wet = np.flatnonzero(~shapely.contains_xy(inland, points[:, 0], points[:, 1]))
        which, where = shore.query_nearest(shapely.points(points[wet]), NEAR_LAND, all_matches=False)
        points[wet[which]] = shapely.get_coordinates(shore.geometries[where])
    for _ in range(400):
        if closest(points) >= APART - 2:
            break
        points = _parted(points)
    return points


def _falseness(points: Points, true: Points, roads: Sequence[tuple[int, int]], land: BaseGeometry) -> float:
    lines = shapely.linestrings(points[np.array(roads, dtype=int).reshape(-1, 2)[:400]])
    crossings = shapely.STRtree(lines).query(lines, "crosses").shape[1]
    wet = (~shapely.contains_xy(land, points[:, 0], points[:, 1])).sum()
    moved, length = ((points - true) ** 2).sum() / APART**2, shapely.length(lines).sum() / APART
    return float(moved + length + crossings + 3 * wet)


def closest(points: Points) -> float:
    return float(_gaps(points)[1].min())


def _gaps(points: Points) -> tuple[Points, Points]:
    between = points[:, None] - points
    distance = np.hypot(between[..., 0], between[..., 1])
    np.fill_diagonal(distance, np.inf)
    return between, distance


def _parted(points: Points) -> Points:
    between, distance = _gaps(points)
    one, other = np.nonzero(distance < APART)
    gap = distance[one, other, None]
    # Two cities may have been put ashore on the very same point.
    away = np.where(gap > 0, between[one, other] / np.maximum(gap, 1e-9), np.sign(one - other)[:, None])
    push = np.zeros_like(points)
    np.add.at(push, one, away * (APART - gap) * 0.55)
    return np.asarray(points + push.clip(-APART / 2, APART / 2))

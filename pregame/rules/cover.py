"""Where troops can hide (R31). On the real table the players judge the distances themselves."""

from functools import lru_cache
from typing import Literal

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from pregame.rules.figures import KINDS
from pregame.rules.shapes import SLIVER, Point, Shape, Table, footprint, overlap
from pregame.rules.state import Board, Piece, enemy
from pregame.rules.zones import deployment_zone

Cover = Literal["in", "behind"]
COVERS: tuple[Cover, ...] = ("in", "behind")
BEHIND = 6  # R31a
SLACK = 0.071  # The furthest that rounding to tenths of an inch can move a spot.


def hiding_pieces(board: Board) -> list[Piece]:
    return [piece for piece in board.standing if KINDS[piece.kind].hides]


def woodpecker_pieces(board: Board, side: int) -> list[Piece]:
    zone = deployment_zone(board.terms.table, enemy(side)).area
    return [
        piece for piece in hiding_pieces(board) if not (piece.final and overlap(footprint(piece.final), zone))
    ]


def ambush_places(board: Board, side: int) -> list[tuple[Piece, Cover]]:
    return [
        (piece, cover)
        for piece in hiding_pieces(board)
        for cover in COVERS
        if not piece.final or ambush_ground(board, side, piece, cover).area > SLIVER
    ]


def ambush_ground(board: Board, side: int, piece: Piece, cover: Cover) -> BaseGeometry:
    """The part of the owner's half that is in the piece, or in its shadow as the enemy looks at it."""
    assert piece.final
    hiding = tuple(each.final for each in hiding_pieces(board) if each.final)
    return _ground(board.terms.table, hiding, side, piece.final, cover)


@lru_cache(maxsize=256)  # The page of plans asks for each of them four times.
def _ground(table: Table, hiding: tuple[Shape, ...], side: int, shape: Shape, cover: Cover) -> BaseGeometry:
    ground = footprint(shape)
    if cover == "behind":
        shadow = ground.union(affinity.translate(ground, yoff=BEHIND if side else -BEHIND)).convex_hull
        ground = shadow.difference(shapely.union_all([footprint(each) for each in hiding]))
        # Cutting a curve from its own hull leaves slivers along it.
        ground = ground.buffer(-0.01, quad_segs=2).buffer(0.01, quad_segs=2)
    return ground.intersection(table.half(side).area)


def lies_on(spot: Point, ground: BaseGeometry) -> bool:
    return all(abs(number) < 1e6 for number in spot) and ground.distance(shapely.Point(spot)) <= SLACK


def usual_spot(board: Board, side: int, piece: Piece, cover: Cover) -> Point | None:
    """The spot of an ambush whose owner names only its piece."""
    if board.terms.real_table:
        return None
    point = ambush_ground(board, side, piece, cover).representative_point()
    return (point.x, point.y)

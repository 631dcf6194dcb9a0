"""Plans the computer's stratagems, and sets its maku."""

import random
from collections.abc import Iterator

import shapely

from pregame.rules import cover
from pregame.rules.computer.ground import HILLS, ROUGH, centre_of
from pregame.rules.computer.guiding import guides
from pregame.rules.computer.troops import horse_share, strength
from pregame.rules.deployment import maku_spots
from pregame.rules.plans import fits, troops_for
from pregame.rules.shapes import Point, footprint
from pregame.rules.state import Ambush, Board, FlankMarch, Piece, Plan, Woodpecker
from pregame.rules.zones import rolled_zone


def plan(board: Board, side: int, stratagems: tuple[str, ...], rng: random.Random) -> tuple[Plan | None, ...]:
    force = board.sides[side]
    chosen: list[Plan | None] = []
    for stratagem in stratagems:
        wanted = guides(board, side, chosen) if stratagem == "guides" else _plans(board, side, stratagem, rng)
        legal = (each for each in wanted if fits(force, each, chosen))
        chosen.append(next(legal, None))
    return tuple(chosen)


def maku_spot(board: Board, side: int) -> Point | None:
    """Picks a central spot, from which dice reach every clan cheaply, on a hill if one is near."""
    if board.terms.real_table:
        return None
    table, pieces = board.terms.table, [piece for piece in board.standing if piece.final]
    ground = [footprint(piece.final) for piece in pieces if piece.final]

    def fault(spot: Point) -> float:
        gaps = shapely.distance(ground, shapely.Point(spot))
        under = [piece.kind for piece, gap in zip(pieces, gaps, strict=True) if gap < 1]
        x, y = table.turned_point(spot, side)
        return abs(x - table.width / 2) + abs(y - 6) + sum(-6 if kind in HILLS else 20 for kind in under)

    return min(maku_spots(board, side), key=fault)


def _plans(board: Board, side: int, stratagem: str, rng: random.Random) -> Iterator[Plan]:
    """Yields plans, the best first. Chance has a say, so that the computer cannot be predicted."""
    force = board.sides[side]
    usable = troops_for(force, stratagem)
    clans = [clan for clan in force.army.clans if clan.id in usable]

    def promise(piece: Piece) -> float:
        """A large piece near the middle of the table is the likeliest to see the enemy pass."""
        x, y = centre_of(board, piece)
        table = board.terms.table
        away = abs(x / table.width - 0.5) + 2 * abs(y / table.depth - 0.5)
        return (min(footprint(piece.final).area, 60) / 120 if piece.final else 0) - away + rng.uniform(0, 0.4)

    if stratagem == "flank-march":
        rough = {"left": rng.uniform(0, 1.5), "right": rng.uniform(0, 1.5)}
        for piece in board.standing:
            across = centre_of(board, piece)[0] / board.terms.table.width
            if abs(across - 0.5) > 0.25:
                rough["left" if (across < 0.5) == (side == 0) else "right"] += ROUGH.get(piece.kind, 0)
        for clan in sorted(clans, key=lambda clan: (-horse_share(board, side, clan), -clan.rating)):
            yield FlankMarch(clan.id, "left" if rough["left"] < rough["right"] else "right")
    # Troops in cover fight on foot, and had better be good.
    clans.sort(key=lambda clan: (horse_share(board, side, clan) > 0.5, -strength(board, side, clan)))
    if stratagem == "woodpecker":
        for piece in sorted(cover.woodpecker_pieces(board, side), key=promise, reverse=True):
            yield from (Woodpecker(clan.id, piece.number) for clan in clans)
    if stratagem == "ambush":
        places = cover.ambush_places(board, side)
        if board.terms.real_table:
            places = [place for place in places if rolled_zone(place[0]).side == side]
        # One hides behind a hill, and in a wood or a village.
        places.sort(
            key=lambda place: ((place[0].kind in HILLS) == (place[1] == "behind")) + promise(place[0])
        )
        for piece, how in reversed(places):
            spot = cover.usual_spot(board, side, piece, how)
            yield from (Ambush(id, piece.number, how, spot) for id in (*(clan.id for clan in clans), *usable))

"""What each of the computer's clans is for, by its temperament, the ground and the scenario (R157).

Places are in its own axes. Nothing here reads a secret, so the deployment can give none away.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from armies.rules.army import Clan, Unit
from armies.rules.profiles import profile_of
from pregame.rules.computer.ground import HILLS, ROUGH, centre_of
from pregame.rules.computer.troops import horse_share, strength
from pregame.rules.forces import clan_units, clans_on_table
from pregame.rules.shapes import Point
from pregame.rules.state import Board, Piece, enemy
from pregame.rules.temperament import Aim, Temperament
from pregame.rules.zones import deployment_zone

STRONGPOINTS = (*HILLS, "built-up", "palisade")
# The share of its zone that the line takes up.
SPAN: dict[Temperament, float] = {"fire": 0.75, "mountain": 0.9, "wind": 0.5}
ONE_MOVE = 6
LANE = 9  # How far aside a clan goes for a piece of ground.
MARKED = 1 / 3  # A share of horse or of shot that gives an army its character.


@dataclass(frozen=True)
class Task:
    clan: Clan
    aim: Aim
    front: Point  # Where it would like the middle of its front rank.
    piece: Piece | None = None


def temperament_of(board: Board, side: int) -> Temperament:
    """A game that was started without one goes by the army."""
    if board.temperament:
        return board.temperament
    units = clan_units(board.sides[side].army)
    if horse_share(board, side) > MARKED:
        return "wind"
    return "mountain" if sum(shoots(board, side, unit) for unit in units) > MARKED * len(units) else "fire"


def shoots(board: Board, side: int, unit: Unit) -> bool:
    return bool(profile_of(unit, board.sides[side].army, board.catalogue).shoot)


def place_of(board: Board, side: int, piece: Piece) -> Point:
    return board.terms.table.turned_point(centre_of(board, piece), side)


def tasks(board: Board, side: int) -> list[Task]:
    """In the order that they are deployed: the flanks come last, when the enemy has shown the most."""
    aims, zone = _aims(board, side), deployment_zone(board.terms.table, 0)
    middle, depth = board.terms.table.width / 2, board.terms.table.zone_depths[side]
    line = [clan for clan, aim in aims if aim in ("attack", "hold")]
    gap = (zone.right - zone.left) * SPAN[temperament_of(board, side)] / max(len(line), 1)
    lanes = [middle + gap * (n - (len(line) - 1) / 2) for n in range(len(line))]
    lanes.sort(key=lambda x: abs(x - middle))
    wings = sorted((zone.left, zone.right), key=lambda x: _roughness(board, side, x))
    to_take, to_keep = _objectives(board, side), _objectives(board, enemy(side))
    free, found = list(board.standing), list[Task]()
    for clan, aim in aims:
        nth = sum(task.aim == aim for task in found)
        piece = None
        if aim == "flank":
            x, y = wings[nth % 2], float(depth)
        elif aim == "reserve":
            x, y = middle + (wings[nth % 2] - middle) / 2, depth / 2
        else:
            x, y = lanes.pop(0), depth if aim == "attack" else depth * 0.8
            piece = _ground_for(board, side, aim, x, free, to_take if aim == "attack" else to_keep)
        if piece:
            free.remove(piece)
            if piece.final:
                x, ahead = place_of(board, side, piece)
                y = depth if aim == "attack" else min(ahead + 2, depth)
        found.append(Task(clan, aim, (x, y), piece))
    return sorted(found, key=lambda task: ("hold", "attack", "reserve", "flank").index(task.aim))


def _aims(board: Board, side: int) -> list[tuple[Clan, Aim]]:
    """The keenest come first: horse, then those that do not shoot, then the strongest."""

    def keenness(clan: Clan) -> tuple[bool, bool, int]:
        shot = sum(shoots(board, side, unit) for unit in clan.units)
        return horse_share(board, side, clan) > 0.5, 2 * shot <= len(clan.units), strength(board, side, clan)

    force = board.sides[side]
    clans = sorted(clans_on_table(force, force.held_back), key=keenness, reverse=True)
    count, horse = len(clans), sum(keenness(clan)[0] for clan in clans)
    aims: list[Aim]
    match temperament_of(board, side):
        case "fire":
            aims = ["attack"] * count
        case "mountain":
            aims = ["reserve" if n < min(horse, count - 1) else "hold" for n in range(count)]
        case "wind":
            aims = ["flank" if n < (count + 1) // 2 else "hold" for n in range(count)]
    # A scenario is not won by temperament alone.
    if _scores_on_the_table(board, side):
        idle = [n for n, aim in enumerate(aims) if aim in ("hold", "reserve")]
        for n in idle[: max(0, (count + 1) // 2 - aims.count("attack"))]:
            aims[n] = "attack"
    elif _scores_on_the_table(board, enemy(side)):
        aims[count // 2 :] = ["hold"] * (count - count // 2)
    return list(zip(clans, aims, strict=True))


def _goals(board: Board, side: int) -> Iterator[str]:
    for goal in board.terms.scenario.goals if board.terms.scenario else ():
        if goal.counts == "table" and goal.side in (side, None):
            yield goal.text.lower()


def _scores_on_the_table(board: Board, side: int) -> bool:
    return any(_goals(board, side))


def _objectives(board: Board, side: int) -> list[Piece]:
    """The fixed pieces that a side's goals name, by their own names or their kinds."""
    goals = " ".join(_goals(board, side))
    ground = board.terms.scenario.ground if board.terms.scenario else ()
    return [
        piece
        for piece, feature in zip(board.pieces, ground, strict=False)
        if feature.kind != "river" and (feature.name or feature.kind).lower() in goals
    ]


def _ground_for(
    board: Board, side: int, aim: Aim, lane: float, free: list[Piece], objectives: list[Piece]
) -> Piece | None:
    table = board.terms.table
    own_line = table.zone_depths[side] + ONE_MOVE

    def aside(piece: Piece) -> float:
        return abs(place_of(board, side, piece)[0] - lane)

    def suits(piece: Piece) -> bool:
        return (place_of(board, side, piece)[1] <= own_line) == (aim == "hold")

    wanted = [piece for piece in objectives if piece in free and suits(piece)]
    # A clan that is to stand goes further for its ground, and on a real table no lane is known.
    reach = LANE * 2 if aim == "hold" else LANE
    wanted = wanted or [
        piece
        for piece in free
        if piece.kind in STRONGPOINTS
        and suits(piece)
        and (aside(piece) <= reach if piece.final else aim == "hold")
    ]
    return min(wanted, key=aside, default=None)


def _roughness(board: Board, side: int, x: float) -> float:
    near = (piece for piece in board.standing if abs(place_of(board, side, piece)[0] - x) <= LANE)
    return sum(ROUGH.get(piece.kind, 0) for piece in near)

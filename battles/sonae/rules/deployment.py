"""Setting a scenario out on the table."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from battles.sonae.rules import bases, geometry, ground, turns
from battles.sonae.rules.actions import Place, Ready, ShiftTerrain
from battles.sonae.rules.scenario import Army, Lord, Scenario, check, check_piece, sekigahara
from battles.sonae.rules.state import BASES, DEPLOYMENT, SIDES, SIZE, Board, Piece, Side, Sonae, Spot
from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules.shapes import Box, Ellipse, Point, River, Shape, Table, footprint

FORWARD = (90, 270)
SPACING = 6
TRIES = 40


def zone(table: Table, side: int) -> Box:
    return table.turned_box(Box(0, 0, table.width, DEPLOYMENT), side)


def new_battle(
    scenario: Scenario, *, mapped: bool = True, lower_loses: bool = False, deploying: bool = False
) -> Board:
    check(scenario)
    lords: list[tuple[int | None, Lord]] = [
        (side, lord) for side in SIDES for lord in scenario.armies[side].lords
    ]
    if scenario.waverer:
        lords.append((None, scenario.waverer.lord))
    first, second = (Side(army.name, ready=not (mapped and deploying)) for army in scenario.armies)
    board = Board(
        title=scenario.title,
        table=scenario.table,
        sides=(first, second),
        sonae=tuple(_mustered(id, side, lord) for id, (side, lord) in enumerate(lords)),
        terrain=scenario.terrain,
        last_turn=scenario.last_turn,
        mapped=mapped,
        lower_loses=lower_loses,
        wavering=scenario.waverer.wavering if scenario.waverer else None,
    )
    if mapped:
        for side in SIDES:
            board = _deployed(board, side, scenario.armies[side].lords)
    return board


def same_again(board: Board) -> Board:
    """Sets a battle out afresh for a rematch. Only Sekigahara has a waverer."""
    if board.wavering:
        return new_battle(sekigahara(), mapped=board.mapped, lower_loses=board.lower_loses)
    first, second = (
        Army(army.name, tuple(_lord(each) for each in board.sonae if each.side == side))
        for side, army in enumerate(board.sides)
    )
    battle = Scenario(board.title, (first, second), board.table, board.terrain, board.last_turn)
    return new_battle(battle, mapped=board.mapped, lower_loses=board.lower_loses, deploying=True)


def _lord(sonae: Sonae) -> Lord:
    samurai, ashigaru, arquebus, bow = ((sonae.bases + sonae.lost).count(base) for base in BASES)
    return Lord(sonae.lord, samurai, ashigaru, arquebus, bow, sonae.quality, sonae.commander)


def _mustered(id: int, side: int | None, lord: Lord) -> Sonae:
    front = bases.best_front("assault", lord.bases, guarded=True)
    behind = bases.without(lord.bases, front)
    return Sonae(id, lord.name, side, front, behind, lord.quality, lord.commander, waverer=side is None)


def _deployed(board: Board, side: int, lords: Sequence[Lord]) -> Board:
    army = board.army(side)
    for index, (sonae, lord) in enumerate(zip(army, lords, strict=True)):
        if lord.spot:
            try:
                board = _placed(board, sonae, lord.spot.centre, lord.spot.facing)
            except Refused as refusal:
                raise Refused(refusal.message, f"lord-{side}-{index}") from None
    rest = [sonae for sonae, lord in zip(army, lords, strict=True) if not lord.spot]
    for sonae, point in _line(rest, board.table.width):
        spot = snap_place(board, sonae, board.table.turned_point(point, side))
        if not spot:
            raise Refused("sonae.no-room-to-deploy", f"army-{side}", lord=sonae.lord)
        board = board.with_sonae(sonae.id, spot=spot)
    return board


def _line(army: list[Sonae], width: int) -> list[tuple[Sonae, Point]]:
    """Forms one line, or two if one is crowded, with the commander in the middle of the last."""
    army = sorted(army, key=lambda each: each.commander)
    split = len(army) if len(army) * (SIZE + 1) <= width else math.ceil(len(army) / 2)
    places = []
    for row, y in ((army[:split], DEPLOYMENT - SIZE / 2), (army[split:], SIZE / 2)):
        if row and row[-1].commander:
            row.insert(len(row) // 2, row.pop())
        for index, sonae in enumerate(row):
            places.append(
                (sonae, (width / 2 + (index - (len(row) - 1) / 2) * min(SPACING, width // len(row)), y))
            )
    return places


def snap_place(board: Board, sonae: Sonae, point: Point, facing: float | None = None) -> Spot | None:
    """Finds the legal place in a sonae's deployment zone that is nearest a tapped point."""
    assert sonae.side is not None
    ground.check_numbers(point, facing)
    facing = FORWARD[sonae.side] if facing is None else facing % 360
    box = zone(board.table, sonae.side)
    return ground.nearest_spot(point, facing, box, lambda spot: not ground.why_not_there(board, sonae, spot))


def _placed(board: Board, sonae: Sonae, point: Point, facing: float | None) -> Board:
    assert sonae.side is not None
    ground.check_numbers(point, facing)
    spot = Spot(*point, FORWARD[sonae.side] if facing is None else facing % 360)
    if not geometry.within(spot, zone(board.table, sonae.side)):
        raise Refused("sonae.outside-zone", "to", "R80", lord=sonae.lord, inches=DEPLOYMENT)
    if reason := ground.why_not_there(board, sonae, spot):
        raise Refused(reason, "to")
    return board.with_sonae(sonae.id, spot=spot)


def place(board: Board, side: int, action: Place, context: ActionContext) -> Board:
    return _placed(board, turns.own(board, side, action.sonae), action.to, action.facing)


def shift_terrain(board: Board, side: int, action: ShiftTerrain, context: ActionContext) -> Board:
    if not 0 <= action.piece < len(board.terrain):
        raise Refused("sonae.no-such-piece", "piece")
    piece = replace(board.terrain[action.piece], shape=action.shape)
    check_piece(piece, board.table)
    context.log("sonae.terrain", side, piece=piece.title)
    terrain = (*board.terrain[: action.piece], piece, *board.terrain[action.piece + 1 :])
    # The other side agreed to the table as it was.
    return replace(board, terrain=terrain).with_side(1 - side, ready=False)


def ready(board: Board, side: int, action: Ready, context: ActionContext) -> Board:
    if action.terrain_seen not in (None, board.terrain_stamp):
        raise Refused("sonae.terrain-moved")
    context.log("sonae.ready", side)
    if board.sides[1 - side].ready:
        context.log("sonae.turn", board.active, turn=board.turn)
    return board.with_side(side, ready=True)


def random_terrain(table: Table, rng: random.Random, kinds: Sequence[str]) -> tuple[Piece, ...]:
    """Scatters a piece of each kind listed. They lie apart wherever the table has room."""
    pieces: list[Piece] = []
    for kind in sorted(kinds, key=lambda kind: kind != "river"):
        for _ in range(TRIES):
            shape = _river(table, rng) if kind == "river" else _oval(table, rng)
            if not any(footprint(shape).intersects(footprint(each.shape)) for each in pieces):
                break
        pieces.append(Piece(kind, shape))
    return tuple(pieces)


def _river(table: Table, rng: random.Random) -> Shape:
    middle, sway = table.depth / 2, min(4, table.depth / 2 - DEPLOYMENT - 2)
    return River(tuple((table.width * n / 4, round(middle + rng.uniform(-sway, sway), 1)) for n in range(5)))


def _oval(table: Table, rng: random.Random) -> Shape:
    width, height = rng.randint(6, 10), rng.randint(4, 7)
    margin = max(width, height) / 2
    x, y = (round(rng.uniform(margin, side - margin), 1) for side in (table.width, table.depth))
    return Ellipse(x, y, width, height, rng.randrange(0, 180, 15))

"""Where each unit stands, once it has made way for the terrain and for the others."""

from collections.abc import Sequence

from battles.banzai.rules import board
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import NAMES
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.tables import term
from battles.banzai.rules.terrain import Terrain
from battles.banzai.rules.troops import Unit


def place(units: Sequence[Unit], terrain: Terrain, context: TableContext) -> tuple[Hex, ...]:
    """Units that can stay where they fell do so, and then the rest move, in order (R87b)."""
    free, water = set(board.HEXES) - terrain.barred, {reach.at for reach in terrain.river}
    stands: dict[int, Hex] = {}
    for number, unit in enumerate(units):
        if unit.falls_on in free:
            stands[number] = unit.falls_on
            free.remove(unit.falls_on)
    for number, unit in enumerate(units):
        if number in stands:
            continue
        room = _room(unit, free)
        if unit.falls_on in water:
            at, code = _off_the_river(unit, room, context)
        else:
            at = board.nearest(unit.side, unit.falls_on, room)
            code = "banzai.placing.ravine" if unit.falls_on in terrain.barred else "banzai.placing.taken"
        stands[number] = at
        free.remove(at)
        context.log(code, army=NAMES[unit.side], type=term(unit.type), at=unit.falls_on.name, to=at.name)
    return tuple(stands[number] for number in range(len(units)))


def _room(unit: Unit, free: set[Hex]) -> set[Hex]:
    if not unit.dealt:
        return free
    near = {at for at in free if board.depth(unit.side, at) <= 4}
    return near.intersection(board.home(unit.side, unit.section)) or near or free


def _off_the_river(unit: Unit, room: set[Hex], context: TableContext) -> tuple[Hex, str]:
    here, side = unit.falls_on, unit.side
    beside = [at for at in room if board.distance(here, at) == 1]
    front = [at for at in beside if board.depth(side, at) > board.depth(side, here)]
    behind = [at for at in beside if board.depth(side, at) < board.depth(side, here)]
    if not (front and behind):
        return board.nearest(side, here, room), "banzai.placing.river"
    if context.face() % 2:
        return board.nearest(side, here, behind), "banzai.placing.behind-river"
    return board.nearest(side, here, front), "banzai.placing.before-river"

"""How many tiles, of what types, and where."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from battles.banzai.rules import board, river, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.river import Reach
from battles.banzai.rules.tables import term
from core.text.messages import Message


@dataclass(frozen=True)
class Tile:
    type: str
    at: Hex


@dataclass(frozen=True)
class Terrain:
    tiles_rolled: int
    river: tuple[Reach, ...] = ()
    land: tuple[Tile, ...] = ()

    @property
    def tiles(self) -> tuple[Reach | Tile, ...]:
        return self.river + self.land

    @property
    def barred(self) -> set[Hex]:
        """The hexes on which nobody is set up (R87a)."""
        return {reach.at for reach in self.river} | {tile.at for tile in self.land if tile.type == "ravine"}


def roll(context: TableContext) -> Terrain:
    total = context.face(20) + 6
    context.log("banzai.terrain.total", count=total)
    water, types = roll_types(total, context)
    taken, land = {reach.at for reach in water}, []
    for type in types:
        land.append(Tile(type, free_hex(taken, context)))
        taken.add(land[-1].at)
        context.log("banzai.terrain.tile", type=term(type), at=land[-1].at.name)
    return Terrain(total, water, tuple(land))


def roll_types(total: int, context: TableContext) -> tuple[tuple[Reach, ...], list[str]]:
    """Lays the river, if there is one, and rolls a type for each other tile."""
    water: tuple[Reach, ...] = ()
    types: list[str] = []
    spent: set[str] = set()
    while (left := total - len(water) - len(types)) > 0:
        type = context.pick_until(tables.TERRAIN, lambda each: each not in spent)
        if type in tables.ONCE_ONLY:
            spent.add(type)
        if type == "river":
            context.log("banzai.terrain.river")
            water = river.lay(context)
            # R85a: it is laid first, so the tiles that were rolled before it must fit in what is left.
            if unlaid := types[max(0, total - len(water)) :]:
                del types[-len(unlaid) :]
                cuts = tuple(Message("banzai.cut", type=term(t), tiles=n) for t, n in Counter(unlaid).items())
                context.log("banzai.terrain.river-cuts", cuts=cuts)
            continue
        number = context.pick_until(tables.BATCHES[type], bool)
        types += [type] * min(number, left)
        code = "banzai.terrain.batch-cut" if number > left else "banzai.terrain.batch"
        context.log(code, type=term(type), count=number, left=left)
    return water, types


def free_hex(taken: Collection[Hex], context: TableContext) -> Hex:
    """Rolls for an empty hex. Only the hex is rolled again, unless the panel is full (R86a)."""
    panel = context.pick_until(tables.PANELS, lambda name: any(at not in taken for at in board.PANELS[name]))
    while True:
        at = board.PANELS[panel][context.roll_until(20, 1, 18) - 1]
        if at not in taken:
            return at

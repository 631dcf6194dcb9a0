"""How many tiles, of what types, and where."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from battles.banzai.rules import board, river, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.river import Reach
from battles.banzai.rules.rolling import Roller, counted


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
        """R87a: where nobody is set up."""
        return {reach.at for reach in self.river} | {tile.at for tile in self.land if tile.type == "ravine"}


def roll(roller: Roller) -> Terrain:
    total = roller.roll(20) + 6
    roller.note(f"There are {total} tiles.")
    water, types = roll_types(total, roller)
    taken, land = {reach.at for reach in water}, []
    for type in types:
        land.append(Tile(type, free_hex(taken, roller)))
        taken.add(land[-1].at)
        roller.note(f"A {type} goes on {land[-1].at}.")
    return Terrain(total, water, tuple(land))


def roll_types(total: int, roller: Roller) -> tuple[tuple[Reach, ...], list[str]]:
    """The river, and a type for each tile still to be laid."""
    water: tuple[Reach, ...] = ()
    types: list[str] = []
    spent: set[str] = set()
    while (left := total - len(water) - len(types)) > 0:
        type = roller.pick_until(tables.TERRAIN, lambda each: each not in spent)
        if type in tables.ONCE_ONLY:
            spent.add(type)
        if type == "river":
            roller.note("There is a river.")
            water = river.lay(roller)
            # R85a: it is laid first, so the tiles that were rolled before it must fit in what is left.
            if unlaid := types[max(0, total - len(water)) :]:
                del types[-len(unlaid) :]
                cut = ", ".join(f"{kind} by {count}" for kind, count in Counter(unlaid).items())
                roller.note(f"The river counts first, so the other tiles are cut to fit: {cut}.")
            continue
        number = roller.pick_until(tables.BATCHES[type], bool)
        types += [type] * min(number, left)
        cut = f", cut to {left} to fit" if number > left else ""
        roller.note(f"{type.capitalize()}: {counted(number, 'tile')}{cut}.")
    return water, types


def free_hex(taken: Collection[Hex], roller: Roller) -> Hex:
    """R86a: only the hex is rolled again, unless the panel is full."""
    panel = roller.pick_until(tables.PANELS, lambda name: any(at not in taken for at in board.PANELS[name]))
    while True:
        at = board.PANELS[panel][roller.roll_until(20, 1, 18) - 1]
        if at not in taken:
            return at

"""Draws up the computer's clans in its zone, unit by unit (R157). Places are in its own axes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import shapely

from armies.rules.army import Clan, Unit
from pregame.rules.computer.aims import STRONGPOINTS, Task, shoots, tasks
from pregame.rules.computer.ground import ROUGH
from pregame.rules.computer.troops import cost, horse_share
from pregame.rules.shapes import Box, Point, footprint, turned
from pregame.rules.state import Board, Piece
from pregame.rules.temperament import Aim
from pregame.rules.zones import MAKU_DEPTH, MAKU_WIDTH, deployment_zone

# The room that a unit takes, with a gap around it. An army too big for its zone is drawn smaller.
FRONTAGE, DEPTH, SHRINK = 4.5, 3.0, 0.85
GAP = 0.1
MOST_FILES: dict[Aim, int] = {"attack": 3, "hold": 4, "flank": 2, "reserve": 3}
BAD_GROUND = 6  # The inches that a clan would shift to be clear of it.

Cell = tuple[int, int]  # A file from the left, and a rank from the front of the zone.


@dataclass(frozen=True)
class Stand:
    unit: Unit
    box: Box


@dataclass(frozen=True)
class Formation:
    clan: Clan | None  # None for the general's hatamoto.
    aim: Aim
    piece: Piece | None
    ranks: tuple[tuple[Stand, ...], ...]

    @property
    def stands(self) -> list[Stand]:
        return [stand for rank in self.ranks for stand in rank]

    @property
    def front(self) -> Point:
        """The middle of its front rank."""
        first, last = self.ranks[0][0].box, self.ranks[0][-1].box
        return round((first.left + last.right) / 2, 1), round(first.far, 1)


def formations(board: Board, side: int) -> list[Formation]:
    """All that starts on the table, in the order that it is deployed. The hatamoto give nothing away."""
    wanted, scale = [task for task in tasks(board, side) if task.clan.units], 1.0
    while (drawn := _Zone(board, side, scale).filled(wanted)) is None:
        scale *= SHRINK
    return drawn


class _Zone:
    """The deployment zone as a grid, with a cell for a unit."""

    def __init__(self, board: Board, side: int, scale: float) -> None:
        self.board, self.side, self.force = board, side, board.sides[side]
        table = board.terms.table
        zone = table.turned_box(deployment_zone(table, side), side)
        self.files = int((zone.right - zone.left) / (FRONTAGE * scale))
        self.ranks = int(zone.far / (DEPTH * scale))
        self.left, self.front = zone.left, zone.far
        self.wide, self.deep = (zone.right - zone.left) / self.files, DEPTH * scale
        boxes = {cell: self.box(cell) for cell in product(range(self.files), range(self.ranks))}
        x, y = self.maku = (
            table.turned_point(self.force.maku, side) if self.force.maku else (table.width / 2, 3)
        )
        areas = [box.area for box in boxes.values()]
        screen = shapely.box(x - MAKU_WIDTH / 2, y - MAKU_DEPTH / 2, x + MAKU_WIDTH / 2, y + MAKU_DEPTH / 2)
        self.free = {
            cell for cell, hit in zip(boxes, shapely.intersects(areas, screen), strict=True) if not hit
        }
        self.under: dict[Cell, str] = {}
        for piece in board.standing:
            if piece.final:
                hits = shapely.intersects(areas, footprint(turned(piece.final, table, side)))
                self.under |= {cell: piece.kind for cell, hit in zip(boxes, hits, strict=True) if hit}

    def box(self, cell: Cell) -> Box:
        left, far = self.left + cell[0] * self.wide, self.front - cell[1] * self.deep
        return Box(left + self.wide * GAP / 2, far - self.deep * 0.75, left + self.wide * (1 - GAP / 2), far)

    def filled(self, wanted: Sequence[Task]) -> list[Formation] | None:
        drawn = []
        for task in wanted:
            horse = horse_share(self.board, self.side, task.clan) > 0.5
            if not (ranks := self._drawn_up(self._in_order(task), task.aim, task.front, horse)):
                return None
            drawn.append(Formation(task.clan, task.aim, task.piece, ranks))
        if guard := self.force.army.general.units:
            if not (ranks := self._drawn_up(guard, "reserve", self.maku, horse=False)):
                return None
            drawn.insert(0, Formation(None, "reserve", None, ranks))
        return drawn

    def _in_order(self, task: Task) -> list[Unit]:
        """Shot leads a clan that is to stand, and the best fighters lead any other."""

        def rank(unit: Unit) -> tuple[bool, int]:
            behind = shoots(self.board, self.side, unit) != (task.aim == "hold")
            return behind, -cost(self.board, self.side, unit)

        return sorted((unit for unit in task.clan.units if unit.id not in self.force.held_back), key=rank)

    def _drawn_up(
        self, units: Sequence[Unit], aim: Aim, front: Point, horse: bool
    ) -> tuple[tuple[Stand, ...], ...]:
        usual = math.ceil(len(units) / math.ceil(len(units) / MOST_FILES[aim]))

        def fault(block: list[list[Cell]]) -> float:
            (file, rank), files = block[0][0], len(block[0])
            at = self.left + (file + files / 2) * self.wide, self.front - rank * self.deep
            bad = sum(_badness(self.under.get(cell), aim, horse) for row in block for cell in row)
            # A step back costs more than a step aside, so that clans form a line.
            away = abs(at[0] - front[0]) + 3 * abs(at[1] - front[1])
            return away + BAD_GROUND * bad / math.sqrt(len(units)) + 4 * abs(files - usual)

        block = min(self._blocks(len(units), usual), key=fault, default=[])
        self.free -= {cell for row in block for cell in row}
        waiting = iter(units)
        return tuple(tuple(Stand(next(waiting), self.box(cell)) for cell in row) for row in block)

    def _blocks(self, count: int, usual: int) -> Iterator[list[list[Cell]]]:
        """Each free place for so many units, in ranks. A short last rank is centred."""
        least = max(usual, math.ceil(count / self.ranks))
        for files in range(max(least - 1, 1), min(least + 1, count) + 1):
            rows = [min(files, count - done) for done in range(0, count, files)]
            for file, rank in product(range(self.files - files + 1), range(self.ranks - len(rows) + 1)):
                block = [
                    [(file + (files - size) // 2 + n, rank + back) for n in range(size)]
                    for back, size in enumerate(rows)
                ]
                if all(self.free.issuperset(row) for row in block):
                    yield block


def _badness(kind: str | None, aim: Aim, horse: bool) -> float:
    if kind in ("river", "marsh"):
        return 4
    if aim == "hold" and not horse and kind in STRONGPOINTS:
        return -0.3
    return (1 if kind == "palisade" else ROUGH.get(kind or "", 0)) * (2 if horse else 1)

"""Supply lines (R65)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.rules.elements import FIGURES, first_to_lose
from campaigns.rules.map import Map
from campaigns.rules.position import Position
from campaigns.rules.rally import LEVY
from campaigns.rules.state import Board


@dataclass(frozen=True)
class Supply:
    roads: tuple[tuple[str, str], ...]  # The line, outwards from the army.
    sources: tuple[str, ...]  # The clan's own cities that it reaches.
    starving: tuple[int, ...]  # The places in the army of what would be lost if winter came now.
    supports: int


def supply(map: Map, position: Position, side: int, losses: Sequence[str] = ()) -> Supply:
    army = position.armies[side]
    # Every army outside the walls besieges, not only the one that rolls.
    cut = {
        theirs.city
        for other, theirs in position.armies.items()
        if position.hostile(side, other) and not position.friendly(other, theirs.city)
    }
    reached, roads = [army.city], []
    for city in reached:
        for near in map.neighbours[city]:
            if near not in reached and near not in cut and position.friendly(side, near):
                reached.append(near)
                roads.append((city, near))
    sources = tuple(city for city in reached if position.owners[city] == side)
    mouths = [place for place in first_to_lose(army.elements, losses) if not army.elements[place].kyoto]
    supports = len(sources) * FIGURES.supported_by_a_city
    return Supply(tuple(roads), sources, tuple(mouths[: max(0, len(mouths) - supports)]), supports)


def winter_supply(board: Board, position: Position, side: int, losses: Sequence[str] = ()) -> Supply:
    """Supply, but that under R104 a clan with no city keeps an army of a levy's size."""
    line = supply(board.map, position, side, losses)
    if board.has_rule("rally") and side not in position.owners.values():
        return replace(line, starving=line.starving[:-LEVY], supports=LEVY)
    return line

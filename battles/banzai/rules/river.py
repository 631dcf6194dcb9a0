"""The river (R85)."""

from dataclasses import dataclass

from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.rolling import Roller, counted

CROSSINGS = ("river ford", "river bridge")
CROSSINGS_APART = 4
# R85a: the headings for an odd and an even D6, which are the river's own left and right.
INWARD = {"top": (board.SOUTH_EAST, board.SOUTH_WEST), "bottom": (board.NORTH_WEST, board.NORTH_EAST)}


@dataclass(frozen=True)
class Reach:
    """One tile of river, with the headings on which the water enters and leaves it."""

    type: str
    at: Hex
    enters: int
    leaves: int


class Spoilt(Exception):
    """Why this river must be drawn afresh."""


def lay(roller: Roller) -> tuple[Reach, ...]:
    while True:
        try:
            return draw(roller)
        except Spoilt as why:
            roller.note(f"That river {why}, so it is drawn afresh.")


def draw(roller: Roller) -> tuple[Reach, ...]:
    corner = roller.pick(tables.CORNERS)
    at = roller.pick([each for each in board.PANELS[corner] if each.row in board.OWN_EDGE])
    heading = INWARD[corner.split()[0]][roller.roll() % 2 == 0]
    way = "east" if board.HEADINGS[heading][1] > 0 else "west"
    roller.note(f"The river starts {corner}, at {at}, and slants {way}.")
    bag = [tile for tile, count in tables.RIVER.items() for _ in range(count)]
    river: list[Reach] = []
    while board.on_board(at):
        if any(reach.at == at for reach in river):
            raise Spoilt("meets itself")
        tile = _take(bag, river, at, roller)
        turn = (-1 if roller.roll() % 2 else 1) if tile == "river bend" else 0
        river.append(Reach(tile, at, heading, (heading + turn) % 6))
        heading = river[-1].leaves
        at = board.step(at, heading)
    if not any(reach.type in CROSSINGS for reach in river):
        raise Spoilt("has no crossing")
    if board.edges(river[0].at) & board.edges(river[-1].at):
        raise Spoilt("has both ends on one edge")
    course = ", ".join(map(_words, river))
    roller.note(f"It runs for {counted(len(river), 'tile')} to {river[-1].at}: {course}.")
    return tuple(river)


def _take(bag: list[str], river: list[Reach], at: Hex, roller: Roller) -> str:
    crowded = any(each.type in CROSSINGS and board.distance(each.at, at) < CROSSINGS_APART for each in river)
    usable = {tile for tile in bag if not (crowded and tile in CROSSINGS)}
    if not usable:
        raise Spoilt("runs out of tiles")
    tile = roller.pick_until(bag, usable.__contains__)
    bag.remove(tile)
    return tile


def _words(reach: Reach) -> str:
    turn = {0: "", 1: " right", 5: " left"}[(reach.leaves - reach.enters) % 6]
    return reach.type.removeprefix("river ") + turn

"""The river (R85)."""

from dataclasses import dataclass

from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.context import TableContext
from core.text.messages import Message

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


class Redraw(Exception):
    """This river must be drawn afresh. The argument is the code of the event that says why."""


def lay(context: TableContext) -> tuple[Reach, ...]:
    while True:
        try:
            return draw(context)
        except Redraw as why:
            context.log(why.args[0])


def draw(context: TableContext) -> tuple[Reach, ...]:
    corner = context.pick(tables.CORNERS)
    at = context.pick([each for each in board.PANELS[corner] if each.row in board.OWN_EDGE])
    heading = INWARD[corner.split()[0]][context.face() % 2 == 0]
    code = "banzai.terrain.river-east" if board.HEADINGS[heading][1] > 0 else "banzai.terrain.river-west"
    context.log(code, corner=tables.term(corner), at=at.name)
    bag = [tile for tile, count in tables.RIVER.items() for _ in range(count)]
    river: list[Reach] = []
    while board.on_board(at):
        if any(reach.at == at for reach in river):
            raise Redraw("banzai.terrain.river-loop")
        tile = _take(bag, river, at, context)
        turn = (-1 if context.face() % 2 else 1) if tile == "river bend" else 0
        river.append(Reach(tile, at, heading, (heading + turn) % 6))
        heading = river[-1].leaves
        at = board.step(at, heading)
    if not any(reach.type in CROSSINGS for reach in river):
        raise Redraw("banzai.terrain.river-no-crossing")
    if board.edges(river[0].at) & board.edges(river[-1].at):
        raise Redraw("banzai.terrain.river-one-edge")
    course = tuple(map(_course, river))
    context.log("banzai.terrain.river-course", count=len(river), to=river[-1].at.name, course=course)
    return tuple(river)


def _take(bag: list[str], river: list[Reach], at: Hex, context: TableContext) -> str:
    crowded = any(each.type in CROSSINGS and board.distance(each.at, at) < CROSSINGS_APART for each in river)
    usable = {tile for tile in bag if not (crowded and tile in CROSSINGS)}
    if not usable:
        raise Redraw("banzai.terrain.river-too-long")
    tile = context.pick_until(bag, usable.__contains__)
    bag.remove(tile)
    return tile


def _course(reach: Reach) -> Message:
    way = {0: reach.type.removeprefix("river "), 1: "right", 5: "left"}[(reach.leaves - reach.enters) % 6]
    return Message(f"banzai.course.{way}")

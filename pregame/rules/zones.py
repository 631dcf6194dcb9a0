"""Where a placement roll sends a piece, and where the armies deploy."""

from dataclasses import dataclass
from typing import Literal

from core.text.messages import Message
from pregame.rules.shapes import ZONE_DEPTH, Box, Table
from pregame.rules.state import Piece, enemy

CLEAR_OF_EDGES = 8
DEPLOYMENT_DEPTH = ZONE_DEPTH
DEPLOYMENT_MARGIN = 6
MAKU_WIDTH, MAKU_DEPTH = 4, 3

Part = Literal["long-edge", "short-edge", "middle"]
# A zone's side, as the log calls it ("own", "opponent"), as its reader does, or by name.
Whose = Literal["own", "opponent", "your", "your-opponent", "named"]
# For each face: the part of the table, and whether it is in the owner's half.
PLACEMENT: dict[int, tuple[Part, bool]] = {
    1: ("long-edge", True),
    2: ("short-edge", False),
    3: ("middle", True),
    4: ("long-edge", False),
    5: ("short-edge", True),
    6: ("middle", False),
}


@dataclass(frozen=True)
class Zone:
    part: Part
    side: int  # Whose long edge, or whose half.

    def described(self, whose: Whose, name: str = "") -> Message:
        return Message(f"pregame.zone.{whose}.{self.part}", name=name, clear=CLEAR_OF_EDGES)

    def boxes(self, table: Table) -> list[Box]:
        """The zone's ground. A stretch of edge is a box with no thickness."""
        half = table.depth / 2
        boxes = {
            "long-edge": [Box(0, 0, table.width, 0)],
            "short-edge": [Box(0, 0, 0, half), Box(table.width, 0, table.width, half)],
            "middle": [Box(CLEAR_OF_EDGES, CLEAR_OF_EDGES, table.width - CLEAR_OF_EDGES, half)],
        }
        return [table.turned_box(box, self.side) for box in boxes[self.part]]


def rolled_zone(piece: Piece) -> Zone:
    """A scenario's fixed piece was not rolled for, and gives the half that it lies in."""
    if piece.fixed:
        return Zone("middle", piece.owner)
    part, own = PLACEMENT[piece.roll]
    return Zone(part, piece.owner if own else enemy(piece.owner))


def deployment_zone(table: Table, side: int) -> Box:
    return table.turned_box(
        Box(DEPLOYMENT_MARGIN, 0, table.width - DEPLOYMENT_MARGIN, table.zone_depths[side]), side
    )


def maku_zone(table: Table, side: int) -> Box:
    """The maku's centre lies in the middle third of the zone (R29), with all of it on the table (R29a)."""
    zone = deployment_zone(table, 0)
    third = (zone.right - zone.left) / 3
    far = min(table.zone_depths)  # A deeper zone brings the troops forward, and not the maku (R126).
    return table.turned_box(Box(zone.left + third, MAKU_DEPTH / 2, zone.right - third, far), side)

"""The hex board (R82). Rows count from the top and hexes from the left, both from 1."""

from collections.abc import Iterable
from typing import NamedTuple

from core.text.messages import Message

ROWS = 11
SECTIONS = ("left", "centre", "right")
# Clockwise from east, as rows down and half-hexes across.
HEADINGS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST = range(6)
# R82a: Oda sits at the bottom.
OWN_EDGE = (ROWS, 1)


class Hex(NamedTuple):
    row: int
    col: int

    @property
    def name(self) -> Message:
        return Message("banzai.hex", row=self.row, col=self.col)

    @property
    def across(self) -> int:
        """The distance from the left in half-hexes, since the short rows are set in by one."""
        return 2 * self.col - self.row % 2


def width(row: int) -> int:
    return 11 + row % 2


HEXES = tuple(Hex(row, col) for row in range(1, ROWS + 1) for col in range(1, width(row) + 1))


def on_board(at: Hex) -> bool:
    return 1 <= at.row <= ROWS and 1 <= at.col <= width(at.row)


def step(at: Hex, heading: int) -> Hex:
    """The next hex on a heading, which may be off the board."""
    down, across = HEADINGS[heading]
    return Hex(at.row + down, (at.across + across + 1) // 2)


def distance(one: Hex, other: Hex) -> int:
    down, across = abs(one.row - other.row), abs(one.across - other.across)
    return max(down, (down + across) // 2)


def edges(at: Hex) -> set[str]:
    touches = {"top": at.row == 1, "bottom": at.row == ROWS, "left": at.col == 1}
    return {edge for edge, does in (touches | {"right": at.col == width(at.row)}).items() if does}


def section_of(at: Hex) -> str | None:
    """The section that holds a hex, or None on a seam."""
    if at.row == 6 or (at.row % 2 == 0 and at.col % 4 == 0):
        return None
    return SECTIONS[(at.col - 1) // 4]


# Each panel's hexes, from its top left along the rows.
PANELS = {
    f"{half} {section}": tuple(at for at in HEXES if section_of(at) == section and (at.row < 6) == top)
    for half, top in (("top", True), ("bottom", False))
    for section in SECTIONS
}


def depth(side: int, at: Hex) -> int:
    """The row of a hex, counted from 1 at the side's own edge."""
    return abs(at.row - OWN_EDGE[side]) + 1


def home(side: int, section: str) -> list[Hex]:
    """A section's hexes in the side's nearest four rows."""
    return [at for at in PANELS[f"{('bottom', 'top')[side]} {section}"] if depth(side, at) <= 4]


def nearest(side: int, to: Hex, among: Iterable[Hex]) -> Hex:
    """Finds the nearest hex. Ties go towards the side's own edge, and then to the left (R87b)."""
    return min(among, key=lambda at: (distance(to, at), depth(side, at), at.col))

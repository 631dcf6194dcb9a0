"""Where things go on the SVG map. Its units are whole numbers, and a hex is 52 across."""

from collections.abc import Sequence

from battles.banzai.rules import board
from battles.banzai.rules.board import Hex
from battles.banzai.rules.river import Reach

HALF_WIDTH, ROW_HEIGHT = 26, 45


def centre(at: Hex) -> tuple[int, int]:
    return at.across * HALF_WIDTH, at.row * ROW_HEIGHT - 15


def _outline(at: Hex) -> str:
    x, y = centre(at)
    return f"M{x} {y - 30}l26 15v30l-26 15-26-15v-30z"


GRID = "".join(map(_outline, board.HEXES))
SEAMS = "".join(_outline(at) for at in board.HEXES if board.section_of(at) is None)
# Each row's number stands at both its ends, and each hex's at its foot.
ROW_NUMBERS = [(x, centre(Hex(row, 1))[1] + 6, row) for row in range(1, board.ROWS + 1) for x in (-13, 637)]
HEX_NUMBERS = [(centre(at)[0], centre(at)[1] + 24, at.col) for at in board.HEXES]


def river_path(river: Sequence[Reach]) -> str:
    """One line through the middle of each side that the water crosses, curved at the bends."""
    if not river:
        return ""
    curves = ("Q{} {} {}".format(*centre(reach.at), _side(reach.at, reach.leaves)) for reach in river)
    return f"M{_side(river[0].at, (river[0].enters + 3) % 6)}" + "".join(curves)


def _side(at: Hex, heading: int) -> str:
    (x, y), (down, across) = centre(at), board.HEADINGS[heading]
    return f"{x + across * HALF_WIDTH / 2:g} {y + down * ROW_HEIGHT / 2:g}"

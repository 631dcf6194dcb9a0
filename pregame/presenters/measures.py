"""Where everything stands, for a tape measure."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.text.words import inches
from pregame.rules.shapes import RIVER_WIDTH, Edge, Point, River
from pregame.rules.state import SIDES, View


@dataclass(frozen=True)
class Measure:
    name: str
    kind: str | None
    note: str
    gaps: dict[Edge, float] | None  # From the viewer's side. None on the real table.


def measures(seen: View, names: Sequence[str]) -> list[Measure]:
    table = seen.board.terms.table

    def gaps(point: Point) -> dict[Edge, float]:
        return table.point_gaps(table.turned_point(point, seen.viewer or 0))

    found = []
    for piece in seen.board.standing:
        shape = piece.final
        if shape is None:
            found.append(Measure(piece.name, piece.kind, f"{names[piece.owner]}'s piece", None))
        elif isinstance(shape, River):
            found += [
                Measure(piece.name, piece.kind, _river_point(shape, n), gaps(point))
                for n, point in enumerate(shape.points)
            ]
        else:
            turn = (
                f", turned {shape.angle:.0f}°" if round(shape.angle) and shape.width != shape.height else ""
            )
            size = f"{inches(shape.width)} × {inches(shape.height)}{turn}"
            found.append(Measure(piece.name, piece.kind, size, gaps(shape.centre)))
    for side in SIDES:
        if maku := seen.board.sides[side].maku:
            found.append(Measure(f"{names[side]}'s maku", None, "", gaps(maku)))
    return found


def _river_point(river: River, n: int) -> str:
    if n == 0:
        return f"source, {RIVER_WIDTH}″ wide"
    return "mouth" if n == len(river.points) - 1 else f"bend {n}"

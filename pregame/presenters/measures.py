"""Where everything stands, for a tape measure."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.text.messages import Message
from core.text.words import inches
from pregame.rules.shapes import RIVER_WIDTH, Edge, Ellipse, Point, River
from pregame.rules.state import SIDES, View


@dataclass(frozen=True)
class Measure:
    label: Message | str
    kind: str | None
    note: str
    gaps: dict[Edge, float]  # From the viewer's side.


def measures(seen: View, names: Sequence[str]) -> list[Measure]:
    table = seen.board.terms.table

    def gaps(point: Point) -> dict[Edge, float]:
        return table.point_gaps(table.turned_point(point, seen.viewer or 0))

    found = []
    for piece in seen.board.standing:
        shape = piece.final
        if isinstance(shape, River):
            found += [
                Measure(piece.label, piece.kind, _river_point(shape, n), gaps(point))
                for n, point in enumerate(shape.points)
            ]
        elif shape:
            found.append(Measure(piece.label, piece.kind, _size(shape), gaps(shape.centre)))
    for side in SIDES:
        if maku := seen.board.sides[side].maku:
            found.append(Measure(_("%(name)s's maku") % {"name": names[side]}, None, "", gaps(maku)))
    return found


def _size(shape: Ellipse) -> str:
    size, angle = f"{inches(shape.width)} × {inches(shape.height)}", round(shape.angle)
    if angle and shape.width != shape.height:
        return _("%(size)s, turned %(angle)s°") % {"size": size, "angle": angle}
    return size


def _river_point(river: River, n: int) -> str:
    if n == 0:
        return _("source, %(width)s″ wide") % {"width": RIVER_WIDTH}
    return _("mouth") if n == len(river.points) - 1 else _("bend %(n)s") % {"n": n}

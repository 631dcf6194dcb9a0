"""The table laid out as an image to save, in pixels. Made from the board alone, it holds no secret."""

import re
import unicodedata
from dataclasses import dataclass

from django.utils.text import slugify
from django.utils.translation import gettext as _

from armies.rules.army import faction_name
from core.engine.game import Viewer
from pregame.presenters.picture import Drawn, Picture
from pregame.rules.shapes import Ellipse, River, Shape
from pregame.rules.state import SIDES, Board, Secrets, View, enemy

WIDTH, MARGIN, TABLE_TOP = 1200, 50, 185
INSIDE = WIDTH - 2 * MARGIN
KEY_COLUMNS, KEY_ROW = 4, 58
MAKU_COLOURS = ("#b8321a", "#1d3461")
NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# The fill of each ring, as in table.css. Other kinds have a pattern.
CONTOURS = {"steep-hill": ("#7d603f", "#9c7d55", "#bc9f74", "#e0cba4"), "gentle-hill": ("#b4b36c", "#dad28f")}

Painted = tuple[Drawn, list[tuple[float, float, str]]]  # With each ring's radii and fill.


@dataclass(frozen=True)
class Caption:
    text: str
    size: int


class Image:
    width, margin, top, inside = WIDTH, MARGIN, TABLE_TOP, INSIDE

    def __init__(self, board: Board, viewer: Viewer, names: list[str]) -> None:
        self.board, self.table = board, board.terms.table
        self.picture = Picture(View(viewer, board, Secrets()), names)
        near = self.picture.side
        self.title = _fitted(_("%(one)s v %(other)s") % {"one": names[0], "other": names[1]}, 44)
        self.file_name = slugify(f"table {self.title.text[:50]}", allow_unicode=True)
        size = _("A table of %(width)s″ × %(depth)s″") % vars(self.table)
        self.subtitle = _fitted(
            f"{board.terms.occasion.title} · {size}" if board.terms.occasion else size, 24
        )
        edge, factions = (
            _("%(name)s's edge"),
            [faction_name(each.army, board.catalogue) for each in board.sides],
        )
        self.near_edge, self.far_edge = (
            _fitted(f"{edge % {'name': names[side]}} · {factions[side]}", 22) for side in (near, enemy(near))
        )
        self.inch = INSIDE / self.table.width
        self.foot = TABLE_TOP + round(self.table.depth * self.inch)
        self.scale_bar = round(12 * self.inch, 1)
        self.pieces = [_painted(piece) for piece in self.picture.pieces]

        entries: list[tuple[str, Painted | str]] = [
            (str(piece.label), _painted(self.picture.drawn(piece, self._sample(piece.kind))))
            for piece in board.standing
        ]
        # By side, since both armies may be of one faction.
        sides = [side for side in SIDES if board.sides[side].maku]
        self.makus = [
            (at, MAKU_COLOURS[side]) for side, (at, _) in zip(sides, self.picture.makus, strict=True)
        ]
        entries += [(_("Near maku") if side == near else _("Far maku"), MAKU_COLOURS[side]) for side in sides]
        entries += [(_("Deployment zone"), "zone")] * bool(self.picture.deployment_zones)
        first = self.foot + 150
        self.key = [
            (MARGIN + n % KEY_COLUMNS * INSIDE // KEY_COLUMNS, first + n // KEY_COLUMNS * KEY_ROW, *entry)
            for n, entry in enumerate(entries)
        ]
        self.height = (self.key[-1][1] if self.key else first - KEY_ROW) + MARGIN + 10

    def _sample(self, kind: str) -> Shape:
        """A small piece for the key, drawn about the picture's origin."""
        top = self.table.depth
        if kind == "river":
            return River(((-2.5, top - 1), (-1, top + 0.3), (1, top - 0.3), (2.5, top + 1)))
        return Ellipse(0, top, 7.6, 5.6)


def _painted(piece: Drawn) -> Painted:
    fills = CONTOURS.get(piece.kind, (f"url(#{piece.kind})",))
    return piece, [(rx, ry, fill) for (_, rx, ry), fill in zip(piece.rings, fills, strict=False)]


def _fitted(text: str, size: int) -> Caption:
    """SVG does not wrap, so a long line is set smaller."""
    text = NOT_XML.sub(" ", text)
    ems = sum(
        1.1 if c.isupper() or c in "mw@%" or unicodedata.east_asian_width(c) != "Na" else 0.66 for c in text
    )
    return Caption(text, min(size, int(INSIDE / ems)))

"""Putting things on the table. Every position is typed and shown from the player's own side."""

from dataclasses import replace
from typing import ClassVar

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from core.engine.game import Refused
from pregame.forms.base import Inches, PregameForm
from pregame.rules import placement
from pregame.rules.computer.planning import maku_spot
from pregame.rules.deployment import SetMaku
from pregame.rules.fitting import LARGEST, MOST_BENDS, SMALLEST
from pregame.rules.shapes import Ellipse, Point, River, Shape, turned
from pregame.rules.sites import first_site
from pregame.rules.state import Action

MOUTH = MOST_BENDS + 1  # The number in the names of a river's last two fields.


def figure(number: float) -> str:
    return f"{round(number, 2) + 0:g}"


def point_in(form: forms.BaseForm, suffix: int | str = "") -> Point | None:
    """The position in a pair of fields, or None if both are empty."""
    x, y = (form.cleaned_data.get(f"{axis}{suffix}") for axis in "xy")
    if (x is None) != (y is None):
        raise Refused("pregame.half-a-position", f"{'x' if x is None else 'y'}{suffix}")
    return None if x is None or y is None else (x, y)


def position_fields(point: Point | None, suffix: int | str = "", required: bool = True) -> dict[str, Inches]:
    x, y = map(figure, point) if point else (None, None)
    return {
        f"x{suffix}": Inches(label=_("From your left"), required=required, initial=x),
        f"y{suffix}": Inches(label=_("From your edge"), required=required, initial=y),
    }


def _river_labels(n: int) -> tuple[str, str]:
    if n == 0:
        return _("Source, from your left"), _("Source, from your edge")
    if n == MOUTH:
        return _("Mouth, from your left"), _("Mouth, from your edge")
    return _("Bend %(n)s, from your left") % {"n": n}, _("Bend %(n)s, from your edge") % {"n": n}


def _slider(label: str, initial: float, least: float, most: float, step: float) -> forms.Field:
    widget = forms.NumberInput({"type": "range", "min": least, "max": most, "step": step})
    return forms.FloatField(label=label, initial=figure(initial), widget=widget)


class PlaceForm(PregameForm):
    name = "place"
    makes: ClassVar[type] = placement.Place
    resizes = True

    @cached_property
    def start(self) -> Shape:
        return turned(first_site(self.board, self.side), self.board.terms.table, self.side)

    def add_fields(self) -> None:
        if self.board.terms.real_table:
            return
        if isinstance(self.start, River):
            first, *bends, last = self.start.points
            points = [first, *bends, *[None] * (MOST_BENDS - len(bends)), last]
            for n, point in enumerate(points):
                if point or self.resizes:
                    self.fields.update(position_fields(point, n, required=n in (0, MOUTH)))
                    self.fields[f"x{n}"].label, self.fields[f"y{n}"].label = _river_labels(n)
            return
        self.fields.update(position_fields(self.start.centre))
        if self.resizes:
            self.fields["width"] = _slider(_("Length"), self.start.width, SMALLEST, LARGEST, 0.5)
            self.fields["height"] = _slider(_("Width"), self.start.height, SMALLEST, LARGEST, 0.5)
        self.fields["angle"] = _slider(_("Turn"), self.start.angle, 0, 179, 1)

    @property
    def is_river(self) -> bool:
        return isinstance(self.start, River)

    def action(self) -> Action:
        terms = self.board.terms
        return self.makes(None if terms.real_table else turned(self._shape(), terms.table, self.side))

    def _shape(self) -> Shape:
        if isinstance(self.start, Ellipse):
            return replace(self.start, **self.cleaned_data)
        return River(tuple(point for n in range(MOUTH + 1) if (point := point_in(self, n))))


class MovePieceForm(PlaceForm):
    name, makes = "shift", placement.MovePiece
    resizes = False

    @property
    def reach(self) -> int:
        return placement.REACH[self.board.pieces[-1].reply or 0]

    @cached_property
    def start(self) -> Shape:
        placed = self.board.pieces[-1].placed
        assert placed
        return turned(placed, self.board.terms.table, self.side)


class MakuForm(PregameForm):
    name, makes = "maku", SetMaku

    def add_fields(self) -> None:
        if spot := maku_spot(self.board, self.side):
            self.fields.update(position_fields(self.board.terms.table.turned_point(spot, self.side)))

    def action(self) -> Action:
        spot = point_in(self)
        return SetMaku(spot and self.board.terms.table.turned_point(spot, self.side))

"""Putting things on the table. Every position is typed and shown from the player's own side."""

from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from django import forms

from core.engine.game import Refused
from pregame.forms.base import Inches, PregameForm
from pregame.rules import placement
from pregame.rules.computer.planning import maku_spot
from pregame.rules.deployment import Deployed, SetMaku
from pregame.rules.fitting import LARGEST, MOST_BENDS, SMALLEST
from pregame.rules.shapes import Ellipse, Point, River, Shape, turned
from pregame.rules.sites import first_site
from pregame.rules.state import Action

RIVER_POINTS = ["Source", *(f"Bend {n + 1}" for n in range(MOST_BENDS)), "Mouth"]
ACROSS, UP = "From your left", "From your edge"


def figure(number: float) -> str:
    return f"{round(number, 2) + 0:g}"


def point_in(form: forms.BaseForm, suffix: int | str = "") -> Point | None:
    """The position in a pair of fields, or None if both are empty."""
    x, y = (form.cleaned_data.get(f"{axis}{suffix}") for axis in "xy")
    if (x is None) != (y is None):
        raise Refused("pregame.half-a-position", f"{'x' if x is None else 'y'}{suffix}")
    return None if x is None or y is None else (x, y)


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
                    for axis, label, number in zip("xy", (ACROSS, UP), point or (None, None), strict=True):
                        self.fields[f"{axis}{n}"] = Inches(
                            label=f"{RIVER_POINTS[n]}, {label.lower()}",
                            required=n in (0, len(points) - 1),
                            initial=None if number is None else figure(number),
                        )
            return
        self.fields["x"] = Inches(label=ACROSS, initial=figure(self.start.x))
        self.fields["y"] = Inches(label=UP, initial=figure(self.start.y))
        if self.resizes:
            self.fields["width"] = _slider("Length", self.start.width, SMALLEST, LARGEST, 0.5)
            self.fields["height"] = _slider("Width", self.start.height, SMALLEST, LARGEST, 0.5)
        self.fields["angle"] = _slider("Turn", self.start.angle, 0, 179, 1)

    @property
    def is_river(self) -> bool:
        return isinstance(self.start, River)

    @property
    def sliders(self) -> list[Any]:
        return [field for field in self if field.name in ("width", "height", "angle")]

    @property
    def positions(self) -> list[Any]:
        return [field for field in self if isinstance(field.field, Inches)]

    def action(self) -> Action:
        table = self.board.terms.table
        made: Action = self.makes(
            None if self.board.terms.real_table else turned(self._shape(), table, self.side)
        )
        return made

    def _shape(self) -> Shape:
        if isinstance(self.start, Ellipse):
            return replace(self.start, **self.cleaned_data)
        return River(tuple(point for n in range(len(RIVER_POINTS)) if (point := point_in(self, n))))


class MovePieceForm(PlaceForm):
    name, makes = "shift", placement.MovePiece
    resizes = False

    @cached_property
    def start(self) -> Shape:
        placed = self.board.pieces[-1].placed
        assert placed
        return turned(placed, self.board.terms.table, self.side)


class AskToDiscardForm(PregameForm):
    name, makes = "discard", placement.AskToDiscard


class AgreeToDiscardForm(PregameForm):
    name, makes = "agree", placement.AgreeToDiscard


class RemovePieceForm(PregameForm):
    name, makes = "remove", placement.RemovePiece


class LeavePieceForm(PregameForm):
    name, makes = "leave", placement.LeavePiece


class MakuForm(PregameForm):
    name, makes = "maku", SetMaku

    def add_fields(self) -> None:
        if spot := maku_spot(self.board, self.side):
            x, y = self.board.terms.table.turned_point(spot, self.side)
            self.fields["x"] = Inches(label=ACROSS, initial=figure(x))
            self.fields["y"] = Inches(label=UP, initial=figure(y))

    def action(self) -> Action:
        spot = point_in(self)
        return SetMaku(spot and self.board.terms.table.turned_point(spot, self.side))


class DeployedForm(PregameForm):
    name, makes = "deployed", Deployed

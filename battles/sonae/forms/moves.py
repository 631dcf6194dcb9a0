"""Each move of a battle as a form. `about` is the axes in which the page shows the table."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from battles.sonae.presenters.axes import Axes
from battles.sonae.presenters.picture import terrain_titles
from battles.sonae.presenters.prospects import Prospect
from battles.sonae.rules import actions, deployment, ground
from battles.sonae.rules.actions import Action
from battles.sonae.rules.scenario import check_piece
from battles.sonae.rules.state import Board, Piece, Sonae, Spot, View
from core.engine.forms import MoveForm
from core.engine.game import Refused
from core.engine.taps import TapForm
from core.ui.forms import pick_one
from pregame.rules.shapes import Ellipse, Point, River, Shape

FLAGS = {0: False, 1: True}
TAPS: tuple[type[TapForm[View, Action]], ...] = (
    TapForm.of("activate", actions.Activate),
    TapForm.of("end-turn", actions.EndTurn),
    TapForm.of("react", actions.React),
    TapForm.of("decline", actions.Decline),
    TapForm.of("finish", actions.Finish),
    TapForm.of("ready", actions.Ready, lambda *terrain_seen: terrain_seen),
    TapForm.of("concede", actions.Concede),
    TapForm.of("automatic", actions.SetAutomatic, lambda picks, reactions: (FLAGS[picks], FLAGS[reactions])),
    TapForm.of("shoot", actions.Shoot, lambda target, aimed, face: (target, FLAGS[aimed], face)),
    TapForm.of("assault", actions.Assault, lambda target, aimed, face: (target, FLAGS[aimed], face)),
    TapForm.of("rearrange", actions.Rearrange, lambda *bases: (bases,)),
    TapForm.of("pick", actions.Pick, lambda *bases: (bases,)),
)
# A move in a battle with no map.
March: type[TapForm[View, Action]] = TapForm.of(
    "march", actions.Move, lambda leaves: (None, None, FLAGS[leaves])
)


class Measure(forms.FloatField):
    """A text box that also reads a decimal comma."""

    def __init__(self, label: str, most: float) -> None:
        wrong = _("Enter a number from 0 to %(most)d.") % {"most": most}
        super().__init__(
            label=label,
            min_value=0,
            max_value=most,
            required=False,
            widget=forms.TextInput({"inputmode": "decimal"}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), wrong),
        )

    def clean(self, value: Any) -> Any:
        return super().clean(value.strip().replace(",", ".") if isinstance(value, str) else value)


@dataclass(frozen=True)
class Preview:
    """Where something would stand, and what to say of that."""

    spot: Spot
    note: str
    shape: Shape | None = None  # Given for a piece of terrain.


class PointForm(MoveForm[View, Action]):
    """A point on the table and a facing, which a tap fills in."""

    about: Axes

    @property
    def board(self) -> Board:
        return self.seen.board

    def add_fields(self) -> None:
        self.fields["x"] = Measure(_("Across"), self.board.table.width)
        self.fields["y"] = Measure(_("Up"), self.board.table.depth)
        self.fields["bearing"] = Measure(_("Facing"), 360)

    @property
    def point(self) -> Point | None:
        x, y = self.cleaned_data["x"], self.cleaned_data["y"]
        if (x is None) != (y is None):
            raise Refused("sonae.half-a-point", "x" if x is None else "y")
        return None if x is None else self.about.own((x, y))

    @property
    def facing(self) -> float | None:
        bearing = self.cleaned_data["bearing"]
        return None if bearing is None else self.about.turned(bearing)

    def preview(self) -> Preview:
        """Says where the move would end, or raises Refused."""
        raise NotImplementedError


class Move(PointForm):
    name, makes = "move", actions.Move

    def preview(self) -> Preview:
        point, sonae = self.point, self.board.actor
        prospect = Prospect(self.board, sonae)
        spot = (
            ground.snap(self.board, sonae, point, self.facing) if point else prospect.usual_move(self.facing)
        )
        if spot is None:
            raise Refused("sonae.no-room", lord=sonae.lord)
        after = prospect.at(spot)
        if after.sonae.disengaged:
            return Preview(spot, _("Out of a melee, it may neither shoot nor assault this turn."))
        if not after.openings:
            return Preview(spot, _("From there it has no enemy in reach."))
        return Preview(spot, _("From there it can %(attacks)s.") % {"attacks": after.best})

    def action(self) -> Action:
        spot = self.preview().spot
        return actions.Move(spot.centre, spot.facing)


class Place(PointForm):
    """One of the player's sonae or, numbered after the sonae, a piece of terrain."""

    name, makes = "place", actions.Place

    def add_fields(self) -> None:
        super().add_fields()
        board = self.board
        things = [(each.id, each.lord) for each in board.army(self.seen.viewer or 0)]
        things += enumerate(terrain_titles(board), len(board.sonae))
        self.fields["choose"] = pick_one(_("What to move"), things, initial=things[0][0])

    def preview(self) -> Preview:
        things: list[Sonae | Piece] = [*self.board.sonae, *self.board.terrain]
        point, thing = self.point, things[self.cleaned_data["choose"]]
        if point is None:
            raise Refused("sonae.no-point", "x")
        if isinstance(thing, Piece):
            shape = self._shifted(thing.shape, point)
            check_piece(replace(thing, shape=shape), self.board.table)
            # An oval faces across its length.
            facing = shape.angle - 90 if isinstance(shape, Ellipse) else self.about.turned(0)
            centre = Spot(*point, facing if self.facing is None else self.facing)
            return Preview(centre, _("%(piece)s will lie there.") % {"piece": thing.title}, shape)
        spot = deployment.snap_place(self.board, thing, point, self.facing)
        if spot is None:
            raise Refused("sonae.no-room", lord=thing.lord)
        return Preview(spot, _("%(lord)s will stand there.") % {"lord": thing.lord})

    def action(self) -> Action:
        preview, number = self.preview(), self.cleaned_data["choose"]
        if preview.shape:
            return actions.ShiftTerrain(number - len(self.board.sonae), preview.shape)
        return actions.Place(number, preview.spot.centre, preview.spot.facing)

    def _shifted(self, shape: Shape, to: Point) -> Shape:
        if isinstance(shape, Ellipse):
            angle = shape.angle if self.facing is None else (self.facing + 90) % 180
            return replace(shape, x=to[0], y=to[1], angle=angle)
        # A river slides sideways, so that its ends stay on their edges.
        xs, ys = zip(*shape.points, strict=True)
        across = abs(xs[-1] - xs[0]) >= self.board.table.width
        by = (0, to[1] - sum(ys) / len(ys)) if across else (to[0] - sum(xs) / len(xs), 0)
        return River(tuple((round(x + by[0], 2), round(y + by[1], 2)) for x, y in shape.points))

"""Going first, and selecting terrain."""

from collections import Counter
from typing import ClassVar

from django.forms import BoundField
from django.utils.translation import gettext as _

from core.ui.forms import WholeNumber, pick_one
from pregame.forms.base import PregameForm
from pregame.rules import selection
from pregame.rules.figures import PIECES, PieceKind
from pregame.rules.placement import RollForPiece
from pregame.rules.state import Action


class GoFirstForm(PregameForm):
    name, makes = "going_first", selection.GoFirst

    def add_fields(self) -> None:
        self.fields["accept"] = pick_one(
            _("Go first"), [("yes", _("Yes")), ("no", _("No"))], coerce="yes".__eq__
        )


class SelectTerrainForm(PregameForm):
    name = "selection"
    makes: ClassVar[type] = selection.SelectTerrain
    shares_draft = True

    @property
    def allowed(self) -> range:
        return selection.pieces_allowed(self.board, self.side)

    def add_fields(self) -> None:
        sealed = Counter(self.seen.secrets.selection if self.board.step == "selection" else ())
        for id, kind in PIECES.items():
            initial = sealed[id] or None
            self.fields[id] = WholeNumber(
                label=str(kind.label), required=False, min_value=0, max_value=99, initial=initial
            )
            self.fields[id].widget.attrs |= {"placeholder": "0", "aria-label": str(kind.label)}

    @property
    def rows(self) -> list[tuple[PieceKind, int, BoundField]]:
        room = selection.room_for(self.board, self.side)
        return [(kind, room[id], self[id]) for id, kind in PIECES.items()]

    def action(self) -> Action:
        return self.makes(tuple(id for id in PIECES for _ in range(self.cleaned_data[id] or 0)))


class ReplacementsForm(SelectTerrainForm):
    name, makes = "replacement", selection.PickReplacements


class RollForPieceForm(PregameForm):
    """The page draws its field as a button for each kind that is left."""

    name, makes = "piece", RollForPiece

    def add_fields(self) -> None:
        self.fields["kind"] = pick_one(_("Piece"), ((id, id) for id in PIECES), coerce=str)

    @property
    def left(self) -> list[tuple[PieceKind, int]]:
        return [(PIECES[id], count) for id, count in Counter(self.force.to_place).items()]

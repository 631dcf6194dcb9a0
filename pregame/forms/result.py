"""Recording the battle's result."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext as _

from core.engine.game import Refused, digest
from core.ui.forms import WholeNumber, pick_one
from pregame.forms.base import PregameForm
from pregame.rules.result import ConfirmResult, ReportResult
from pregame.rules.state import SIDES, Action, Result, enemy


class ReportForm(PregameForm):
    name, makes = "report", ReportResult

    def add_fields(self) -> None:
        labels: dict[int, Sequence[str]] = {
            self.side: (_("I won"), _("Units I lost"), _("My general was killed")),
            enemy(self.side): (
                _("My opponent won"),
                _("Units my opponent lost"),
                _("My opponent's general was killed"),
            ),
        }
        if self.about:
            named = _("%(name)s won"), _("Units %(name)s lost"), _("%(name)s's general was killed")
            labels = {side: [each % {"name": self.about[side]} for each in named] for side in SIDES}
        choices = [*((str(side), each[0]) for side, each in labels.items()), ("draw", _("It was a draw"))]
        self.fields["winner"] = pick_one(_("Who won?"), choices, coerce=str)
        for side, each in labels.items():
            self.fields[f"lost{side}"] = WholeNumber(label=each[1])
        for side, each in labels.items():
            self.fields[f"killed{side}"] = forms.BooleanField(label=each[2], required=False)
        if said := self.board.result:
            # Not the fields' own initials, or each new report would wipe a correction half typed.
            self.initial = {"winner": "draw" if said.winner is None else str(said.winner)}
            for side in SIDES:
                self.initial[f"lost{side}"] = said.units_lost[side]
                self.initial[f"killed{side}"] = said.general_killed[side]

    def shows(self) -> object:
        return self.board.result is not None

    def action(self) -> Action:
        given = self.cleaned_data
        winner = None if given["winner"] == "draw" else int(given["winner"])
        return ReportResult(
            Result(winner, (given["lost0"], given["lost1"]), (given["killed0"], given["killed1"]))
        )


class ConfirmForm(PregameForm):
    name, makes = "confirm", ConfirmResult

    def add_fields(self) -> None:
        self.fields["report"] = forms.CharField(initial=digest(self.board.result), widget=forms.HiddenInput)

    def action(self) -> Action:
        assert self.board.result
        if self.cleaned_data["report"] != digest(self.board.result):
            # Shown afresh, so that the next tap confirms what is now on the page.
            self.data = {"report": digest(self.board.result)}
            raise Refused("pregame.report-changed")
        return ConfirmResult(self.board.result)

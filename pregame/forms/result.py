"""Recording the battle's result."""

from django import forms

from core.engine.game import Refused, digest
from core.ui.forms import WholeNumber, pick_one
from pregame.forms.base import PregameForm
from pregame.rules.result import ConfirmResult, ReportResult
from pregame.rules.state import Action, Result, enemy


class ReportForm(PregameForm):
    name, makes = "report", ReportResult

    def add_fields(self) -> None:
        own, other = self.side, enemy(self.side)
        who = {own: "I", other: "My opponent"}
        whose = {own: "My", other: "My opponent's"}
        lost = {own: "Units I lost", other: "Units my opponent lost"}
        if self.about:
            who = dict(enumerate(self.about))
            whose = {side: f"{name}'s" for side, name in who.items()}
            lost = {side: f"Units {name} lost" for side, name in who.items()}
        choices = [*((str(side), f"{name} won") for side, name in who.items()), ("draw", "It was a draw")]
        self.fields["winner"] = pick_one("Who won?", choices, coerce=str)
        for side in who:
            self.fields[f"lost{side}"] = WholeNumber(label=lost[side])
        for side in who:
            label = f"{whose[side]} general was killed"
            self.fields[f"killed{side}"] = forms.BooleanField(label=label, required=False)
        if said := self.board.result:
            # Not the fields' own initials, or each new report would wipe a correction half typed.
            self.initial = {"winner": "draw" if said.winner is None else str(said.winner)}
            for side in who:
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

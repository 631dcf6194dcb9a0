"""The moves on a set-up's page."""

from typing import Any

from django.utils.translation import gettext as _

from battles.banzai.forms.fields import KEYS, counters_field
from battles.banzai.rules.aftermath import Aftermath
from battles.banzai.rules.clash import NAMES
from battles.banzai.rules.game import Action, Roll, State
from battles.banzai.rules.solo import Solo
from core.engine.forms import MoveForm
from core.engine.taps import TapForm
from core.ui.forms import pick_one


class RollForm(TapForm[State, Action]):
    name, makes = "roll", Roll

    def read(self, *parts: Any) -> Action:
        return Roll(*parts)


class SoloForm(TapForm[State, Action]):
    name, makes = "solo", Solo

    def read(self, *parts: Any) -> Action:
        return Solo(*parts)


class AftermathForm(MoveForm[State, Action]):
    name, makes = "aftermath", Aftermath

    def add_fields(self) -> None:
        self.fields["victor"] = pick_one(_("Who won?"), enumerate(NAMES))
        if not self.seen.clash:
            for key, army in zip(KEYS, NAMES, strict=True):
                self.fields[key] = counters_field(_("%(army)s's counters") % {"army": army})

    def action(self) -> Action:
        data, clash = self.cleaned_data, self.seen.clash
        oda, anti = (force.counters for force in clash.forces) if clash else (data[key] for key in KEYS)
        return Aftermath(data["victor"], (oda, anti))


AIDS = (SoloForm, AftermathForm)

"""The forms on a set-up's page."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from battles.banzai.forms.clash import KEYS, counters_field
from battles.banzai.rules import aids
from battles.banzai.rules.aids import Aftermath, Solo
from battles.banzai.rules.clash import NAMES
from battles.banzai.rules.game import Action, Roll, State
from core.engine.forms import MoveForm
from core.engine.taps import TapForm
from core.ui.forms import WholeNumber, pick_one

RollForm: type[TapForm[State, Action]] = TapForm.of("roll", Roll, lambda *part: part)
SoloForm: type[TapForm[State, Action]] = TapForm.of("solo", Solo, lambda question: (question,))
FACES = {"front": _("Front"), "flank": _("Flank"), "rear": _("Rear")}


class CountForm(forms.Form):
    usual = WholeNumber(label=_("Its usual dice"), min_value=0, max_value=20, initial=3)
    down = WholeNumber(label=_("Figures down"), min_value=0, max_value=9, initial=0)
    against = pick_one(_("It attacks the enemy's"), FACES.items(), str, initial="front")

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="count-%s", use_required_attribute=False)

    def count(self) -> aids.Count | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        return aids.count_dice(data["usual"], data["against"], data["down"])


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

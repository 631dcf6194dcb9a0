"""The dice count for the optional combat rules."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from battles.banzai.rules import combat
from core.ui.forms import WholeNumber, pick_one

FACES = {"front": _("Front"), "flank": _("Flank"), "rear": _("Rear")}


class CountForm(forms.Form):
    usual = WholeNumber(label=_("Its usual dice"), min_value=0, max_value=20, initial=3)
    down = WholeNumber(label=_("Figures down"), min_value=0, max_value=9, initial=0)
    against = pick_one(_("It attacks the enemy's"), FACES.items(), str, initial="front")

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="count-%s", use_required_attribute=False)

    def count(self) -> combat.Count | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        return combat.count_dice(data["usual"], data["against"], data["down"])

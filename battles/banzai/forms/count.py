"""The dice count for the optional combat rules."""

from django import forms
from django.http import QueryDict

from battles.banzai.rules import combat
from core.ui.forms import WholeNumber, pick_one


class CountForm(forms.Form):
    usual = WholeNumber(label="Its usual dice", min_value=0, max_value=20, initial=3)
    down = WholeNumber(label="Figures down", min_value=0, max_value=9, initial=0)
    against = pick_one(
        "It attacks the enemy's", [(way, way.capitalize()) for way in combat.EXTRA_DICE], str, initial="front"
    )

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="count-%s", use_required_attribute=False)

    def count(self) -> combat.Count | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        return combat.count_dice(data["usual"], data["against"], data["down"])

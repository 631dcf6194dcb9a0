"""The card editor's forms."""

from typing import Any

from django import forms

from armies.rules.limits import name_fault
from battles.honour.forms.base import menu, tick
from battles.honour.models import NAME_LENGTH
from battles.honour.presenters.diagrams import DIAGRAMS
from battles.honour.rules.cards import LONGEST, ORDERS, Card
from core.ui.forms import WholeNumber

ORDER_CHOICES = [(order, order.title()) for order in ORDERS]


class Words(forms.CharField):
    """Line breaks become spaces. The rules check the length, so that nothing pasted is cut off."""

    def __init__(self, part: str, label: str, hint: str = "", rows: int = 0) -> None:
        widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput()
        super().__init__(
            label=label, required=False, widget=widget, help_text=f"{hint} Up to {LONGEST[part]} characters."
        )

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class DeckNameForm(forms.Form):
    use_required_attribute = False
    name = forms.CharField(
        label="The deck's name", max_length=NAME_LENGTH, error_messages={"required": "Give it a name."}
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if fault := name_fault(name):
            raise forms.ValidationError(fault)
        return name


class CardForm(forms.Form):
    use_required_attribute = False
    name = Words("name", "Name")
    japanese = Words("japanese", "Japanese name", "Optional.")
    order = menu("Required order", ORDER_CHOICES, str)
    bonus = Words("bonus", "Bonus", "What it gives on the table.", rows=3)
    history = Words("history", "Historical use", rows=2)
    diagram = menu(
        "Diagram", [("", "None"), *((id, name) for id, (name, _) in DIAGRAMS.items())], str, required=False
    )
    least_units = WholeNumber(label="Least units", required=False)
    least_horse = WholeNumber(label="Least units of horse", required=False)
    least_lost = WholeNumber(label="Least losses, per cent", required=False)
    outnumbered = tick("Its army must have fewer units than the enemy")
    steady = tick("None of its units may be shaken")
    restriction = Words(
        "restriction", "Any other restriction", "The player is asked whether it is met.", rows=2
    )
    turns = WholeNumber(label="Turns that it must be held", required=False)
    then = menu(
        "The order that must follow", [("", "Any"), *ORDER_CHOICES], str, required=False, empty_value=None
    )
    pips = WholeNumber(label="Pips gained on that order", required=False)

    def card(self) -> Card:
        numbers = (name for name, field in self.fields.items() if isinstance(field, WholeNumber))
        parts: dict[str, Any] = {name: self.cleaned_data[name] or 0 for name in numbers}
        return Card(**self.cleaned_data | parts)

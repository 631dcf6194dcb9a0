"""The card editor's forms."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from armies.rules.limits import name_fault
from battles.companion.forms.fields import menu, tick
from battles.companion.models import NAME_LENGTH
from battles.companion.presenters.diagrams import DIAGRAMS
from battles.companion.rules.cards import LONGEST, ORDER_NAMES, Card
from core.ui.forms import WholeNumber

ROOM = _("Up to {most} characters.")
ORDER_CHOICES = list(ORDER_NAMES.items())


class Words(forms.CharField):
    """Line breaks become spaces. The rules check the length, so that nothing pasted is cut off."""

    def __init__(self, part: str, label: Any, hint: Any = ROOM, rows: int = 0) -> None:
        widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput()
        super().__init__(
            label=label, required=False, widget=widget, help_text=format_lazy(hint, most=LONGEST[part])
        )

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class DeckNameForm(forms.Form):
    use_required_attribute = False
    name = forms.CharField(
        label=_("The deck's name"), max_length=NAME_LENGTH, error_messages={"required": _("Give it a name.")}
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if fault := name_fault(name):
            raise forms.ValidationError(str(fault))
        return name


class CardForm(forms.Form):
    use_required_attribute = False
    name = Words("name", _("Name"))
    japanese = Words("japanese", _("Japanese name"), _("Optional. Up to {most} characters."))
    order = menu(_("Required order"), ORDER_CHOICES, str)
    bonus = Words("bonus", _("Bonus"), _("What it gives on the table. Up to {most} characters."), rows=3)
    history = Words("history", _("Historical use"), rows=2)
    diagram = menu(
        _("Diagram"),
        [("", _("None")), *((id, name) for id, (name, _blocks) in DIAGRAMS.items())],
        str,
        required=False,
    )
    least_units = WholeNumber(label=_("Least units"), required=False)
    least_horse = WholeNumber(label=_("Least units of horse"), required=False)
    least_lost = WholeNumber(label=_("Least losses, per cent"), required=False)
    outnumbered = tick(_("Its army must have fewer units than the enemy"))
    steady = tick(_("None of its units may be shaken"))
    restriction = Words(
        "restriction",
        _("Any other restriction"),
        _("The player is asked whether it is met. Up to {most} characters."),
        rows=2,
    )
    turns = WholeNumber(label=_("Turns that it must be held"), required=False)
    then = menu(
        _("The order that must follow"),
        [("", _("Any")), *ORDER_CHOICES],
        str,
        required=False,
        empty_value=None,
    )
    pips = WholeNumber(label=_("Pips gained on that order"), required=False)

    def card(self) -> Card:
        numbers = (name for name, field in self.fields.items() if isinstance(field, WholeNumber))
        parts: dict[str, Any] = {name: self.cleaned_data[name] or 0 for name in numbers}
        return Card(**self.cleaned_data | parts)

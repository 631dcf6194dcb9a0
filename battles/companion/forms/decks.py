"""The card editor's forms."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from armies.rules.limits import name_fault
from battles.companion.diagrams import DIAGRAMS
from battles.companion.forms.base import menu, optional_menu, tick
from battles.companion.rules.cards import LONGEST, LONGEST_DECK_NAME, ORDER_NAMES, Card
from core.ui.forms import WholeNumber

ROOM = _("Up to {most} characters.")


class CardText(forms.CharField):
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
        label=_("The deck's name"),
        max_length=LONGEST_DECK_NAME,
        error_messages={"required": _("Give it a name.")},
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if fault := name_fault(name):
            raise forms.ValidationError(str(fault))
        return name


class CardForm(forms.Form):
    use_required_attribute = False
    name = CardText("name", _("Name"))
    japanese = CardText("japanese", _("Japanese name"), _("Optional. Up to {most} characters."))
    order = menu(_("Required order"), ORDER_NAMES.items(), str)
    bonus = CardText("bonus", _("Bonus"), _("What it gives on the table. Up to {most} characters."), rows=3)
    history = CardText("history", _("Historical use"), rows=2)
    diagram = optional_menu(_("Diagram"), _("None"), ((id, name) for id, (name, _blocks) in DIAGRAMS.items()))
    least_units = WholeNumber(label=_("Least units"), required=False)
    least_horse = WholeNumber(label=_("Least units of horse"), required=False)
    least_lost = WholeNumber(label=_("Least losses, per cent"), required=False)
    outnumbered = tick(_("Its army must have fewer units than the enemy"))
    steady = tick(_("None of its units may be shaken"))
    restriction = CardText(
        "restriction",
        _("Any other restriction"),
        _("The player is asked whether it is met. Up to {most} characters."),
        rows=2,
    )
    turns = WholeNumber(label=_("Turns that it must be held"), required=False)
    then = optional_menu(_("The order that must follow"), _("Any"), ORDER_NAMES.items())
    pips = WholeNumber(label=_("Pips gained on that order"), required=False)

    def card(self) -> Card:
        """A field that was left blank takes the card's default."""
        return Card(**{part: value for part, value in self.cleaned_data.items() if value is not None})

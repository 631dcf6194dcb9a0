"""The form that begins a list, and the fields that it shares with the builder."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from armies.rules import limits
from armies.rules.catalogue import Catalogue, standard_catalogue
from core.ui.forms import WholeNumber


def name_field(required: bool = False) -> forms.Field:
    def check(name: str) -> None:
        if fault := limits.name_fault(name):
            raise forms.ValidationError(str(fault))

    field = forms.CharField(required=required, error_messages={"required": _("Give the list a name.")})
    field.validators = [check]
    return field


def notes_field() -> forms.Field:
    too_long = format_lazy(_("Notes have at most {most:,} characters."), most=limits.LONGEST_NOTES)
    errors = {"max_length": too_long}
    return forms.CharField(required=False, max_length=limits.LONGEST_NOTES, error_messages=errors)


def limit_field(**options: Any) -> forms.Field:
    errors = {
        "invalid": _("Enter a whole number, or nothing for no limit."),
        "max_value": format_lazy(_("Enter {most:,} or less."), most=limits.HIGHEST_LIMIT),
    }
    return WholeNumber(
        required=False, min_value=0, max_value=limits.HIGHEST_LIMIT, error_messages=errors, **options
    )


def faction_field(catalogue: Catalogue) -> forms.Field:
    return forms.ChoiceField(
        label=_("Faction"),
        choices=[(faction.id, faction.name) for faction in catalogue.factions],
        error_messages={
            "required": _("Choose a faction."),
            "invalid_choice": _("Choose one of these factions."),
        },
    )


def rating_field(catalogue: Catalogue) -> forms.Field:
    label = _("Rating %(rating)s, %(points)s pts")
    return forms.TypedChoiceField(
        coerce=int,
        choices=[(str(each.rating), label % dict(each)) for each in catalogue.leaders],
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose one of these ratings.")),
    )


class NewListForm(forms.Form):
    faction = faction_field(standard_catalogue())
    limit = limit_field(label=_("Points limit"), initial=800, help_text=_("Leave it empty for no limit."))

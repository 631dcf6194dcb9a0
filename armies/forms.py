"""The fields of the builder, and the form that begins a list."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from armies.rules.catalogue import Catalogue
from armies.rules.limits import HIGHEST_LIMIT, LONGEST_NOTES, name_fault
from core.ui.forms import WholeNumber


def _check_name(name: str) -> None:
    if fault := name_fault(name):
        raise forms.ValidationError(str(fault))


def limit_field(**options: Any) -> forms.Field:
    errors = {
        "invalid": _("Enter a whole number, or nothing for no limit."),
        "max_value": format_lazy(_("Enter {most:,} or less."), most=HIGHEST_LIMIT),
    }
    return WholeNumber(required=False, min_value=0, max_value=HIGHEST_LIMIT, error_messages=errors, **options)


def faction_field(catalogue: Catalogue) -> forms.ChoiceField:
    errors = {"required": _("Choose a faction."), "invalid_choice": _("Choose one of these factions.")}
    choices = [(faction.id, faction.name) for faction in catalogue.factions]
    return forms.ChoiceField(label=_("Faction"), choices=choices, error_messages=errors)


def rating_field(catalogue: Catalogue) -> forms.ChoiceField:
    errors = dict.fromkeys(("required", "invalid_choice"), _("Choose one of these ratings."))
    label = _("Rating %(rating)s, %(points)s pts")
    choices = [(each.rating, label % dict(each)) for each in catalogue.leaders]
    return forms.TypedChoiceField(coerce=int, choices=choices, error_messages=errors)


# A field holds no value, so these serve every list.
NAME = forms.CharField(required=False)
LIST_NAME = forms.CharField(error_messages={"required": _("Give the list a name.")})
NAME.validators = LIST_NAME.validators = [_check_name]
LIMIT = limit_field()
TOO_LONG = format_lazy(_("Notes have at most {most:,} characters."), most=LONGEST_NOTES)
NOTES = forms.CharField(required=False, max_length=LONGEST_NOTES, error_messages={"max_length": TOO_LONG})


class NewListForm(forms.Form):
    def __init__(self, catalogue: Catalogue, data: Any, limit_help: str) -> None:
        super().__init__(data)
        self.fields["faction"] = faction_field(catalogue)
        self.fields["limit"] = limit_field(label=_("Points limit"), initial=800, help_text=limit_help)

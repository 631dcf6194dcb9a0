"""The form that begins a list, and the fields that it shares with the builder."""

from typing import Any

from django import forms

from armies.rules import limits
from armies.rules.catalogue import Catalogue, standard_catalogue
from core.ui.forms import WholeNumber


def name_field(required: bool = False) -> forms.Field:
    def check(name: str) -> None:
        if fault := limits.name_fault(name):
            raise forms.ValidationError(fault)

    field = forms.CharField(required=required, error_messages={"required": "Give the list a name."})
    field.validators = [check]
    return field


def notes_field() -> forms.Field:
    errors = {"max_length": f"Notes have at most {limits.LONGEST_NOTES:,} characters."}
    return forms.CharField(required=False, max_length=limits.LONGEST_NOTES, error_messages=errors)


def limit_field(**options: Any) -> forms.Field:
    errors = {
        "invalid": "Enter a whole number, or nothing for no limit.",
        "max_value": f"Enter {limits.HIGHEST_LIMIT:,} or less.",
    }
    return WholeNumber(
        required=False, min_value=0, max_value=limits.HIGHEST_LIMIT, error_messages=errors, **options
    )


def faction_field(catalogue: Catalogue) -> forms.Field:
    return forms.ChoiceField(
        choices=[(faction.id, faction.name) for faction in catalogue.factions],
        error_messages={"required": "Choose a faction.", "invalid_choice": "Choose one of these factions."},
    )


class NewListForm(forms.Form):
    faction = faction_field(standard_catalogue())
    limit = limit_field(label="Points limit", initial=800, help_text="Leave it empty for no limit.")

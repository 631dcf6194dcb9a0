"""Fields that several forms share."""

from typing import Any

from django import forms

from battles.banzai.rules.clash import MOST_COUNTERS
from core.ui.forms import WholeNumber, pick_one

KEYS = ("oda", "anti")


def menu(label: str, choices: Any, coerce: Any = str, **options: Any) -> forms.Field:
    return pick_one(label, choices, coerce, widget=forms.Select({"aria-label": label}), **options)


def counters_field(label: Any) -> forms.Field:
    return WholeNumber(label=label, min_value=1, max_value=MOST_COUNTERS, initial=4)

"""Fields and choices that several forms share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.ui.forms import pick_one

PIP_DIE_CHOICES = [("d4", _("D4")), ("d6", _("D6")), ("average", _("Average die")), ("d6+1", _("D6+1"))]


def menu(label: Any, choices: Iterable[tuple[Any, Any]], coerce: Any = int, **options: Any) -> forms.Field:
    return pick_one(label, choices, coerce, widget=forms.Select, **options)


def tick(label: Any, **options: Any) -> forms.Field:
    return forms.BooleanField(label=label, required=False, **options)

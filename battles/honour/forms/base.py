from collections.abc import Iterable
from typing import Any

from django import forms

from battles.companion.forms.base import Tap
from battles.honour.rules.pips import PIP_DICE
from core.ui.forms import pick_one

PIP_DIE_CHOICES = [(die, name[0].upper() + name[1:]) for die, (name, _) in PIP_DICE.items()]


def menu(label: str, choices: Iterable[tuple[Any, Any]], coerce: Any = int, **options: Any) -> forms.Field:
    return pick_one(label, choices, coerce, widget=forms.Select, **options)


def tick(label: str, **options: Any) -> forms.Field:
    return forms.BooleanField(label=label, required=False, **options)


class YesOrNo(Tap):
    """Its value is an id, and then 1 or 0."""

    def read(self, *parts: Any) -> Any:
        id, answer = parts
        return self.makes(int(id), {0: False, 1: True}[answer])

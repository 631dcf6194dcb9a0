"""The base of a battle's forms, and the fields that they share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.companion.rules.game import Action
from battles.companion.rules.moves import own_sides
from battles.companion.rules.state import Board, View
from core.engine.forms import MoveForm
from core.ui.forms import pick_one

PIP_DIE_CHOICES = [("d4", _("D4")), ("d6", _("D6")), ("average", _("Average die")), ("d6+1", _("D6+1"))]


def menu(label: Any, choices: Iterable[tuple[Any, Any]], coerce: Any = int, **options: Any) -> forms.Field:
    return pick_one(label, choices, coerce, widget=forms.Select, **options)


def optional_menu(
    label: Any, blank: Any, choices: Iterable[tuple[Any, Any]], coerce: Any = str
) -> forms.Field:
    """A menu whose first choice, `blank`, gives None."""
    return menu(label, [("", blank), *choices], coerce, required=False, empty_value=None)


def tick(label: Any, **options: Any) -> forms.Field:
    return forms.BooleanField(label=label, required=False, **options)


class BattleForm(MoveForm[View, Action]):
    """A form for one of a battle's actions. Its `about` holds the sides' names."""

    outlasts_a_moment = True

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def own_sides(self) -> list[int]:
        return own_sides(self.seen)

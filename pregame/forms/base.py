from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from core.engine.forms import MoveForm
from pregame.rules.state import Action, Board, Force, View

# The code of an error that is a question to the player, and no fault of theirs.
ASKS = "asks"


class PregameForm(MoveForm[View, Action]):
    """On one device, `about` is the two players' names."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.about:
            # Or on Back a browser would put the last holder's choices into the next one's form.
            for field in self.fields.values():
                field.widget.attrs.setdefault("autocomplete", "off")

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def side(self) -> int:
        assert self.seen.viewer is not None
        return self.seen.viewer

    @property
    def force(self) -> Force:
        return self.board.sides[self.side]


def button_form(name: str, makes: type) -> type[PregameForm]:
    """The form of an action that has no parts."""
    return type(f"{makes.__name__}Form", (PregameForm,), {"name": name, "makes": makes})


class Inches(forms.FloatField):
    default_error_messages = {
        "required": gettext_lazy("Enter a number of inches."),
        "invalid": gettext_lazy("Enter a number of inches, such as 12 or 7.5."),
    }

    def __init__(self, **options: Any) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off", "class": "number"}
        super().__init__(widget=forms.TextInput(attributes), **options)

    def to_python(self, value: Any) -> Any:
        # Many phones offer a comma for the decimal point.
        return super().to_python(value.strip().rstrip('"″').replace(",", ".") if value else value)

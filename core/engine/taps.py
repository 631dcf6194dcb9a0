"""Moves that take one tap."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from django import forms

from core.engine.forms import MoveForm, MoveForms
from core.engine.game import Action, Refused, View
from core.text.messages import Message

GONE = Message("engine.no-longer-possible")


class TapForm(MoveForm[View, Action]):
    """One of many buttons, anywhere on the page: <button form="tap-NAME" name="tap" value="...">.

    The value is the action's parts, with spaces between. engine/taps.html draws the form itself, once.
    """

    only_buttons = True

    @classmethod
    def of(cls, name: str, makes: type, arguments: Callable[..., Iterable[Any]] | None = None) -> type[Self]:
        """Makes a tap's form. `arguments` turns its parts into the action's, if they are not just numbers."""

        def read(self: Self, *parts: Any) -> Any:
            return makes(*arguments(*parts)) if arguments else cls.read(self, *parts)

        body = {"name": name, "makes": makes, "read": read, "__module__": makes.__module__}
        return type(f"{makes.__name__}Tap", (cls,), body)

    def add_fields(self) -> None:
        # A page offers dozens of taps, and draws the field of none.
        if self.is_bound:
            self.fields["tap"] = forms.CharField(required=False, max_length=200)

    def action(self) -> Action:
        """Whole numbers are read as such. By default they are the action's parts, in order."""
        words = self.cleaned_data["tap"].split()
        try:
            return self.read(*(int(word) if word.lstrip("-").isdecimal() else word for word in words))
        except (TypeError, ValueError, LookupError):
            raise Refused(GONE) from None

    def read(self, *parts: Any) -> Action:
        if not all(isinstance(part, int) for part in parts):
            raise ValueError(parts)
        made: Action = self.makes(*parts)
        return made


def tap_context(moves: MoveForms) -> dict[str, Any]:
    """The forms, for a template. A tap has no form on the screen, so its refusal is the page's."""
    offered, refused = moves.forms, moves.refused_form
    errors = refused.errors.values() if isinstance(refused, TapForm) else ()
    return {
        "forms": offered,
        "taps": [form for form in offered.values() if isinstance(form, TapForm)],
        "can": {name.replace("-", "_"): form for name, form in offered.items()},
        "refused_form": refused if refused and refused.name in offered else None,
        "refusal": moves.refusal or next((each[0] for each in errors), None),
    }

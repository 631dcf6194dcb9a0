from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.rules.elements import TYPES, troops
from campaigns.rules.state import View
from core.engine.forms import ANY_MOMENT, MoveForm
from core.engine.services import MovedOn
from core.text.messages import Message
from core.ui.forms import WholeNumber, pick_one

Choices = Iterable[tuple[Any, object]]
UNPICKED = ("", _("Pick…"))


class CampaignForm(MoveForm[View, Any]):
    def __init__(self, seen: View, *arguments: Any, **options: Any) -> None:
        self.board, self.side, self.army = seen.board, seen.side, seen.clan.army
        super().__init__(seen, *arguments, **options)
        if self.fits_any_moment:
            self.moment = f"{ANY_MOMENT}-{self.concerns()}"
            sent = self.data.get("moment", "")
            if sent.startswith(f"{ANY_MOMENT}-") and sent != self.moment:
                raise MovedOn

    def concerns(self) -> str:
        """Whom a form that fits any moment is good for. A deputy's page may be their other clan's by now."""
        return str(self.side)

    def named(self, sides: Iterable[int]) -> list[tuple[int, str]]:
        return [(side, self.board.clan_name(side)) for side in sides]

    def add_select(self, name: str, label: Any, choices: Choices, coerce: Any = str, **options: Any) -> None:
        self.fields[name] = select(label, choices, coerce, **options)


def button_form(name: str, makes: type) -> type[CampaignForm]:
    """The form of an action that has no parts."""
    body = {"name": name, "makes": makes, "only_buttons": True}
    return type(f"{makes.__name__}Form", (CampaignForm,), body)


class Count(NamedTuple):
    """A stepper's row."""

    field: str
    type: str
    troops: str
    most: int


class ElementsForm(CampaignForm):
    """A form with a count for each type of element."""

    held: Sequence[str] = ()  # What the army has already.

    def add_counts(self, initial: Iterable[str] = (), most: Mapping[str, int] | None = None) -> None:
        counts, most = Counter(initial), most or dict.fromkeys(TYPES, 999)
        self.counts = [Count(type, type, troops_label(type), most[type]) for type in TYPES if most.get(type)]
        self.fields |= {each.field: count_field(each.troops, counts[each.type], 999) for each in self.counts}

    def elements(self) -> tuple[str, ...]:
        return tuple(type for type in TYPES for _ in range(self.cleaned_data.get(type) or 0))


def count_field(label: str, initial: int, most: int) -> forms.Field:
    field = WholeNumber(label=label, required=False, min_value=0, max_value=most, initial=initial or None)
    field.widget.attrs |= {"placeholder": "0", "aria-label": label}
    return field


def select(label: Any, choices: Choices, coerce: Any = str, blank: Any = None, **options: Any) -> forms.Field:
    """A drop-down list. With `blank` for the label of an empty choice it is optional, and may give None."""
    if blank:
        choices, options["required"] = [("", blank), *choices], False
    return pick_one(label, choices, coerce, widget=forms.Select, empty_value=None, **options)


def yes_or_no(**options: Any) -> forms.Field:
    """The value of whichever button was pressed. The field itself is never drawn."""
    return pick_one("", same(("yes", "no")), coerce="yes".__eq__, **options)


def same(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def type_choices() -> list[tuple[str, str]]:
    return [(type, f"{type}: {troops(type)}") for type in TYPES]


def troops_label(type: str) -> str:
    return str(Message("campaign.heading", phrase=troops(type)))

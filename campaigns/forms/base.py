from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.rules.elements import TYPES, troops
from campaigns.rules.position import Army
from campaigns.rules.state import Board, View
from core.engine.forms import MoveForm
from core.text.messages import Message
from core.ui.forms import WholeNumber, pick_one


class CampaignForm(MoveForm[View, Any]):
    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def side(self) -> int:
        return self.seen.side

    @property
    def army(self) -> Army | None:
        return self.seen.clan.army

    def named(self, sides: Iterable[int]) -> list[tuple[int, str]]:
        return [(side, self.board.clan_name(side)) for side in sides]


class ElementsForm(CampaignForm):
    """A form with a count for each type of element."""

    def add_counts(self, initial: Iterable[str] = (), most: Mapping[str, int] | None = None) -> None:
        counts = Counter(initial)
        self.most = most or dict.fromkeys(TYPES, 999)
        for type in TYPES:
            if self.most.get(type):
                self.fields[type] = count_field(troops_label(type), counts[type], 999)

    @property
    def counts(self) -> list[dict[str, Any]]:
        return [
            {"code": type, "field": self[type], "most": self.most[type]}
            for type in TYPES
            if type in self.fields
        ]

    def elements(self) -> tuple[str, ...]:
        return tuple(type for type in TYPES for _ in range(self.cleaned_data.get(type) or 0))


def count_field(label: str, initial: int, most: int) -> forms.Field:
    field = WholeNumber(label=label, required=False, min_value=0, max_value=most, initial=initial or None)
    field.widget.attrs |= {"placeholder": "0", "aria-label": label}
    return field


def select(label: str, choices: Iterable[tuple[Any, str]], coerce: Any = str, **options: Any) -> forms.Field:
    """A drop-down list. With `required=False`, its empty choice gives None."""
    return pick_one(label, choices, coerce, widget=forms.Select, empty_value=None, **options)


def yes_or_no(**options: Any) -> forms.Field:
    """The value of whichever button was pressed. The field itself is never drawn."""
    return pick_one("", same(("yes", "no")), coerce="yes".__eq__, **options)


def blank() -> tuple[str, str]:
    return "", _("Pick…")


def same(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def type_choices() -> list[tuple[str, str]]:
    return [(type, f"{type}: {troops(type)}") for type in TYPES]


def troops_label(type: str) -> str:
    return str(Message("campaign.heading", phrase=troops(type)))

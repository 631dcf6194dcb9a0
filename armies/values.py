"""The parts of a list that are typed or chosen, such as its name, its limit or a leader's rating.

A new value comes with the one that it is meant to replace, so that no tab overwrites another unseen.
"""

import dataclasses
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from armies.forms import faction_field, limit_field, name_field, notes_field, rating_field
from armies.rules.army import Army, Clan, Unit
from armies.rules.catalogue import Catalogue

# A field holds no value, so these serve every list.
NAME, LIST_NAME, LIMIT, NOTES = name_field(), name_field(required=True), limit_field(), notes_field()


@dataclass
class BadValue(Exception):
    """A refused value, which is shown again in its field."""

    id: str
    typed: str
    reason: str
    conflict: bool = False


@dataclass(frozen=True)
class Value:
    id: str
    label: str
    field: forms.Field = dataclasses.field(compare=False)
    current: str | int | None
    placeholder: str = ""

    @property
    def text(self) -> str:
        return "" if self.current is None else str(self.current)

    @property
    def choices(self) -> list[tuple[str, str]]:
        return list(getattr(self.field, "choices", ()))

    def clean(self, typed: str, was: str) -> Any:
        """Returns the new value, unless it is invalid or the saved one is no longer `was`."""
        try:
            new = self.field.clean(normalize_newlines(typed).strip())
        except forms.ValidationError as invalid:
            raise BadValue(self.id, typed, invalid.messages[0]) from None
        if new != self.current and not self._is(was):
            raise BadValue(self.id, typed, self._conflict(), conflict=True)
        return new

    def _is(self, text: str) -> bool:
        try:
            same = normalize_newlines(text) == normalize_newlines(self.text)
            return same or bool(self.field.clean(normalize_newlines(text).strip()) == self.current)
        except forms.ValidationError:
            return False

    def _conflict(self) -> str:
        if not self.text:
            return _("This was cleared in another tab. Save again to use yours instead.")
        if self.field is NOTES:  # The other notes are shown whole, beside these.
            return _("This was changed in another tab. Save again to use yours instead.")
        saved = {"value": dict(self.choices).get(self.text, self.text)}
        return _("This was changed to “%(value)s” in another tab. Save again to use yours instead.") % saved


def list_values(army: Army, catalogue: Catalogue) -> dict[str, Value]:
    values = (
        Value("name", _("List name"), LIST_NAME, army.name),
        Value("faction", _("Faction"), faction_field(catalogue), army.faction),
        Value("house", _("House"), NAME, army.house, _("Its name")),
        Value("limit", _("Points limit"), LIMIT, army.limit, _("None")),
        notes_value(army.notes),
    )
    return {value.id: value for value in values}


def notes_value(notes: str) -> Value:
    return Value("notes", _("Notes"), NOTES, notes, _("Your plan, its history, what is left to paint"))


def general_value(name: str) -> Value:
    return Value("general", _("General's name"), NAME, name, _("Name your general"))


def leader_value(clan: Clan, number: int = 0) -> Value:
    label = _("Leader of clan %(number)s") % {"number": number}
    return Value(f"leader-{clan.id}", label, NAME, clan.leader, _("Name its leader"))


def rating_value(clan: Clan, catalogue: Catalogue, number: int = 0) -> Value:
    label = _("Rating of clan %(number)s") % {"number": number}
    return Value(f"rating-{clan.id}", label, rating_field(catalogue), clan.rating)


def unit_value(unit: Unit) -> Value:
    return Value(f"unit-{unit.id}", _("Its name"), NAME, unit.name)

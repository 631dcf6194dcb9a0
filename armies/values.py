"""The parts of a list that are typed or chosen, such as its name, its limit or a leader's rating.

A new value comes with the one that it is meant to replace, so that no tab overwrites another unseen.
"""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from armies.forms import NOTES


@dataclass
class BadValue(Exception):
    """A refused value, which is shown again in its field."""

    id: str
    typed: str
    reason: str
    conflict: bool = False


def clean(id: str, typed: str, was: str, field: forms.Field, saved: str | int | None) -> Any:
    """Returns the new value, unless it is invalid or the saved one is no longer `was`."""
    try:
        new = field.clean(normalize_newlines(typed).strip())
    except forms.ValidationError as invalid:
        raise BadValue(id, typed, invalid.messages[0]) from None
    if new != saved and not _stands_for(was, field, saved):
        raise BadValue(id, typed, _conflict(field, saved), conflict=True)
    return new


def _stands_for(text: str, field: forms.Field, saved: str | int | None) -> bool:
    try:
        same = normalize_newlines(text) == normalize_newlines("" if saved is None else str(saved))
        return same or bool(field.clean(normalize_newlines(text).strip()) == saved)
    except forms.ValidationError:
        return False


def _conflict(field: forms.Field, saved: str | int | None) -> str:
    if saved in (None, ""):
        return _("This was cleared in another tab. Save again to use yours instead.")
    if field is NOTES:  # The other notes are shown whole, beside these.
        return _("This was changed in another tab. Save again to use yours instead.")
    shown = {"value": dict(getattr(field, "choices", ())).get(saved, saved)}
    return _("This was changed to “%(value)s” in another tab. Save again to use yours instead.") % shown

"""The form that takes the file of a catalogue or a deck, and the way on for a file of another kind."""

from collections.abc import Callable
from typing import Generic, TypeVar

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from armies.formats.documents import LARGEST_DOCUMENT
from armies.formats.kinds import WrongKind
from armies.formats.list_file import Unreadable
from core.ui.forms import Upload

# Where each kind of file goes: a route, the place on its page, and the words of a link to it.
IMPORTS = {
    "army": ("armies:import", "", _("Import a list")),
    "catalogue": ("armies:catalogues", "#import", _("Import a catalogue")),
    "collection": ("armies:collection", "#import", _("Import a collection")),
    "deck": ("battles:decks", "#import", _("Import a deck")),
}

T = TypeVar("T")


def with_way_on(fault: Unreadable) -> str:
    """Words a refusal. A file of another kind gets a link to its own import."""
    if not isinstance(fault, WrongKind):
        return str(fault)
    route, place, words = IMPORTS[fault.found]
    return format_html('{} <a href="{}{}">{}</a>', fault, reverse(route), place, words)


class FileForm(forms.Form, Generic[T]):
    """It is bound only by its own button, so it can share a page. Draw it with armies/file_form.html."""

    file = Upload(_("Its file"))

    read: T

    def __init__(self, request: HttpRequest, reader: Callable[[bytes], T]) -> None:
        super().__init__(*((request.POST, request.FILES) if "import" in request.POST else ()))
        self.reader = reader
        self.fields["file"].widget.attrs["autofocus"] = self.is_bound

    def clean_file(self) -> None:
        if (file := self.cleaned_data["file"]) is None:
            raise forms.ValidationError(_("Choose a file."))
        try:
            self.read = self.reader(file.read(LARGEST_DOCUMENT + 1))
        except Unreadable as fault:
            raise forms.ValidationError(with_way_on(fault)) from None

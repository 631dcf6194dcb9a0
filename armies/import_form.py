"""The form that takes a list by paste or file."""

from collections.abc import Iterable
from typing import Any

from django import forms

from armies.formats import LARGEST_FILE, ListFile, Unreadable, check_fits, read_list
from armies.formats.decoding import decode
from armies.rules.catalogue import Catalogue
from sengoku.play.game import Refused, digest
from sengoku.ui.forms import Upload

HINT = "Paste typed text, the cells of a spreadsheet, or JSON."


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 12, "autocapitalize": "off", "spellcheck": "false", "placeholder": HINT}
        ),
    )
    file = Upload("Or choose a file")

    # A mark of the text that the last file gave. While that is unchanged, another file may replace it.
    loaded = forms.CharField(required=False, widget=forms.HiddenInput)

    read: ListFile
    faulty_line: int | None = None

    def __init__(self, *data: Any, catalogues: Iterable[Catalogue] = ()) -> None:
        super().__init__(*data)
        self.catalogues = catalogues

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        # A browser sends each line end as two bytes, which should not count against the limit.
        text = text.replace("\r\n", "\n")
        if file is not None and text.strip() and digest(text) != self.cleaned_data["loaded"]:
            self.add_error("text", "Both a file and a pasted list were sent. Import one at a time.")
        elif file is None and not text.strip():
            self.add_error("text", "Paste a list here, or choose a file.")
        elif file is None:
            self._read(text.encode(errors="replace"))
        else:
            data = file.read(LARGEST_FILE + 1)
            try:
                text = decode(data)
            except Unreadable as fault:
                self.add_error("file", str(fault))
            else:
                # No page can fill in a file's field, so its text goes on in the box, where it can be mended.
                self.data = {"text": text, "loaded": digest(text)}
                self._read(data)

    def _read(self, data: bytes) -> None:
        try:
            self.read = read_list(data, self.catalogues)
            check_fits(self.read.army, self.read.catalogue)
        except Refused as refusal:
            self.add_error("text", refusal.reason)
        except Unreadable as fault:
            self.faulty_line = fault.line
            self.add_error("text", str(fault))

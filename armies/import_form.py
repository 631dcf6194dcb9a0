"""The form that takes a list by paste or file, with the answers to what was unsure in it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.formats import ListFile, Unreadable, check_fits, review_list
from armies.formats.decoding import LARGEST_FILE, decode
from armies.rules.catalogue import Catalogue
from core.engine.game import Refused, digest
from core.ui.forms import Upload

HINT = _("Paste typed text, the cells of a spreadsheet, or JSON.")


class ImportForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a list"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 12, "autocapitalize": "off", "spellcheck": "false", "placeholder": HINT}
        ),
    )
    file = Upload(_("Or choose a file"))

    # A digest of the text that the last file gave. While that is unchanged, another file may replace it.
    loaded = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    # Pairs of `question=choice`: those so far, and the one just tapped.
    answers = forms.CharField(required=False, max_length=20_000, widget=forms.HiddenInput)
    answer = forms.CharField(required=False)

    read: ListFile
    faulty_line = 0

    def __init__(self, *data: Any, catalogues: Iterable[Catalogue] = ()) -> None:
        super().__init__(*data)
        self.catalogues = catalogues

    @property
    def mark(self) -> str:
        """A digest of the text and answers, so that only what was reviewed is saved."""
        return digest(ascii((self.data["text"], self.data["answers"])))

    def clean(self) -> None:
        if self.errors:
            return None
        text, file, loaded = (self.cleaned_data[name] for name in ("text", "file", "loaded"))
        # A browser sends each line end as two bytes, which should not count against the limit.
        text = text.replace("\r\n", "\n")
        if file is not None and text.strip() and digest(text) != loaded:
            both = _("Both a file and a pasted list were sent. Import one at a time.")
            return self.add_error("text", both)
        if file is not None:
            try:
                text = decode(file.read(LARGEST_FILE + 1))
            except Unreadable as fault:
                return self.add_error("file", str(fault))
            loaded = digest(text)
        if not text.strip():
            return self.add_error("text", _("Paste a list here, or choose a file."))
        pairs = [*self.cleaned_data["answers"].split(","), self.cleaned_data["answer"]]
        # No page can fill in a file's field, so its text goes on in the box, where it can be mended.
        self.data = {"text": text, "loaded": loaded, "answers": self.cleaned_data["answers"]}
        return self._read(text, dict(pair.partition("=")[::2] for pair in pairs))

    def _read(self, text: str, answers: Mapping[str, str]) -> None:
        try:
            self.read = review_list(text, self.catalogues, answers)
            check_fits(self.read.army, self.read.catalogue)
        except Refused as refusal:
            self.add_error("text", str(refusal))
        except Unreadable as fault:
            self.faulty_line = fault.line
            self.add_error("text", str(fault))
        else:
            given = ",".join(f"{each.key}={each.answer}" for each in self.read.questions if each.answer)
            self.data = {**self.data, "answers": given}

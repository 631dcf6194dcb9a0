"""The form that takes a list by paste or file, with the answers to what was unsure in it."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.file_form import with_way_on
from armies.formats import ListFile, Unreadable, check_fits, review_list
from armies.formats.battlescribe.parsing import parse
from armies.formats.battlescribe.unpacking import is_roster, pack, unpack
from armies.formats.decoding import LARGEST_FILE
from armies.formats.reading import ENOUGH_BYTES, text_in
from armies.rules.catalogue import Catalogue
from core.engine.game import Refused, digest
from core.ui.forms import Upload

HINT = _("Paste typed text, the cells of a spreadsheet, or JSON.")
# A roster's choices, zipped, are smaller than its list is as JSON. This leaves room for base 64.
LARGEST_PACKED = 2 * LARGEST_FILE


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
    # A roster is no text to mend, and is large. Its choices alone go on from page to page, zipped.
    roster = forms.CharField(required=False, widget=forms.HiddenInput)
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
        return digest(ascii((self.data["text"], self.data["roster"], self.data["answers"])))

    def clean(self) -> None:
        if self.errors:
            return None
        text, file, loaded = (self.cleaned_data[name] for name in ("text", "file", "loaded"))
        # A browser sends each line end as two bytes, which should not count against the limit.
        text = text.replace("\r\n", "\n")
        if file is not None and text.strip() and digest(text) != loaded:
            both = _("Both a file and a pasted list were sent. Import one at a time.")
            return self.add_error("text", both)
        try:
            if file is not None:
                self._take_file(file.read(ENOUGH_BYTES))
            elif is_roster(text):
                self._take_roster(text)
            elif text.strip():
                self._take_text(text, loaded)
            elif self.cleaned_data["roster"]:
                self._take_roster(_unpacked(self.cleaned_data["roster"]))
            else:
                self.add_error("text", _("Paste a list here, or choose a file."))
        except Unreadable as fault:
            self.add_error("text" if file is None and text.strip() else "file", with_way_on(fault))
        return None

    def _take_file(self, data: bytes) -> None:
        if is_roster(data):
            self._take_roster(data)
        else:
            self._take_text(text := text_in(data), digest(text))

    def _take_text(self, text: str, loaded: str) -> None:
        # No page can fill in a file's field, so its text goes on in the box, where it can be mended.
        self.data = {"text": text, "loaded": loaded, "roster": "", "answers": self.cleaned_data["answers"]}
        try:
            self.data["answers"] = self._read(text)
        except Unreadable as fault:
            self.faulty_line = fault.line
            self.add_error("text", with_way_on(fault))

    def _take_roster(self, data: bytes | str) -> None:
        choices = parse(unpack(data)).as_xml()
        try:
            answers = self._read(choices)
        except Unreadable as fault:
            raise Unreadable(fault.message) from None  # Its line is no line of the player's file.
        if len(packed := b64encode(pack(choices)).decode()) > LARGEST_PACKED:
            raise Unreadable("list.too-large")
        self.data = {"text": "", "loaded": "", "roster": packed, "answers": answers}

    def _read(self, text: str) -> str:
        """Reads the list, and gives the answers that still apply to it."""
        pairs = [*self.cleaned_data["answers"].split(","), self.cleaned_data["answer"]]
        self.read = review_list(text, self.catalogues, dict(pair.partition("=")[::2] for pair in pairs))
        try:
            check_fits(self.read.army, self.read.catalogue)
        except Refused as refusal:
            raise Unreadable(refusal.message) from None
        return ",".join(f"{each.key}={each.answer}" for each in self.read.questions if each.answer)


def _unpacked(packed: str) -> bytes:
    try:
        return b64decode(packed)
    except ValueError:
        raise Unreadable("list.roster.damaged-zip") from None

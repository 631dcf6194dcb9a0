"""The lines of a collection as a form. Only what was changed on the page is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from armies.file_form import with_way_on
from armies.formats import Unreadable
from armies.formats.collection_file import read_collection
from armies.formats.documents import LARGEST_DOCUMENT
from armies.rules.holdings import KINDS, LARGEST_UNIT, MOST_OWNED, Holdings
from core.text.messages import Message
from core.ui.forms import Upload, WholeNumber

# The least and the most of each of a line's numbers.
COLUMNS = {"owned": (0, MOST_OWNED), "painted": (0, MOST_OWNED), "size": (1, LARGEST_UNIT)}


@dataclass(frozen=True)
class Row:
    key: str
    name: str
    # By column.
    typed: dict[str, str]
    errors: dict[str, list[str]]
    usual_size: int
    units: int


class CollectionForm(forms.Form):
    def __init__(self, request: HttpRequest, names: Mapping[str, str], holdings: Holdings) -> None:
        """`names` are those of the page's lines, by key."""
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))
        self.names, self.holdings = names, holdings
        # What the page showed at first. One field holds it all, since a post may have only so many.
        self.shown = dict(parse_qsl(self.data.get("was", "")))
        self.fields["file"] = Upload(_("Import a collection"))
        self.edited: dict[str, tuple[str, str]] = {}
        for key in names:
            for column, (least, most) in COLUMNS.items():
                name = f"{column}-{key}"
                # A box that was left alone follows the collection, which another device may have changed.
                if name in self.data and self.data[name].strip() != self._first_shown(key, column):
                    self.fields[name] = WholeNumber(required=False, min_value=least, max_value=most)
                    self.edited[name] = key, column

    def _stored(self, key: str, column: str) -> str:
        value = getattr(self.holdings[key], column)
        return "" if value is None or (column == "owned" and not value) else str(value)

    def _first_shown(self, key: str, column: str) -> str:
        return self.shown.get(f"{column}-{key}", "") if "was" in self.data else self._stored(key, column)

    @property
    def was(self) -> str:
        stored = {f"{column}-{key}": self._stored(key, column) for key in self.names for column in COLUMNS}
        return urlencode({name: value for name, value in stored.items() if value})

    def clean_file(self) -> Holdings | None:
        if not (upload := self.cleaned_data["file"]):
            if "import" in self.data:
                raise forms.ValidationError(_("Choose a file to import."))
            return None
        try:
            return read_collection(upload.read(LARGEST_DOCUMENT + 1))
        except Unreadable as fault:
            raise forms.ValidationError(with_way_on(fault)) from None

    def clean(self) -> None:
        for name, (key, column) in self.edited.items():
            if name not in self.cleaned_data:
                continue
            typed, now = self.cleaned_data[name], self._stored(key, column)
            owned = self.cleaned_data.get(f"owned-{key}", self.holdings[key].owned) or 0
            if now not in (self._first_shown(key, column), "" if typed is None else str(typed)):
                clash = _("This was changed to %(count)s on another page. Save again to use yours.")
                self.add_error(name, clash % {"count": now or _("nothing")})
            elif column == "painted" and (typed or 0) > owned and f"owned-{key}" not in self.errors:
                self.add_error(name, str(Message("army.collection.overpainted", owned=owned)))

    def applied_to(self, holdings: Holdings) -> Holdings:
        lines = {key: holdings[key] for key, _column in self.edited.values()}
        for name, (key, column) in self.edited.items():
            typed = self.cleaned_data[name]
            lines[key] = replace(lines[key], **{column: typed or 0 if column == "owned" else typed})
        holdings, file = holdings.with_lines(lines), self.cleaned_data["file"]
        return holdings if file is None else holdings.with_file(file)

    def rows(self) -> list[Row]:
        return [self._row(key, name) for key, name in self.names.items()]

    def _row(self, key: str, name: str) -> Row:
        values, errors = {}, {}
        for column in COLUMNS:
            field = f"{column}-{key}"
            values[column] = self.data[field] if field in self.edited else self._stored(key, column)
            if field in self.errors:
                errors[column] = [str(error) for error in self.errors[field]]
        usual = KINDS[key].usual_size if key in KINDS else 1
        return Row(key, name, values, errors, usual, int(self.holdings.units_in(key)))

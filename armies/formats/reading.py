"""Telling a list's format from its content."""

from collections.abc import Iterable

from armies.formats.csv_list import read_csv
from armies.formats.csv_syntax import separator_of
from armies.formats.decoding import decode
from armies.formats.json_list import read_json
from armies.formats.json_syntax import looks_like_json, unfenced
from armies.formats.list_file import ListFile
from armies.formats.text_list import read_text
from armies.rules.catalogue import Catalogue


def read_list(data: bytes, catalogues: Iterable[Catalogue] = ()) -> ListFile:
    """Read a list in any format that we know, legal or not. Raises `Unreadable`.

    Text and CSV can only name a club's catalogue, which must then be one of `catalogues`.
    """
    text = unfenced(decode(data))
    if looks_like_json(text):
        return read_json(text)
    if separator := separator_of(text):
        return read_csv(text, separator, catalogues)
    return read_text(text, catalogues)

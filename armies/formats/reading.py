"""Telling a list's format from its content."""

import re
from collections.abc import Iterable, Mapping

from armies.formats.csv_list import read_csv
from armies.formats.csv_syntax import separator_of
from armies.formats.decoding import decode, unfenced
from armies.formats.draft import Draft
from armies.formats.json_list import read_json
from armies.formats.list_file import ListFile, Unreadable
from armies.formats.text_list import read_text
from armies.rules.catalogue import Catalogue
from armies.rules.limits import LONGEST_NOTES
from core.engine.game import Refused

# Room for the largest list, with notes that are all line breaks.
MOST_LINES = LONGEST_NOTES + 2000
# A typed list may have a title such as "[800 pts] Takeda", so a bracket alone does not decide.
_JSON = re.compile(r'\A\s*(?:\{[ \t]*(?:["\'}\n]|$)|\[\s*(?:[][{"]|\d+\s*,|$))|"format"\s*:')


def read_list(data: bytes | str, catalogues: Iterable[Catalogue] = ()) -> ListFile:
    """Read a list, legal or not, where nobody can be asked. Raises `Unreadable`, with every unsure line."""
    file = review_list(data, catalogues)
    if file.unanswered:
        raise Unreadable("\n".join(map(str, file.unanswered)))
    return file


def review_list(
    data: bytes | str, catalogues: Iterable[Catalogue] = (), answers: Mapping[str, str] | None = None
) -> ListFile:
    """Read all that is sure or answered, and ask about the rest. Raises `Unreadable`.

    Text and CSV can only name a club's catalogue, which must then be one of `catalogues`.
    """
    text = unfenced(decode(data))
    if _JSON.search(text):
        try:
            return read_json(text)
        except Refused as refusal:
            raise Unreadable(refusal.reason) from None
    if len(re.findall(r"\S.*", text)) > MOST_LINES:
        raise Unreadable(f"A list has at most {MOST_LINES:,} lines.")
    draft = Draft(catalogues, answers or {})
    if separator := separator_of(text):
        read_csv(text, separator, draft)
    else:
        read_text(text, draft)
    return draft.finished()

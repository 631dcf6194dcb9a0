"""Reading a list in whichever format its content shows."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from armies.formats.battlescribe.parsing import parse
from armies.formats.battlescribe.reading import read_roster
from armies.formats.battlescribe.unpacking import LARGEST_ROSTER, is_new_recruits_json, is_roster, unpack
from armies.formats.csv_list import read_csv
from armies.formats.csv_syntax import separator_of
from armies.formats.decoding import decode
from armies.formats.draft import Draft
from armies.formats.json_list import read_json
from armies.formats.list_file import ListFile, Unreadable
from armies.formats.text_list import read_text
from armies.rules.catalogue import Catalogue
from armies.rules.limits import LONGEST_NOTES
from armies.rules.restrictions import judge
from core.engine.game import Refused

# One byte more than any list's file may hold, which is enough to refuse it.
ENOUGH_BYTES = LARGEST_ROSTER + 1
# Room for the largest list, with notes that are all line breaks.
MOST_LINES = LONGEST_NOTES + 2000
# A typed list may have a title such as "[800 pts] Takeda", so a bracket alone does not decide.
_JSON = re.compile(r'\A\s*(?:\{[ \t]*(?:["\'}\n]|$)|\[\s*(?:[][{"]|\d+\s*,|$))|"format"\s*:')


def read_list(data: bytes | str, catalogues: Iterable[Catalogue] = ()) -> ListFile:
    """Read a list, legal or not, where nobody can be asked. Raises `Unreadable`, with every unsure line."""
    file = review_list(data, catalogues)
    if unsure := file.unanswered:
        raise Unreadable(unsure[0].message, unsure[0].line, *unsure[1:])
    return file


def review_list(
    data: bytes | str, catalogues: Iterable[Catalogue] = (), answers: Mapping[str, str] = {}
) -> ListFile:
    """Read all that is sure or answered, and ask about the rest. Raises `Unreadable`.

    Text, CSV and rosters can only name a club's catalogue, which must then be one of `catalogues`.
    """
    draft = Draft(catalogues, answers)
    try:
        if is_roster(data):
            return read_roster(parse(unpack(data)), draft)
        text = text_in(data)
        if _JSON.search(text):
            return read_json(text)
        if len(re.findall(r"\S.*", text)) > MOST_LINES:
            raise Unreadable("list.too-many-lines", most=MOST_LINES)
        if separator := separator_of(text):
            read_csv(text, separator, draft)
        else:
            read_text(text, draft)
        return draft.finished()
    except Refused as refusal:
        raise Unreadable(refusal.message, draft.line) from None


def text_in(data: bytes | str) -> str:
    """The text of a list that is no roster."""
    # It is often too large for a list, which would be the less helpful thing to say.
    if is_new_recruits_json(data):
        raise Unreadable("list.roster.is-json")
    return decode(data)


def verdict_of(file: ListFile) -> dict[str, Any]:
    """A verdict as other programs get it, from the command line or the API."""
    verdict = judge(file.army, file.catalogue)
    violations = [{"code": each.code, "message": str(each.message)} for each in verdict.violations]
    told = {"remarks": file.remarks, "recomputed": file.recomputed}
    remarks = {key: list(map(str, each)) for key, each in told.items() if each}
    return {"points": verdict.points, "legal": verdict.legal, "violations": violations} | remarks

"""A collection as a file: one JSON object with an entry for each line. A bare number is whole units."""

import json
import re

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from armies.formats.documents import Document
from armies.formats.json_syntax import line_of, value_fault
from armies.formats.kinds import check_kind
from armies.formats.list_file import Unreadable, quoted
from armies.rules.holdings import KINDS, LARGEST_UNIT, MOST_BOXES, MOST_LINES, MOST_OWNED, Holdings, Line
from core.text.messages import Message

BOXES = "boxes:samurai-starter-army"
TYPE_ID = re.compile(r"(?=.{1,60}\Z)[a-z0-9]+(-[a-z0-9]+)*")


class Entry(BaseModel):
    model_config = ConfigDict(strict=True)

    owned: int = Field(ge=0, le=MOST_OWNED)
    painted: int | None = Field(None, ge=0)
    per_unit: int | None = Field(None, ge=1, le=LARGEST_UNIT)


def write_collection(holdings: Holdings) -> str:
    document: dict[str, object] = {BOXES: holdings.boxes} if holdings.boxes else {}
    for key, line in sorted(holdings.lines.items()):
        entry = {"owned": line.owned, "painted": line.painted, "per_unit": line.size}
        said = {name: value for name, value in entry.items() if value is not None}
        document[key] = said if key in KINDS or len(said) > 1 else line.owned
    return json.dumps(document, indent=2) + "\n"


def read_collection(data: bytes) -> Holdings:
    """Raises `Unreadable`. A type need not be known, since its catalogue may come later."""
    file = Document(data, "collection")
    text, document = file.text, file.parsed
    check_kind(document, "collection")
    if not isinstance(document, dict) or any(
        isinstance(document.get(key), str) for key in ("format", "name")
    ):
        raise Unreadable("list.file.foreign", wanted=file.name)
    boxes = document.pop(BOXES, 0)
    if type(boxes) is not int or not 0 <= boxes <= MOST_BOXES:
        raise Unreadable("list.collection.boxes", line_of(text, (BOXES,)), most=MOST_BOXES)
    if len(document) > MOST_LINES:
        raise Unreadable("army.collection.too-many-lines", most=MOST_LINES)
    if not document:
        raise Unreadable("list.collection.empty")
    return Holdings({key: _line(key, value, text) for key, value in document.items()}, boxes)


def _line(key: str, value: object, text: str) -> Line:
    def refusal(fault: Message, *path: str) -> Unreadable:
        return Unreadable("list.collection.entry", line_of(text, (key, *path)), key=quoted(key), fault=fault)

    if key not in KINDS and not TYPE_ID.fullmatch(key):
        raise refusal(Message("list.collection.bad-key", kinds=tuple(KINDS)))
    given = value if isinstance(value, dict) else {"owned": value}
    if unknown := [name for name in given if name not in Entry.model_fields]:
        raise refusal(Message("list.collection.unknown-key", key=quoted(unknown[0])), unknown[0])
    try:
        entry = Entry.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise refusal(value_fault(first), str(first["loc"][0])) from None
    if (entry.painted or 0) > entry.owned:
        raise refusal(Message("army.collection.overpainted", owned=entry.owned), "painted")
    return Line(entry.owned, entry.painted, entry.per_unit)

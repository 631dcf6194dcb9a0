"""What the JSON files of catalogues, collections and decks share: reading one safely, and writing one."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from armies.formats.decoding import decode
from armies.formats.json_syntax import line_of, parse, value_fault
from armies.formats.kinds import Kind, WrongKind, check_kind, kind_name, kind_of
from armies.formats.list_file import Unreadable, quoted
from core.text.messages import SENTENCES

LARGEST_DOCUMENT = 1024 * 1024
# Well above what any sound file has. Explaining the faults of more would take seconds.
MOST_OBJECTS, MOST_VALUES = 2000, 50_000
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
# The key finds a file that a comment was put above.
_JSON = re.compile(r'\A\s*(?:\{|\[\s*[]{"\[])|"format"\s*:')
# How a roster begins, and a heading that every typed or exported list has.
_LIST = re.compile(r"(?im)<roster\b|^(?:\[\w+\]|[^\w\n]){0,9}(?:faction|so-taisho)\b")

T = TypeVar("T")


def write_document(kind: Kind, content: Mapping[str, Any]) -> bytes:
    document = {"format": f"sengoku-{kind}/1", **content}
    return json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"


class Document:
    """A JSON file that should be of one kind. Whatever is wrong with it raises `Unreadable`."""

    def __init__(self, data: bytes, kind: Kind) -> None:
        self.kind, self.name = kind, kind_name(kind)
        try:
            self.text = self._text(data)
            self.parsed = parse(self.text)
        except Unreadable as fault:
            # Some of the list reader's refusals speak of a list, and have a twin that does not.
            twin = f"list.file.{fault.message.code.removeprefix('list.')}"
            raise (Unreadable(twin, fault.line) if twin in SENTENCES else fault) from None

    def _text(self, data: bytes) -> str:
        if data.startswith(b"PK\x03\x04"):
            if re.search(rb"(?i)\.ros", data[:300]):
                raise WrongKind("army", self.kind)
            raise Unreadable("list.file.zip")
        text = decode(data, LARGEST_DOCUMENT)
        if _JSON.search(text):
            bare = _STRING.sub("", text)
            if bare.count("{") > MOST_OBJECTS or bare.count(",") > MOST_VALUES:
                raise Unreadable("list.file.crowded", wanted=self.name)
            return text
        if re.search(r"<(?:catalogue|gameSystem)\b", text[:1000]):
            raise Unreadable("list.file.battlescribe")
        if _LIST.search(text):
            raise WrongKind("army", self.kind)
        raise Unreadable("list.file.foreign", wanted=self.name)

    def content(self) -> dict[str, Any]:
        """Returns all but the `format`, once the file has proved to be of the right kind."""
        check_kind(self.parsed, self.kind)
        if kind_of(self.parsed) is None:
            raise Unreadable("list.file.foreign", wanted=self.name)
        content, ours = dict(self.parsed), f"sengoku-{self.kind}/1"
        if (named := content.pop("format", ours)) != ours:
            raise Unreadable("list.file.later-format", self.line("format"), format=quoted(named), ours=ours)
        return content

    def read(self, shape: type[T], key: str = "") -> T:
        """Returns the content, or what a key of the file holds, as a model, a dataclass or a dict."""
        path, value = ((key,), self.parsed[key]) if key else ((), self.content())
        try:
            return TypeAdapter(shape).validate_json(json.dumps(value), strict=True, extra="forbid")
        except ValidationError as invalid:
            # A misspelt key explains the one that is missing.
            error = min(invalid.errors(), key=lambda each: each["type"] == "missing")
        place = (*path, *error["loc"])
        line = self.line(*place) if place else 0
        if fault := error.get("ctx", {}).get("error"):
            raise Unreadable("list.file.unusable", line, fault=fault.args[0])
        raise Unreadable(value_fault({**error, "loc": place}), line)

    def line(self, *path: str | int) -> int:
        return line_of(self.text, path)

"""What the rules have to say, as data: a code and named values, worded when it is shown.

Each package words its codes in a `messages.toml`, as whole sentences. An entry is a sentence, or a singular
and a plural that `count` chooses between. A field's format says how its value is written:

    {clans:and} {clans:or} {clans:commas}    a tuple, as a list
    {clan:capital}                           with a capital, to begin a sentence
    {rules:sentences}                        a tuple of whole sentences, one after another
    {line:quoted}                            an event, without its side's name or its full stop
    {at:@d MMM y}                            a date and time in ISO format, by a pattern of Babel's
    {goal:translated}                        prose from a data file
    {odds:.0%}                               as in `str.format`

Games store their messages, so a released code is never removed, and never given a new field.
"""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from importlib import resources
from string import Formatter
from typing import Any, TypeAlias, cast

from babel.dates import format_datetime
from babel.lists import format_list

from core.text.translation import babel_locale, gettext, ngettext

Value: TypeAlias = "str | int | float | Message | tuple[str | int | Message, ...]"

SENTENCES: dict[str, str | list[str]] = {}


def register_messages(namespace: str, package: str) -> None:
    """Reads the package's `*messages.toml`. Files and tables only sort the entries, and are not in a code."""
    for file in resources.files(package).iterdir():
        if file.name.endswith("messages.toml"):
            for table in tomllib.loads(file.read_text("utf-8")).values():
                SENTENCES.update({f"{namespace}.{key}": each for key, each in table.items()})


@dataclass(frozen=True, init=False)
class Message:
    code: str
    params: dict[str, Value]

    def __init__(self, code: str, /, **params: Value) -> None:
        vars(self).update(code=code, params=params)

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.params.items())))

    def __str__(self) -> str:
        return self.worded()

    def worded(self, **more: Value) -> str:
        entry = SENTENCES[self.code]
        count = cast(int, self.params.get("count"))
        sentence = gettext(entry) if isinstance(entry, str) else ngettext(entry[0], entry[1], count)
        values = self.params | more
        # Most sentences name no format, and Python's own formatting is several times as quick.
        return _FORMATTER.vformat(sentence, (), values) if ":" in sentence else sentence.format_map(values)


def listed(items: Iterable[object], style: str = "and") -> str:
    """As "a, b and c", in the reader's language. `style` is "and", "or" or "commas"."""
    words = [str(item) for item in items]
    if style == "commas":
        return gettext(", ").join(words)
    return format_list(words, "or" if style == "or" else "standard", babel_locale())


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("and", "or", "commas"):
            return listed(value, format_spec)
        if format_spec == "sentences":
            return " ".join(map(str, value))
        if format_spec == "quoted":
            return str(value.worded(who="")).strip().rstrip(".")
        if format_spec == "translated":
            return gettext(value)
        if format_spec == "capital":
            text = str(value)
            return text[:1].upper() + text[1:]
        if format_spec.startswith("@"):
            # The pattern fixes the order, so any English will do, and the British cuts September to "Sept".
            locale = babel_locale().removesuffix("_GB")
            return format_datetime(datetime.fromisoformat(value), format_spec[1:], locale=locale)
        return format(value, format_spec)


_FORMATTER = _Formatter()

"""Lets Babel find the text in our TOML files. locale/babel.cfg says which files, and which keys."""

import tomllib
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import IO, Any

Found = tuple[int, str, str | tuple[str, ...], list[str]]


def sentences(file: IO[bytes], keywords: Any, comment_tags: Any, options: Any) -> Iterator[Found]:
    for table in tomllib.load(file).values():
        for code, entry in table.items():
            if isinstance(entry, str):
                yield 0, "gettext", entry, [code]
            else:
                yield 0, "ngettext", (*entry, ""), [code]


def prose(file: IO[bytes], keywords: Any, comment_tags: Any, options: Any) -> Iterator[Found]:
    def under(key: str, value: object) -> Iterator[Found]:
        if isinstance(value, dict):
            for inner in value.items():
                yield from under(*inner)
        elif isinstance(value, list):
            for each in value:
                yield from under(key, each)
        elif value and isinstance(value, str) and any(fnmatch(key, k) for k in options["keys"].split()):
            yield 0, "gettext", value, []

    return under("", tomllib.load(file))

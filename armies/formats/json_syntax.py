"""Parsing JSON strictly, and finding the line on which a value stands."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import jiter

from armies.formats.list_file import Unreadable, quoted
from core.text.messages import SENTENCES, Message

# Every escape. The group holds a null or half a surrogate pair, neither of which PostgreSQL can store.
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)|\\.")


def parse(text: str) -> Any:
    for found in filter(lambda escape: escape[1], _ESCAPE.finditer(text)):
        raise Unreadable("list.unstorable", text.count("\n", 0, found.start()) + 1, escape=found[1])
    try:
        document = jiter.from_json(text.encode(errors="surrogatepass"), catch_duplicate_keys=True)
    except ValueError as error:
        raise _explained(str(error), text) from None
    return _tidied(document, levels=10)


def _explained(error: str, text: str) -> Unreadable:
    fault, _, place = error.rpartition(" at line ")
    line, column = map(int, place.split(" column "))
    *above, last = text.encode(errors="replace").split(b"\n")[:line]
    if fault.startswith("Detected duplicate key"):
        return Unreadable("list.json.key-twice", line, key=quoted(fault.partition(" key ")[2][1:-1]))
    if last[:column].endswith((b"/", b"#")):
        return Unreadable("list.json.comment", line)
    if fault == "trailing comma":
        # The parser points at the bracket after it.
        line = b"\n".join([*above, last[: column - 1]]).rstrip().count(b"\n") + 1
    code = f"list.json.{fault.replace(' ', '-')}"
    return Unreadable(code if code in SENTENCES else "list.json.broken", line, column=column, fault=fault)


def _tidied(value: Any, levels: int) -> Any:
    """Reads 2.0 as 2, as JSON Schema does, and caps a number that is too large for a float."""
    if isinstance(value, dict | list) and not levels:
        raise Unreadable("list.json.recursion-limit-exceeded")
    if isinstance(value, dict):
        return {key: _tidied(each, levels - 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidied(each, levels - 1) for each in value]
    is_whole = type(value) in (int, float) and value % 1 == 0
    return max(-(10**15), min(int(value), 10**15)) if is_whole else value


def value_fault(error: Mapping[str, Any]) -> Message:
    """Words one of pydantic's errors about the value of a key."""
    key = quoted([step for step in error["loc"] if isinstance(step, str)][-1])
    what = Message("list.each-entry", key=key) if isinstance(error["loc"][-1], int) else key
    if error["type"] == "string_pattern_mismatch" and r"\x00" in error["ctx"]["pattern"]:
        return Message("list.value.control-character", key=what)
    if error["type"] == "string_pattern_mismatch" and "a-z0-9" in error["ctx"]["pattern"]:
        return Message("list.value.id", key=what)
    if (code := f"list.value.{error['type']}") in SENTENCES:
        return Message(code, key=what, **error.get("ctx", {}))
    return Message("list.json.bad-value", key=what, fault=error["msg"])


def line_of(text: str, path: tuple[str | int, ...]) -> int:
    """The line of a value, or of what should hold it, is the first by which its path can be followed."""
    lines = text.encode().splitlines(keepends=True)

    def reach(count: int) -> int:
        steps = 0
        with suppress(LookupError, TypeError, ValueError):
            value = jiter.from_json(b"".join(lines[:count]), partial_mode=True)
            for step in path:
                value, steps = value[step], steps + 1
        return steps

    return bisect_left(range(len(lines)), reach(len(lines)), lo=1, key=reach)

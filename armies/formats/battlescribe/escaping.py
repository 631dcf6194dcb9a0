"""Characters that XML cannot hold, written as Office's formats write them: _x000B_."""

import re

# A parser would turn a carriage return into a line feed.
_UNFIT = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-F]{4})")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


def escaped(text: str) -> str:
    return _UNFIT.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)

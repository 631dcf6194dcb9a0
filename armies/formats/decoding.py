"""From bytes to text, in whichever encoding an editor saved them."""

import re
from contextlib import suppress

import charset_normalizer

from armies.formats.list_file import Unreadable

LARGEST_FILE = 256 * 1024
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932"]


def decode(data: bytes | str, largest: int = LARGEST_FILE) -> str:
    """The text of a file or a paste, with every line ending in a line feed."""
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > largest:
        raise Unreadable("list.too-large")
    text = data if isinstance(data, str) else text_of(data)
    # DOS ended a file with Ctrl-Z, and some Windows tools still do.
    text = re.sub(r"\r{1,2}\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    if found := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, found.start()) + 1
        raise Unreadable("list.control-character", line, number=ord(found[0]))
    if not text.strip():
        raise Unreadable("list.empty")
    # A forum's fence round code leaves its lines empty, so that line numbers hold.
    return re.sub(r"(?m)^```\w* *$", "", text)


def text_of(data: bytes) -> str:
    if not data.startswith((b"PK\x03\x04", b"%PDF-", b"{\\rtf")):
        # Left to guess, the library takes some valid UTF-8, such as "Ōda™", for another encoding.
        with suppress(UnicodeDecodeError):
            return data.decode()
        if best := charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best():
            return str(best)
    raise Unreadable("list.not-text")

"""From bytes to text, in whichever encoding an editor saved them."""

import codecs
import re

from armies.formats.list_file import TooLarge, Unreadable

LARGEST_FILE = 256 * 1024
TOO_LARGE = "A list may be at most 256 kB."
NOT_TEXT = "This is not a text, CSV or JSON file. Save a spreadsheet as CSV, or copy the list and paste it."

# UTF-32's mark begins with UTF-16's, so it is tried first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decode(data: bytes) -> str:
    """The text of a file, with every line ending in a line feed."""
    if len(data) > LARGEST_FILE:
        raise TooLarge(TOO_LARGE)
    if data.startswith((b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise Unreadable(NOT_TEXT)
    # DOS ended a file with Ctrl-Z, and some Windows tools still do.
    text = re.sub(r"\r{1,2}\n|\r", "\n", _text(data)).lstrip("\ufeff").removesuffix("\x1a")
    if found := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, found.start()) + 1
        raise Unreadable(
            f"There is a control character, U+{ord(found[0]):04X}, which a list cannot hold.", line
        )
    if not text.strip():
        raise Unreadable("The list is empty.")
    return text


def _text(data: bytes) -> str:
    for encoding in _encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Unreadable(NOT_TEXT)


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return (encoding,)
    # With no mark, UTF-16 shows by the zero that is half of each Latin letter.
    if data[1::2].count(0) > len(data) / 4:
        return ("utf-16-le",)
    if data[::2].count(0) > len(data) / 4:
        return ("utf-16-be",)
    return ("utf-8", "cp1252")

"""Small helps with words, mostly for logs and refusals."""

import re
import unicodedata
from collections.abc import Iterable


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def inches(distance: float) -> str:
    return f"{round(distance, 1) + 0:g}″"


def unaccented(text: str) -> str:
    """So that "Otomo" matches Ōtomo. The marks of other scripts stay: ハ, バ and パ are three letters."""
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def of_another(purpose: str) -> str:
    """A roll's purpose is worded for whoever rolls it."""
    return re.sub(r"\byour\b", "their", purpose)

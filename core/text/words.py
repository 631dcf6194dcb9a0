"""Helpers for text that are the same in every language."""

import re
import unicodedata


def inches(distance: float) -> str:
    return f"{round(distance, 1) + 0:g}″"


def unaccented(text: str) -> str:
    """So that "Otomo" matches Ōtomo. The marks of other scripts stay: ハ, バ and パ are three letters."""
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))

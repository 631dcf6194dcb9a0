"""What reading a file gives: a list, or the reason why not."""

from dataclasses import dataclass, field

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue


@dataclass(frozen=True)
class ListFile:
    army: Army
    catalogue: Catalogue
    # What the reader left out, and the stated points that it found wrong, in words.
    remarks: tuple[str, ...] = field(default=(), compare=False)
    recomputed: tuple[str, ...] = field(default=(), compare=False)


class Unreadable(ValueError):
    """Its text is written for the player."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {reason}" if line else reason)
        self.reason, self.line = reason, line


class TooLarge(Unreadable):
    pass


def quoted(text: str) -> str:
    """A piece of the file, short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:60])
    return f"“{shown}{'…' if len(text) > 60 else ''}”"

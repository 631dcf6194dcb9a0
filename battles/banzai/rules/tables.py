"""The tables of tables.toml, as values."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources

from core.text.messages import Message


@dataclass(frozen=True)
class Conversion:
    becomes: str = ""
    most: int = 0
    sides: Sequence[int] = ()
    mercenary: bool = False


_DATA = tomllib.loads(resources.files(__package__).joinpath("tables.toml").read_text("utf-8"))

TERRAIN: list[str] = _DATA["terrain"]
ONCE_ONLY: list[str] = _DATA["once_only"]
BATCHES: dict[str, list[int]] = _DATA["batches"]
RIVER: dict[str, int] = _DATA["river"]
CORNERS: list[str] = _DATA["corners"]
PANELS: list[str] = _DATA["panels"]
DECKS: list[str] = _DATA["decks"]
DEALT: list[int] = _DATA["dealt_to_a_section"]
CHECKED_FOR_LOSS: list[str] = _DATA["checked_for_loss"]
JOINS: dict[str, list[str]] = _DATA["leaders"]
MOST_LEADERS: dict[str, int] = _DATA["most_leaders"]
SHOWN = {name: Conversion(**row) for name, row in _DATA["shown"].items()}


def term(key: str) -> Message:
    """The words for a type of unit or tile, a part of the board, or what a card shows."""
    return Message(f"banzai.term.{key.replace(' ', '-')}")

"""Knowing a unit, option, faction or stratagem by whatever a player calls it."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from importlib import resources
from typing import Any, Protocol

from armies.formats.list_file import Unreadable, quoted
from armies.rules.catalogue import Catalogue
from sengoku.play.words import unaccented


class Named(Protocol):
    @property
    def name(self) -> str: ...


@cache
def _other_names() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("names.toml").read_text("utf-8"))


@cache
def _synonyms() -> dict[str, str]:
    return {_singular(other): word for word, others in _other_names()["words"].items() for other in others}


def _singular(word: str) -> str:
    return word.removesuffix("s") or word


def plain(text: str) -> str:
    """Lower case, with no macrons and one space between words."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(text).casefold()))


def words_of(text: str) -> list[str]:
    """The words that tell one name from another, each in one spelling."""
    words = (_singular(word) for word in plain(text).split())
    return [_synonyms().get(word, word) for word in words if word not in _other_names()["fillers"]]


def nearest(text: str, known: Iterable[str]) -> str:
    typed = plain(text[:60])
    return max(known, key=lambda name: SequenceMatcher(None, typed, plain(name)).ratio())


def bad_rating(catalogue: Catalogue) -> str:
    return f"A clan leader's rating is {' or '.join(map(str, catalogue.leader_points))}."


class Vocabulary:
    """Every name for one kind of thing."""

    def __init__(self, what: str, known: Mapping[str, Named]) -> None:
        self.what, self.known = what, known
        others = _other_names().get(what, {})
        self.spellings = {
            spelling: id for id, entry in known.items() for spelling in (entry.name, id, *others.get(id, ()))
        }
        self.ids = {tuple(sorted(words_of(spelling))): id for spelling, id in self.spellings.items()}
        self.most_words = max(map(len, self.ids), default=0)

    def leading(self, words: Sequence[str]) -> tuple[str, int] | None:
        """What the longest name at the start of some words stands for, and how many of them it takes."""
        for length in range(min(len(words), self.most_words), 0, -1):
            if id := self.ids.get(tuple(sorted(words[:length]))):
                return id, length
        return None

    def leading_in(self, text: str) -> str | None:
        found = self.leading([word for word in words_of(text) if not re.fullmatch(r"x?\d*x?", word)])
        return found[0] if found else None

    def named(self, text: str) -> str | None:
        """An id in curly brackets stands for exactly that entry."""
        if (found := re.fullmatch(r"\{(.+)\}", text.strip())) and found[1] in self.known:
            return found[1]
        words = words_of(text)
        return self.ids.get(tuple(sorted(words))) if words else None

    def spelling(self, id: str) -> str:
        """Its name, unless a club has given it one that would be taken for another's."""
        name = self.known[id].name
        return name if self.named(name) == id else f"{{{id}}}"

    def find(self, text: str) -> str:
        if id := self.named(text):
            return id
        raise self.unknown(text)

    def nearest(self, text: str) -> str:
        return self.named(text) or self.spellings[nearest(text, self.spellings)]

    def unknown(self, text: str) -> Unreadable:
        if not text.strip():
            return Unreadable(f"The {self.what} is missing.")
        if not self.known:
            return Unreadable(f"Unknown {self.what} {quoted(text.strip())}. This catalogue has none.")
        name = self.known[self.nearest(text)].name
        return Unreadable(f"Unknown {self.what} {quoted(text.strip())}. The nearest is {quoted(name)}.")

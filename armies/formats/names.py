"""Knowing a unit, option, faction or stratagem by whatever a player calls it."""

import re
import tomllib
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from importlib import resources

from armies.formats.list_file import quoted
from armies.rules.catalogue import Catalogue
from core.text.messages import Message, Value
from core.text.words import unaccented

NAMES = tomllib.loads(resources.files(__package__).joinpath("names.toml").read_text("utf-8"))


def _by_spelling(table: str) -> dict[str, str]:
    return {spelling: word for word, spellings in NAMES[table].items() for spelling in spellings}


HEADING, COLUMN = _by_spelling("headings"), _by_spelling("columns")
_SYNONYM = {other.removesuffix("s"): word for other, word in _by_spelling("words").items()}


def plain(text: str) -> str:
    """Gives the words in lower case, with no macrons and one space between words."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(text).casefold()))


@lru_cache(maxsize=512)
def _literally(text: str) -> tuple[str, ...]:
    words = (word.removesuffix("s") or word for word in plain(text).split())
    return tuple(word for word in words if word not in NAMES["fillers"])


def words_of(text: str) -> list[str]:
    """The words that tell one name from another, each in one spelling."""
    return [_SYNONYM.get(word, word) for word in _literally(text[:1000])]


def is_nothing(text: str) -> bool:
    return "{" not in text and plain(text[:1000]) in NAMES["nothing"]


def near(text: str, known: Iterable[str], cutoff: float = 0.75) -> list[str]:
    """Finds the one known word, if any, that `text` may be a misspelling of."""
    return get_close_matches(plain(text[:40]), list(known), n=1, cutoff=cutoff)


def unknown(what: str, text: str, hints: Collection[Value] = ()) -> Message:
    """Says that a name is not known, and gives the first of the hints."""
    if not text.strip():
        return Message("list.missing", heading=what)
    fault = Message(f"list.unknown.{what}", text=quoted(text if text.strip() in hints else text.strip()))
    return next((Message("list.nearest", unknown=fault, hint=hint) for hint in hints), fault)


class Vocabulary:
    """Every name for one kind of thing in a catalogue: "unit", "option", "faction" or "stratagem"."""

    def __init__(self, what: str, catalogue: Catalogue) -> None:
        self.names: dict[str, str] = {id: entry.name for id, entry in getattr(catalogue, what).items()}
        every = {id: (name, id, *NAMES[what].get(id, ())) for id, name in self.names.items()}
        self.spellings = {spelling: id for id, spellings in every.items() for spelling in spellings}
        self.ids = {tuple(sorted(words_of(spelling))): id for spelling, id in self.spellings.items()}
        self.most_words = max(map(len, self.ids), default=0)
        self.words = {word for words in self.ids for word in words}
        self.literal = set(map(_literally, self.spellings))

    def is_literal(self, text: str) -> bool:
        """Tells whether it is a name without synonyms: "Bows" is literally an option, "Archers" a unit."""
        return _literally(text) in self.literal

    def leading(self, words: Sequence[str]) -> tuple[str, int]:
        """What the longest name at the start of some words stands for, and how many of them it takes."""
        for length in range(min(len(words), self.most_words), 0, -1):
            if id := self.ids.get(tuple(sorted(words[:length]))):
                return id, length
        return "", 0

    def leading_in(self, text: str) -> str:
        words = (word for word in words_of(text) if word not in NAMES["numbers"])
        return self.leading([word for word in words if not re.fullmatch(r"x?\d*x?", word)])[0]

    def named(self, text: str) -> str:
        """Gives the id that a name stands for, or "". An id in curly brackets stands for itself."""
        if (found := re.fullmatch(r"\{(.+)\}", text.strip())) and found[1] in self.names:
            return found[1]
        words = words_of(text)
        return self.ids.get(tuple(sorted(words)), "") if words else ""

    def corrected(self, word: str) -> str:
        """The word of ours that this may be a misspelling of, or else itself."""
        known = [*self.words, *(other for other, ours in _SYNONYM.items() if ours in self.words)]
        known = [each for each in known if abs(len(each) - len(word)) <= 1 + len(word) // 8]
        found = word if word in self.words else next(iter(near(word, known)), word)
        return _SYNONYM.get(found, found)

    def near(self, text: str) -> dict[str, str]:
        """The few entries that share enough words or letters with `text`: names by id, the nearest first."""
        typed, scores = plain(text[:80]), dict[str, float]()
        words = set(map(self.corrected, words_of(typed))) - {"or", "no"}
        for spelling, id in self.spellings.items():
            own = set(words_of(spelling))
            shared = len(words & own) / (len(words | own) or 1)
            alike = SequenceMatcher(None, typed, plain(spelling)).ratio()
            if shared >= 0.25 or (alike >= 0.66 and typed[:1] == plain(spelling)[:1]):
                scores[id] = max(scores.get(id, 0), shared + alike / 2)
        ranked = sorted(scores, key=lambda id: -scores[id])
        return {id: self.names[id] for id in ranked[:4] if scores[id] >= 0.6 * scores[ranked[0]]}

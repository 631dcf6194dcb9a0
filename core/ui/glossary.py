"""The Japanese terms and special rules that explain themselves on a tap."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources


@dataclass(frozen=True)
class Term:
    id: str
    name: str
    # Empty for a rule with numbers, which `armies` words from a catalogue's figures.
    meaning: str = ""
    # The rulebook's own rules are only recalled here, and the rulebook decides.
    rulebook: bool = False
    also: tuple[str, ...] = ()


@cache
def terms() -> tuple[Term, ...]:
    entries = tomllib.loads(resources.files(__package__).joinpath("glossary.toml").read_text("utf-8"))
    return tuple(Term(id, **entry | {"also": tuple(entry.get("also", ()))}) for id, entry in entries.items())


@cache
def by_spelling() -> dict[str, Term]:
    return {spelling.lower(): term for term in terms() for spelling in (term.name, *term.also)}


@cache
def pattern() -> re.Pattern[str]:
    longest_first = sorted(by_spelling(), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})\b", re.IGNORECASE | re.ASCII)


def special_rule(name: str) -> Term | None:
    """The entry for a rule as a unit has it, such as "Elite 3+". A club's own rule has none."""
    return by_spelling().get(re.sub(r" \d+\+$", "", name).lower())

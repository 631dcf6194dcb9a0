"""The glossary, with the special rules' numbers taken from a catalogue's figures."""

from dataclasses import replace
from functools import lru_cache

from django.utils.translation import get_language

from armies.rules.combat.figures import STANDARD, Figures
from armies.rules.combat.sheet import special_rules
from core.ui import glossary
from core.ui.glossary import Term


def glossary_terms(figures: Figures | None = None) -> tuple[Term, ...]:
    return tuple(_by_id(figures or STANDARD, get_language()).values())


def special_rule(name: str, figures: Figures) -> Term | None:
    term = glossary.special_rule(name)
    return term and _by_id(figures, get_language())[term.id]


@lru_cache(maxsize=64)
def _by_id(figures: Figures, language: str) -> dict[str, Term]:
    meanings = special_rules(figures)
    return {
        term.id: replace(term, meaning=str(meanings[term.id])) if term.id in meanings else term
        for term in glossary.terms()
    }

"""The glossary, with a catalogue's own special rules, and its figures in the standard ones."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from armies.rules.catalogue import Option, SpecialRule, standard_catalogue
from armies.rules.combat.figures import STANDARD, Figures
from armies.rules.combat.sheet import special_rules
from armies.rules.comparison import profile_changes
from core.ui import glossary
from core.ui.glossary import Term
from core.ui.templating import TERM, explained


def glossary_terms(figures: Figures | None = None, rules: Iterable[SpecialRule] = ()) -> tuple[Term, ...]:
    return (*_by_id(figures or STANDARD, get_language()).values(), *map(_as_term, rules))


def explained_rule(name: str, rules: Iterable[SpecialRule]) -> str:
    """Makes a special rule's name the button that explains it, in the club's words if it has any."""
    own = _own(name, rules)
    return TERM % (own.id, name) if own else explained(name)


def explained_option(option: Option, rules: Iterable[SpecialRule]) -> str:
    """Says what an option does, or nothing if it does nothing. The glossary knows the standard ones."""
    usual, changes = standard_catalogue().option.get(option.id), list(profile_changes(option))
    if usual and (usual.name, usual.gains, list(profile_changes(usual))) == (
        option.name,
        option.gains,
        changes,
    ):
        return explained_rule(option.name, rules)
    effects = [explained_rule(option.gains, rules), *changes] if option.gains else changes
    if not effects:
        return ""
    return format_html("{} ({})", option.name, format_html_join(", ", "{}", zip(effects)))


def special_rule(name: str, figures: Figures, rules: Iterable[SpecialRule] = ()) -> Term | None:
    if own := _own(name, rules):
        return _as_term(own)
    term = glossary.special_rule(name)
    return term and _by_id(figures, get_language())[term.id]


def _own(name: str, rules: Iterable[SpecialRule]) -> SpecialRule | None:
    # "Elite 3+" before "Elite".
    return max((rule for rule in rules if rule.explains(name)), key=lambda rule: len(rule.name), default=None)


def _as_term(rule: SpecialRule) -> Term:
    return Term(rule.id, rule.name, rule.text)


@lru_cache(maxsize=64)
def _by_id(figures: Figures, language: str) -> dict[str, Term]:
    meanings = special_rules(figures)
    return {
        term.id: replace(term, meaning=str(meanings[term.id])) if term.id in meanings else term
        for term in glossary.terms()
    }

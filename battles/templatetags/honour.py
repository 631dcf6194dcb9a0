from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles.companion.rules.state import View
from battles.honour.presenters.diagrams import DIAGRAMS
from battles.honour.presenters.page import Page, hero_of
from battles.honour.rules.cards import Card, Deck, starter_deck
from battles.honour.rules.pips import PIP_DICE
from battles.honour.rules.state import PipDie

# With more characters than this, a card is printed in smaller type.
WORDY = 340

register = template.Library()
register.simple_tag(starter_deck)
register.simple_tag(hero_of)


@register.simple_tag
def honour_page(seen: View, names: Sequence[str]) -> Page:
    return Page(seen, names)


@register.simple_tag
@lru_cache(maxsize=512)  # A battle's page is drawn again on every move.
def formation_card(card: Card) -> SafeString:
    _, blocks = DIAGRAMS.get(card.diagram, ("", ()))
    wordy = len(" ".join((card.name, *card.restrictions, card.bonus, card.reward, card.history))) > WORDY
    return render_to_string("battles/honour/card.html", {"card": card, "blocks": blocks, "wordy": wordy})


@register.filter
def pip_die(die: PipDie) -> str:
    return PIP_DICE[die][0]


@register.filter
def sheets(deck: Deck, size: int) -> list[tuple[Card, ...]]:
    return [deck.cards[start : start + size] for start in range(0, len(deck.cards), size)]

"""Functions and filters for this app's templates."""

from collections.abc import Sequence
from functools import lru_cache

from battles.companion.rules.state import View
from battles.honour.presenters.diagrams import DIAGRAMS
from battles.honour.presenters.page import Page, hero_of
from battles.honour.rules.cards import Card, Deck, starter_deck
from battles.honour.rules.pips import PIP_DICE
from battles.honour.rules.state import PipDie
from core.ui.jinja import render_part, template_filter, template_global

# With more characters than this, a card is printed in smaller type.
WORDY = 340

template_global(starter_deck)
template_global(hero_of)


@template_global
def honour_page(seen: View, names: Sequence[str]) -> Page:
    return Page(seen, names)


@template_global
@lru_cache(maxsize=512)  # A battle's page is drawn again on every move.
def formation_card(card: Card) -> str:
    _, blocks = DIAGRAMS.get(card.diagram, ("", ()))
    wordy = len(" ".join((card.name, *card.restrictions, card.bonus, card.reward, card.history))) > WORDY
    return render_part("battles/honour/card.html", {"card": card, "blocks": blocks, "wordy": wordy})


@template_filter
def pip_die(die: PipDie) -> str:
    return PIP_DICE[die][0]


@template_filter
def sheets(deck: Deck, size: int) -> list[tuple[Card, ...]]:
    return [deck.cards[start : start + size] for start in range(0, len(deck.cards), size)]

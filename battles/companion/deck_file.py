"""A deck of formation cards as a file, `sengoku-deck/1`."""

from dataclasses import asdict, replace

from armies.formats.documents import Document, write_document
from armies.formats.list_file import Unreadable, quoted
from armies.rules.limits import name_fault
from battles.companion.diagrams import DIAGRAMS
from battles.companion.rules.cards import LONGEST_DECK_NAME, MOST_CARDS, Deck, check_deck, starter_deck
from core.engine.game import Refused
from core.text.messages import Message


def write_deck(deck: Deck) -> bytes:
    return write_document("deck", asdict(deck))


def read_deck(data: bytes) -> Deck:
    """Takes only what the card editor could have made. Raises `Unreadable`."""
    document = Document(data, "deck")
    deck = document.read(Deck)
    if not deck.name.strip() or len(deck.name) > LONGEST_DECK_NAME or name_fault(deck.name):
        raise Unreadable("honour.file.name", document.line("name"), most=LONGEST_DECK_NAME)
    if len(deck.cards) > MOST_CARDS:
        raise Unreadable("honour.file.too-many", most=MOST_CARDS, cards=len(deck.cards))
    for at, card in enumerate(deck.cards):
        try:
            check_deck(Deck(deck.name, deck.cards[: at + 1]))
            if card.diagram and card.diagram not in DIAGRAMS:
                raise Refused("honour.file.diagram", "diagram", known=tuple(DIAGRAMS))
        except Refused as refusal:
            key = refusal.part or ""
            line = document.line("cards", at, key)
            fault = Message("honour.file.card", key=quoted(key), number=at + 1, fault=refusal.message)
            raise Unreadable(fault, line) from None
    # As in the editor, a card keeps its credit only while it is unchanged.
    cards = (card if card in starter_deck().cards else replace(card, source="club") for card in deck.cards)
    return Deck(deck.name, tuple(cards))

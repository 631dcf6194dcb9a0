"""Formation cards, and the decks that hold them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Literal, get_args

from armies.rules.limits import CONTROL_CHARACTER
from core.engine.game import Refused
from core.text.words import counted

Order = Literal["attack", "engage", "hold", "retire"]
ORDERS: tuple[Order, ...] = get_args(Order)
MOST_CARDS = 30
# What fits on a printed card.
LONGEST = {"name": 30, "japanese": 30, "restriction": 120, "bonus": 200, "history": 140, "diagram": 30}
RANGES = {
    "least_units": range(21),
    "least_horse": range(21),
    "least_lost": range(100),
    "turns": range(10),
    "pips": range(10),
}


@dataclass(frozen=True)
class Card:
    name: str
    order: Order
    bonus: str
    history: str = ""
    japanese: str = ""
    # From the original rules, designed for Sengoku, or written by a player.
    source: Literal["original", "ours", "club"] = "club"
    diagram: str = ""
    # Restrictions that the battle's own figures settle.
    least_units: int = 0
    least_horse: int = 0
    least_lost: int = 0  # Per cent of the command's strength.
    outnumbered: bool = False
    steady: bool = False
    # And one that only the players can see.
    restriction: str = ""
    # A card like Yoke binds the command for some turns and to a next order, and then pays pips.
    turns: int = 0
    then: Order | None = None
    pips: int = 0

    @property
    def restrictions(self) -> list[str]:
        stated = (
            (self.least_units, f"At least {counted(self.least_units, 'unit')}."),
            (self.least_horse, f"At least {counted(self.least_horse, 'unit')} of horse."),
            (self.least_lost, f"It has lost {self.least_lost}% of its strength."),
            (self.outnumbered, "Its army has fewer units than the enemy."),
            (self.steady, "None of its units is shaken."),
            (self.restriction, self.restriction),
            (self.turns, f"It stays on {self.order.title()} for at least {counted(self.turns, 'turn')}."),
            (self.then, f"Its next order must be {str(self.then).title()}."),
        )
        return [words for applies, words in stated if applies]

    @property
    def reward(self) -> str:
        if not self.then:
            return ""
        order, pips = self.then.title(), f", and has +{counted(self.pips, 'pip')} that turn" * bool(self.pips)
        return f"On its {order} order it may play any {order} card at once{pips}."


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]


@cache
def starter_deck() -> Deck:
    data = tomllib.loads(resources.files(__package__).joinpath("starter.toml").read_text("utf-8"))
    return Deck(data["name"], tuple(Card(**card) for card in data["cards"]))


def check_card(card: Card) -> None:
    for part, longest in LONGEST.items():
        if len(getattr(card, part)) > longest:
            raise Refused(f"A card has room for {longest} characters here.", part)
        if CONTROL_CHARACTER.search(getattr(card, part)):
            raise Refused("A card cannot hold a tab or any other control character.", part)
    for part in ("name", "bonus"):
        if not getattr(card, part).strip():
            raise Refused(f"A card needs a {part}.", part)
    for part, allowed in RANGES.items():
        if getattr(card, part) not in allowed:
            raise Refused(f"Enter a number from 0 to {allowed[-1]}.", part)
    if card.order not in ORDERS or card.then not in (*ORDERS, None):
        raise Refused("Pick one of the four orders.", "order")
    if card.then == card.order:
        raise Refused("The next order must differ from the one that the card needs.", "then")
    if card.pips and not card.then:
        raise Refused("The pips come with the next order, so pick one.", "then")


def check_deck(deck: Deck) -> None:
    if not 1 <= len(deck.cards) <= MOST_CARDS:
        raise Refused(f"A deck holds from 1 to {MOST_CARDS} cards.", "deck")
    for card in deck.cards:
        check_card(card)
    if len({card.name.casefold() for card in deck.cards}) < len(deck.cards):
        raise Refused("Another card in this deck has that name.", "name")

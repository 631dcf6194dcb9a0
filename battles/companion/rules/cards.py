"""Formation cards, and the decks that hold them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Literal, get_args

from armies.rules.limits import CONTROL_CHARACTER
from core.engine.game import Refused
from core.text.messages import Message
from core.text.translation import gettext

Order = Literal["attack", "engage", "hold", "retire"]
ORDERS: tuple[Order, ...] = get_args(Order)
ORDER_NAMES = {order: Message(f"honour.order-name.{order}") for order in ORDERS}
MOST_CARDS = 30
LONGEST_DECK_NAME = 60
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

    def prose(self, part: Literal["bonus", "history", "restriction"]) -> str:
        """A player's own words are shown as typed, and the starter deck's are translated."""
        text: str = getattr(self, part)
        return text if self.source == "club" or not text else gettext(text)

    @property
    def restrictions(self) -> tuple[str | Message, ...]:
        stated: tuple[tuple[object, str | Message], ...] = (
            (self.least_units, Message("honour.card.units", count=self.least_units)),
            (self.least_horse, Message("honour.card.horse", count=self.least_horse)),
            (self.least_lost, Message("honour.card.lost", percent=self.least_lost)),
            (self.outnumbered, Message("honour.card.outnumbered")),
            (self.steady, Message("honour.card.steady")),
            (self.restriction, self.prose("restriction")),
            (self.turns, Message("honour.card.turns", order=ORDER_NAMES[self.order], count=self.turns)),
            (self.then, Message("honour.card.then", order=ORDER_NAMES[self.then or self.order])),
        )
        return tuple(sentence for applies, sentence in stated if applies)

    @property
    def reward(self) -> Message | None:
        code = "honour.card.free-with-pips" if self.pips else "honour.card.free"
        return Message(code, order=ORDER_NAMES[self.then], count=self.pips) if self.then else None


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]

    @property
    def title(self) -> str:
        return gettext(self.name) if self == starter_deck() else self.name


@cache
def starter_deck() -> Deck:
    data = tomllib.loads(resources.files(__package__).joinpath("starter.toml").read_text("utf-8"))
    return Deck(data["name"], tuple(Card(**card) for card in data["cards"]))


def check_ranges(figures: object, ranges: dict[str, range]) -> None:
    for part, allowed in ranges.items():
        if getattr(figures, part) not in allowed:
            raise Refused("honour.number-range", part, least=allowed[0], most=allowed[-1])


def check_card(card: Card) -> None:
    for part, longest in LONGEST.items():
        if len(getattr(card, part)) > longest:
            raise Refused("honour.too-long-for-card", part, most=longest)
        if CONTROL_CHARACTER.search(getattr(card, part)):
            raise Refused("honour.control-character", part)
    if not card.name.strip():
        raise Refused("honour.card-needs-name", "name")
    if not card.bonus.strip():
        raise Refused("honour.card-needs-bonus", "bonus")
    check_ranges(card, RANGES)
    if card.order not in ORDERS or card.then not in (*ORDERS, None):
        raise Refused("honour.no-such-order", "order")
    if card.then == card.order:
        raise Refused("honour.same-next-order", "then")
    if card.pips and not card.then:
        raise Refused("honour.pips-need-order", "then")


def check_deck(deck: Deck) -> None:
    if not 1 <= len(deck.cards) <= MOST_CARDS:
        raise Refused("honour.deck-size", "deck", most=MOST_CARDS)
    for card in deck.cards:
        check_card(card)
    if len({card.name.casefold() for card in deck.cards}) < len(deck.cards):
        raise Refused("honour.card-name-taken", "name")

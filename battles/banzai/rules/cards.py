"""Command cards, honor tokens and dragon cards."""

from dataclasses import dataclass

from battles.banzai.rules.clash import NAMES, SIDES, Clash
from battles.banzai.rules.context import TableContext
from core.text.messages import Message


@dataclass(frozen=True)
class Hand:
    honor: int
    dragon: int


def command_terms(clash: Clash, side: int) -> list[tuple[int, Message]]:
    """Lists what changes a side's one command card. A leader who sits out still counts (R90a)."""
    force = clash.forces[side]
    terms = [
        (int(clash.lead(side) > 0), Message("banzai.more-counters")),
        (max((leader.bravery for leader in force.leaders), default=0), Message("banzai.bravery")),
        (int(any(leader.daimyo for leader in force.leaders)), Message("banzai.daimyo")),
        (-int(not force.in_communication), Message("banzai.out-of-communication")),
    ]
    return [term for term in terms if term[0]]


def command_cards(clash: Clash, side: int) -> int:
    return max(1, 1 + sum(amount for amount, _ in command_terms(clash, side)))


def roll(clash: Clash, context: TableContext) -> tuple[Hand, ...]:
    hands = []
    for side in SIDES:
        honor = context.roll_until(10, 6 if clash.honor_from_six else 5, 10)
        context.log("banzai.cards.honor", army=NAMES[side], count=honor)
        hands.append(Hand(honor, context.roll_until(6, 2, 5)))
        context.log("banzai.cards.dragon", army=NAMES[side], count=hands[-1].dragon)
    return tuple(hands)

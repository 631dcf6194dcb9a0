"""Command cards, honor tokens and dragon cards."""

from dataclasses import dataclass

from battles.banzai.rules.clash import NAMES, SIDES, Clash
from battles.banzai.rules.rolling import Roller


@dataclass(frozen=True)
class Hand:
    honor: int
    dragon: int


def command_terms(clash: Clash, side: int) -> list[tuple[int, str]]:
    """What changes the one card that every side has. R90a: a leader who sits out still counts."""
    force = clash.forces[side]
    terms = [
        (int(clash.lead(side) > 0), "more counters"),
        (max((leader.bravery for leader in force.leaders), default=0), "bravery"),
        (int(any(leader.daimyo for leader in force.leaders)), "daimyo"),
        (-int(not force.in_communication), "out of communication"),
    ]
    return [term for term in terms if term[0]]


def command_cards(clash: Clash, side: int) -> int:
    return max(1, 1 + sum(amount for amount, _ in command_terms(clash, side)))


def roll(clash: Clash, roller: Roller) -> tuple[Hand, ...]:
    hands = []
    for side in SIDES:
        honor = roller.roll_until(10, 6 if clash.honor_from_six else 5, 10)
        roller.note(f"{NAMES[side]} has {honor} honor tokens.")
        hands.append(Hand(honor, roller.roll_until(6, 2, 5)))
        roller.note(f"{NAMES[side]} has {hands[-1].dragon} dragon cards.")
    return tuple(hands)

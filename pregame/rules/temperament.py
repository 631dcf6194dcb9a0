"""The computer's three temperaments, named from the Takeda banner (R156)."""

from typing import Literal, get_args

from core.text.messages import Message

# Fire attacks. Mountain holds its ground and shoots. Wind goes round the flanks, and avoids bad odds.
Temperament = Literal["fire", "mountain", "wind"]
TEMPERAMENTS: tuple[Temperament, ...] = get_args(Temperament)

# What a clan is deployed to do.
Aim = Literal["attack", "hold", "flank", "reserve"]


def name_of(temperament: Temperament) -> Message:
    return Message(f"pregame.temperament.{temperament}")


def nature_of(temperament: Temperament) -> Message:
    return Message(f"pregame.temperament.{temperament}.nature")

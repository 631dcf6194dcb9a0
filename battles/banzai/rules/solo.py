"""The rolls that stand in for an opponent."""

from dataclasses import dataclass

from battles.banzai.rules.rolling import Roller

QUESTIONS = ("draw", "event", "dragon")


@dataclass(frozen=True)
class Solo:
    question: str


def answer(action: Solo, roller: Roller) -> None:
    if action.question == "draw":
        roller.note(f"Draw from the {'betrayal cards' if roller.roll(12) <= 4 else 'other events'}.")
    elif action.question == "event":
        roller.note(f"The event {'may' if roller.roll() <= 4 else 'may not'} be used.")
    else:
        roller.note(f"The dragon card {'is' if roller.roll() <= 4 else 'is not'} playable.")

"""The rolls that stand in for an opponent."""

from dataclasses import dataclass

from battles.banzai.rules.context import TableContext

# For each question, the sides of its die, the answer on 1 to 4, and the answer on a higher face.
QUESTIONS = {
    "draw": (12, "banzai.solo.betrayal", "banzai.solo.other-events"),
    "event": (6, "banzai.solo.event-usable", "banzai.solo.event-unusable"),
    "dragon": (6, "banzai.solo.dragon-playable", "banzai.solo.dragon-unplayable"),
}


@dataclass(frozen=True)
class Solo:
    question: str


def answer(action: Solo, context: TableContext) -> None:
    sides, low, high = QUESTIONS[action.question]
    context.log(low if context.face(sides) <= 4 else high)

"""The buttons by which players with their own dice say what came of a command roll."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from battles.companion.rules.state import CommandRoll


@dataclass(frozen=True)
class Outcome:
    score: str
    label: str
    faces: str  # They stand for it in a tap's value.


def outcome(score: str, label: str, faces: Iterable[int]) -> Outcome:
    return Outcome(score, label, " ".join(map(str, faces)))


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def by_total(rating: int, dice: int, label: Callable[[CommandRoll], str], blunders: bool) -> list[Outcome]:
    """One button for each run of totals that come to the same. `blunders` gives a double six its own."""
    rolls = [CommandRoll(_spread(total, dice), rating, told=True) for total in range(dice, 6 * dice + 1)]
    found = []
    for text, each in groupby((roll for roll in rolls if not (blunders and roll.blunder)), label):
        run = list(each)
        found.append(outcome(span(run[0].total, run[-1].total), text, run[0].dice))
    if blunders and dice > 1:
        found.append(outcome("6·6", _("Blunder"), (6,) * dice))
    return found


def by_face(need: int, dice: int, passes: str) -> list[Outcome]:
    """For a test that any one die can pass."""
    passed = [outcome(span(max(need, 1), 6), passes, (6,) * dice)] if need <= 6 else []
    return passed + ([outcome(span(1, min(need - 1, 6)), _("Fails"), (1,) * dice)] if need > 1 else [])


def _spread(total: int, dice: int) -> tuple[int, ...]:
    return tuple((total + place) // dice for place in range(dice))

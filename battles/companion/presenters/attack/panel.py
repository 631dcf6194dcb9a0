"""What the dock draws of an attack that is yet to be rolled."""

from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import ngettext

from armies.rules.combat.attacks import Attack
from battles.companion.presenters.attack.chips import Chips
from battles.companion.rules.combat.forecast import Blow
from core.text.messages import Message

# More chips than this would hide the others. The rest are spent by hand.
MOST_SPENT = 6


@dataclass(frozen=True)
class Striker:
    blow: Blow
    chips: Chips

    @property
    def attack(self) -> Attack:
        return self.blow.attack


@dataclass(frozen=True)
class Question:
    """A row of numbers, for what the players' own dice came to."""

    name: str
    label: str
    numbers: range
    answer: int | None = None
    # On the last question, each number's whole action.
    taps: tuple[str, ...] = ()
    attack: Attack | None = None  # What to roll, where the unit's own line may have scrolled away.


@dataclass(frozen=True)
class Panel:
    move: str  # The name of the form that sends it.
    tap: str = ""
    strikers: tuple[Striker, ...] = ()
    chances: tuple[tuple[str, Fraction], ...] = ()
    questions: tuple[Question, ...] = ()
    why_not: Message | None = None
    again: bool = False  # It has been made in this turn already.


def re_rolls_spent(chips: Chips, most: int) -> int:
    """How many of the weapons table's re-rolls went on the players' own dice."""
    labels = {
        str(count): ngettext("%(count)s re-roll spent", "%(count)s re-rolls spent", count) % {"count": count}
        for count in range(1, min(most, MOST_SPENT) + 1)
    }
    return int(chips.one_of("spent", labels) or 0) if labels else 0

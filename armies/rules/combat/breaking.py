"""Break tests, broken clans and beaten armies."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal, get_args

from armies.rules.combat.fighters import Arm
from armies.rules.combat.figures import Figures, Outcome
from core.text.messages import Message

Cause = Literal["shoot", "melee"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


@dataclass(frozen=True)
class Modified:
    """What is added to a roll or a rating, and why."""

    modifier: int
    reasons: tuple[Message, ...]

    @classmethod
    def of(cls, *terms: tuple[str, int]) -> "Modified":
        return cls(sum(by for _, by in terms), tuple(Message(code, by=by) for code, by in terms if by))


def break_modifier(
    figures: Figures, excess: int = 0, disordered: bool = False, cannon: bool = False
) -> Modified:
    """`cannon` says that it took casualties from cannon."""
    return Modified.of(
        ("combat.break.excess", excess * figures.break_excess),
        ("combat.break.disordered", disordered * figures.break_disordered),
        ("combat.break.cannon", cannon * figures.break_cannon),
    )


def break_outcome(figures: Figures, score: int, cause: Cause, arm: Arm) -> Outcome:
    """`score` is the 2D6 with its modifier."""
    row = next((row for row in figures.break_table if score <= row.score), figures.break_table[-1])
    if cause == "shoot":
        return row.cannon_shot if arm == "cannon" else row.shot
    return row.foot if arm == "foot" else row.horse if arm == "horse" else row.cannon


def break_odds(
    figures: Figures, modifier: int, cause: Cause, arm: Arm, dice: int = 2
) -> dict[Outcome, Fraction]:
    ways = dict.fromkeys(OUTCOMES, 0)
    for total, count in Counter(map(sum, product(range(1, 7), repeat=dice))).items():
        ways[break_outcome(figures, total + modifier, cause, arm)] += count
    return {outcome: Fraction(each, 6**dice) for outcome, each in ways.items()}


def clan_is_broken(figures: Figures, units: Sequence[tuple[Arm, bool]]) -> bool:
    """Takes each unit's arm, and whether it is destroyed, off the table for good, or shaken."""
    cannon_count = 2 * sum(arm == "cannon" for arm, _ in units) > len(units)
    counted = [lost for arm, lost in units if cannon_count or arm != "cannon"]
    return 100 * sum(counted) > figures.clan_percent * len(counted)


def army_is_beaten(figures: Figures, broken: int, clans: int) -> bool:
    return clans > 0 and 100 * broken >= figures.army_percent * clans

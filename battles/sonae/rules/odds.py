"""The exact chances of activations and attacks."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb


@dataclass(frozen=True)
class ActivationOdds:
    dice: int
    actions: tuple[Fraction, ...]  # The chance of exactly none, one, and so on.
    any_action: Fraction
    turn_ends: Fraction
    expected: Fraction  # Actions.


@cache
def activation_odds(quality: int, dice: int) -> ActivationOdds:
    one = Fraction(7 - quality, 6)
    actions = tuple(comb(dice, won) * one**won * (1 - one) ** (dice - won) for won in range(dice + 1))
    ends = sum(actions[: dice - 1], Fraction(0))
    return ActivationOdds(dice, actions, 1 - actions[0], ends, dice * one)


@cache
def hit_chance(attack_bonus: int, defence_bonus: int) -> Fraction:
    faces = range(1, 7)
    return Fraction(sum(a + attack_bonus > d + defence_bonus for a in faces for d in faces), 36)

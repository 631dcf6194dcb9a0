"""Exact odds. Ways are counted in whole numbers, which are far quicker to add than fractions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from armies.rules.combat.attacks import Attack
from armies.rules.combat.fighters import Fighter

# How many ways there are to get 0, 1, 2 and so on.
Ways = tuple[int, ...]


@dataclass(frozen=True)
class Odds:
    ways: Ways
    disorder: Fraction = Fraction(0)
    jam: Fraction = Fraction(0)  # That the cannon is put out of action.

    @property
    def casualties(self) -> tuple[Fraction, ...]:
        """The chance of each number of casualties, from none."""
        total = sum(self.ways)
        return tuple(Fraction(each, total) for each in self.ways)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(count * each for count, each in enumerate(self.ways)), sum(self.ways))

    def at_least(self, casualties: int) -> Fraction:
        return Fraction(sum(self.ways[max(casualties, 0) :]), sum(self.ways))

    def shakes(self, target: Fighter) -> Fraction:
        """The chance that it becomes shaken, which is none if it is already."""
        return Fraction(0) if target.shaken else self.at_least(max(1, _room(target)))

    def excess(self, target: Fighter) -> Fraction:
        """The chance of casualties beyond its stamina."""
        return self.at_least(_room(target) + 1)


@dataclass(frozen=True)
class MeleeOdds:
    win: Fraction
    draw: Fraction
    lose: Fraction


def odds(*attacks: Attack) -> Odds:
    """The odds of one attack, or of several on one target."""
    ways, calm, sound = _ways(attacks), Fraction(1), Fraction(1)
    for each in attacks:
        re_rolls = min(each.re_rolls, each.dice)
        if each.disorder_on:
            calm *= _no_face_from(max(each.disorder_on, each.need), each.dice, each.need, re_rolls)
        if each.jams_on:
            sound *= _fewer_ones_than(each.jams_on, each.dice, each.need, re_rolls)
    return Odds(ways, 1 - calm, 1 - sound)


def melee_odds(
    ours: Sequence[Attack], theirs: Sequence[Attack], our_support: int = 0, their_support: int = 0
) -> MeleeOdds:
    """Who wins a round, from every unit's blows and each side's `support`."""
    mine, yours = _result(ours, our_support), _result(theirs, their_support)
    win = draw = under = 0
    for score, ways in enumerate(mine):
        level = yours[score] if score < len(yours) else 0
        win, draw, under = win + ways * under, draw + ways * level, under + level
    total = sum(mine) * sum(yours)
    return MeleeOdds(Fraction(win, total), Fraction(draw, total), Fraction(total - win - draw, total))


def _room(target: Fighter) -> int:
    return max(0, target.profile.stamina - target.casualties)


def _ways(attacks: Sequence[Attack]) -> Ways:
    ways: Ways = (1,)
    for each in attacks:
        ways = _added(ways, _casualties(each.dice, each.need, min(each.re_rolls, each.dice), each.save_need))
    return ways


def _result(attacks: Sequence[Attack], support: int) -> Ways:
    ways = _ways(attacks)
    for each in attacks:
        if each.result_die:
            ways = _added(ways, (0, *[1] * each.result_die))
    return (0,) * support + ways


def _added(first: Ways, second: Ways) -> Ways:
    ways = [0] * (len(first) + len(second) - 1)
    for a, these in enumerate(first):
        for b, those in enumerate(second):
            ways[a + b] += these * those
    return tuple(ways)


@lru_cache(maxsize=512)
def _binomial(dice: int, faces: int, others: int) -> Ways:
    return tuple(comb(dice, k) * faces**k * others ** (dice - k) for k in range(dice + 1))


@lru_cache(maxsize=2048)
def _casualties(dice: int, need: int, re_rolls: int, save_need: int) -> Ways:
    # Dice that are not rolled count six ways each, so that every branch has the same total.
    hits, ways = [0] * (dice + 1), [0] * (dice + 1)
    for first, these in enumerate(_binomial(dice, 7 - need, need - 1)):
        again = min(re_rolls, dice - first)
        for more, those in enumerate(_binomial(again, 7 - need, need - 1)):
            hits[first + more] += these * those * 6 ** (re_rolls - again)
    for count, these in enumerate(hits):
        for lost, those in enumerate(_binomial(count, save_need - 1, 7 - save_need)):
            ways[lost] += these * those * 6 ** (dice - count)
    return tuple(ways)


@lru_cache(maxsize=512)
def _no_face_from(face: int, dice: int, need: int, re_rolls: int) -> Fraction:
    chance = Fraction(0)
    for misses, ways in enumerate(_binomial(dice, need - 1, face - need)):
        chance += ways * Fraction(face - 1, 6) ** min(re_rolls, misses)
    return chance * Fraction(1, 6**dice)


@lru_cache(maxsize=512)
def _fewer_ones_than(limit: int, dice: int, need: int, re_rolls: int) -> Fraction:
    # Where a 1 hits, it is not rolled again.
    need, re_rolls = max(need, 2), re_rolls if need > 1 else 0
    total = 0
    for misses in range(dice + 1):
        these, again = comb(dice, misses) * (7 - need) ** (dice - misses), min(re_rolls, misses)
        for ones, those in enumerate(_binomial(misses, 1, need - 2)):
            spare = max(0, limit - max(0, ones - again))
            total += these * those * sum(_binomial(again, 1, 5)[:spare]) * 6 ** (re_rolls - again)
    return Fraction(total, 6 ** (dice + re_rolls))

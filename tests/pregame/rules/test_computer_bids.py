"""The shipped strategies, checked without the solver's own code."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest

from pregame.rules.computer.bidding import bids, off_the_grid, strategy
from pregame.rules.computer.worth import area_value

CHESTS = sorted({face * koku for face in range(1, 7) for koku in (100, 125)})
VARIANTS = [(), ("bid-goes-first",)]
# From the rules' tables, face by face, and the worths in docs/developers/computer.md.
WORTHS = {
    "shinobi": [0, 0, 20, 20, 20, 35],
    "logistics": [0, 29, 29, 29, 29, 58],
    "subversion": [0, 0, 0, 15, 15, 60],
    "weapons": [0, 0, 0, 14, 14, 28],
    "ninja": [0, 0, 0, 0, 20, 40],
    "dirty-tricks": [0, 0, 0, 19, 19, 50],
    "terrain": [0, 15, 15, 15, 15, 15],
}
VALUES = [sum(faces) / 6 for faces in WORTHS.values()]


def winnings(own, theirs, house_rules):
    won = [value * (mine > other) for value, mine, other in zip(VALUES, own, theirs, strict=True)]
    unrolled = 15 * bool(won.pop()) if house_rules else 0
    return sum(sorted(won)[-3:]) + unrolled


def every_allocation(chest, areas=7):
    if not areas:
        return [()]
    firsts = (0, *range(100, chest + 1, 25))
    return [(bid, *rest) for bid in firsts for rest in every_allocation(chest - bid, areas - 1)]


def test_the_areas_are_valued_as_documented():
    assert {area: area_value(area) for area in WORTHS} == {
        area: Fraction(sum(faces), 6) for area, faces in WORTHS.items()
    }
    assert area_value("terrain", ("bid-goes-first",)) == 15


@pytest.mark.parametrize("house_rules", VARIANTS)
def test_every_pair_of_chests_has_a_legal_mix_close_to_optimal(house_rules):
    for chest, other in itertools.product(CHESTS, CHESTS):
        found = strategy(chest, other, house_rules)
        assert sum(weight for weight, *_ in found["mix"]) == 10_000
        for weight, *koku in found["mix"]:
            assert weight > 0 and len(koku) == 7 and sum(koku) <= chest
            assert all(bid == 0 or (bid >= 100 and bid % 25 == 0) for bid in koku)
        assert -0.0002 <= -found["sure"] - strategy(other, chest, house_rules)["sure"] <= 0.05


@pytest.mark.parametrize("house_rules", VARIANTS)
@pytest.mark.parametrize("chests", [(100, 100), (200, 125), (125, 200), (300, 300), (750, 250), (250, 375)])
def test_the_best_response_gains_what_the_file_says(chests, house_rules):
    found = strategy(*chests, house_rules)
    best = max(
        sum(
            weight * (winnings(reply, koku, house_rules) - winnings(koku, reply, house_rules))
            for weight, *koku in found["mix"]
        )
        for reply in every_allocation(chests[1])
    )
    assert -best / 10_000 == pytest.approx(found["sure"], abs=0.0001)


def test_bids_are_drawn_by_their_weights():
    rng = random.Random(1)
    drawn = Counter(tuple(bids(300, 200, ("steps-of-25",), rng).values()) for _ in range(4000))
    mix = {tuple(koku): weight / 10_000 for weight, *koku in strategy(300, 200)["mix"]}
    assert len(mix) > 1 and set(drawn) <= set(mix)
    assert all(drawn[koku] / 4000 == pytest.approx(share, abs=0.03) for koku, share in mix.items())


def test_spare_koku_are_spread_and_no_area_is_the_worse_for_it():
    rng, changed = random.Random(1), 0
    for chest, other in itertools.product(CHESTS, CHESTS):
        for _, *koku in strategy(chest, other)["mix"][:10]:
            spread = list(off_the_grid(dict(zip(WORTHS, koku, strict=True)), other, rng).values())
            assert sum(spread) <= chest and all(bid == 0 or bid >= 100 for bid in spread)
            assert all(now >= was or now > other for was, now in zip(koku, spread, strict=True))
            changed += spread != koku
    assert changed
    assert off_the_grid({"ninja": 225, "terrain": 100}, 200, rng) == {"ninja": 201, "terrain": 124}

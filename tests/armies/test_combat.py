"""The sums of combat: worked cases by enumeration, each modifier and special rule, and the break table."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from armies.rules.catalogue import standard_catalogue
from armies.rules.combat.attacks import (
    MOST_DICE,
    Attack,
    Shot,
    Stance,
    band_at,
    likely_cover,
    melee,
    shooting,
    support,
)
from armies.rules.combat.breaking import (
    army_is_beaten,
    break_modifier,
    break_odds,
    break_outcome,
    clan_is_broken,
)
from armies.rules.combat.fighters import Fighter
from armies.rules.combat.figures import STANDARD
from armies.rules.combat.odds import melee_odds, odds
from armies.rules.combat.orders import order_modifier, order_moves, rallied
from armies.rules.profiles import Profile
from core.engine.game import Refused

FACES = range(1, 7)


def unit(id, *gains, **state):
    each = standard_catalogue().unit[id]
    numbers = each.melee, each.shoot, each.morale, each.stamina
    return Fighter(Profile(each.name, each.type, each.weapons, *numbers, (*each.special, *gains)), **state)


YARI, TEPPO, YUMI = unit("ashigaru-yari"), unit("ashigaru-teppo"), unit("ashigaru-yumi")
SAMURAI, HORSE, MONKS, CANNON = unit("samurai-yari"), unit("mounted-samurai"), unit("monks"), unit("cannon")
SCREEN, FEROCIOUS = unit("ashigaru-teppo-skirmishers"), unit("mounted-samurai", "Ferocious Charge")
CHARGING, STILL, FLANKED = Stance(charging=True), Stance(), Stance(flanked=True)


def shaken(fighter):
    return replace(fighter, shaken=True)


def disordered(fighter):
    return replace(fighter, disordered=True)


def sum_of(attack):
    assert all(map(str, attack.reasons))
    return attack.dice, attack.need, attack.re_rolls, attack.save_need


def handfuls(dice):
    """Every handful, sorted, with the number of orders that it can fall in."""
    found = Counter({(): 1})
    for _ in range(dice):
        before, found = found, Counter()
        for (faces, ways), face in product(before.items(), FACES):
            found[tuple(sorted((*faces, face)))] += ways
    return [(faces, Fraction(ways, 6**dice)) for faces, ways in found.items()]


def enumerated(attack):
    """The chance of each number of casualties, of a 6, and of two 1s, from every fall of the dice."""
    hits, casualties, six, ones = Counter(), Counter(), 0, 0
    throws = [handfuls(dice) for dice in range(attack.dice + 1)]
    for first, chance in throws[-1]:
        again = min(attack.re_rolls, sum(face < attack.need for face in first))
        for second, further in throws[again]:
            faces, both = first[again:] + second, chance * further
            hits[sum(face >= attack.need for face in faces)] += both
            six, ones = six + both * (6 in faces), ones + both * (faces.count(1) >= 2)
    for count, chance in hits.items():
        for saves, further in throws[count]:
            casualties[sum(face < attack.save_need for face in saves)] += chance * further
    return tuple(casualties[count] for count in range(attack.dice + 1)), six, ones


def at_nine(shooter):
    return shooting(STANDARD, shooter, YARI, Shot(band_at(STANDARD, shooter, 9)))


@pytest.mark.parametrize(
    ("attack", "numbers", "mean"),
    [
        (at_nine(TEPPO), (2, 4, 0, 5), Fraction(2, 3)),
        (at_nine(YUMI), (2, 4, 0, 4), Fraction(1, 2)),
        (melee(STANDARD, SAMURAI, YARI), (6, 4, 1, 5), Fraction(149, 64)),
        (melee(STANDARD, YARI, HORSE, STILL, CHARGING), (10, 4, 0, 4), Fraction(5, 2)),
    ],
)
def test_the_worked_cases(attack, numbers, mean):
    casualties, _, _ = enumerated(attack)
    assert sum_of(attack) == numbers
    assert sum(count * chance for count, chance in enumerate(casualties)) == mean == odds(attack).mean
    assert odds(attack).casualties == casualties


def test_two_shots_disorder_11_times_in_36_and_melee_never():
    assert enumerated(at_nine(TEPPO))[1] == odds(at_nine(TEPPO)).disorder == Fraction(11, 36)
    assert odds(melee(STANDARD, SAMURAI, YARI)).disorder == 0


@pytest.mark.parametrize(("dice", "need", "re_rolls"), [*product((0, 1, 4), (2, 4, 6), (0, 1, 2, 9))])
def test_odds_with_re_rolls_are_exact(dice, need, re_rolls):
    attack = Attack("shoot", dice, need, 4, re_rolls, disorder_on=6, jams_on=2)
    found = odds(attack)
    assert (found.casualties, found.disorder, found.jam) == enumerated(attack)


def test_the_odds_of_shaking_count_the_casualties_that_it_has():
    found = odds(at_nine(TEPPO))  # Each of two dice is a casualty one time in three.
    assert [found.shakes(replace(YARI, casualties=n)) * 9 for n in (1, 2, 3)] == [0, 1, 5]
    assert [found.excess(replace(YARI, casualties=n)) * 9 for n in (2, 3, 4)] == [0, 1, 5]
    assert found.shakes(replace(YARI, casualties=4, shaken=True)) == 0


def test_who_wins_a_melee_of_several_units():
    ours = [Attack("melee", 2, 4, 5, 1, result_die=3), Attack("melee", 1, 3, 4)]
    theirs, results = Attack("melee", 4, 3, 6), Counter()
    spreads = [enumerate(enumerated(each)[0]) for each in (*ours, theirs)]
    for (a, p), (b, q), (c, r), d3 in product(*spreads, (1, 2, 3)):
        lead = a + b + d3 + 1 - (c + 2)
        results[(lead > 0) - (lead < 0)] += p * q * r / 3
    found = melee_odds(ours, [theirs], 1, 2)
    assert (found.win, found.draw, found.lose) == (results[1], results[0], results[-1])


SHOTS = {
    "firearms within 6": (TEPPO, YARI, Shot("close"), (2, 3, 0, 5)),
    "bows within 6": (YUMI, YARI, Shot("close"), (2, 4, 0, 4)),
    "a yumi is a bow": (unit("samurai-yumi"), YARI, Shot("close"), (3, 4, 0, 4)),
    "firearms at long range": (TEPPO, YARI, Shot("long"), (2, 4, 0, 5)),
    "closing fire": (TEPPO, YARI, Shot("long", closing=True), (2, 3, 0, 5)),
    "cannon within 6": (CANNON, SAMURAI, Shot("close"), (3, 3, 0, 6)),
    "cannon to half range": (CANNON, SAMURAI, Shot("medium"), (2, 4, 0, 6)),
    "cannon beyond": (CANNON, SAMURAI, Shot("long"), (1, 5, 0, 5)),
    "shaken": (shaken(TEPPO), YARI, Shot(), (2, 5, 0, 5)),
    "disordered": (disordered(TEPPO), YARI, Shot(), (2, 5, 0, 5)),
    "both count once": (shaken(disordered(TEPPO)), YARI, Shot(), (2, 5, 0, 5)),
    "not clear": (TEPPO, YARI, Shot(unclear=True), (2, 5, 0, 5)),
    "at skirmishers": (TEPPO, SCREEN, Shot(), (2, 5, 0, 5)),
    "at cannon": (TEPPO, CANNON, Shot(), (2, 5, 0, 5)),
    "at unclear skirmishers": (TEPPO, SCREEN, Shot(unclear=True), (2, 5, 0, 5)),
    "enfilade": (TEPPO, YARI, Shot(enfilade=True), (4, 4, 0, 5)),
    "enfilade by cannon": (CANNON, SAMURAI, Shot("close", enfilade=True), (6, 3, 0, 6)),
    "enfilade by bows": (YUMI, YARI, Shot(enfilade=True), (2, 4, 0, 4)),
    "light cover": (TEPPO, YARI, Shot(cover="light"), (2, 4, 0, 4)),
    "buildings": (TEPPO, YARI, Shot(cover="building"), (2, 4, 0, 3)),
    "a 6 always hits": (shaken(CANNON), SCREEN, Shot("long"), (1, 6, 0, 6)),
    "a 6 always saves": (CANNON, YARI, Shot(), (2, 4, 0, 6)),
    "a 1 never saves": (YUMI, MONKS, Shot(cover="building"), (2, 4, 0, 2)),
    "fanatics": (TEPPO, MONKS, Shot(), (2, 4, 0, 3)),
    "shaken fanatics": (TEPPO, shaken(MONKS), Shot(), (2, 4, 0, 4)),
    "first fire": (unit("ashigaru-teppo", "First Fire"), YARI, Shot(), (3, 4, 0, 5)),
    "first fire spent": (unit("ashigaru-teppo", "First Fire", first_fire=False), YARI, Shot(), (2, 4, 0, 5)),
    "first fire in enfilade": (unit("ashigaru-teppo", "first fire"), YARI, Shot(enfilade=True), (5, 4, 0, 5)),
    "sharpshooters": (unit("ashigaru-yumi", "Sharpshooters"), YARI, Shot(), (2, 4, 1, 4)),
    "small unit": (SCREEN, YARI, Shot(), (1, 4, 0, 5)),
}
BLOWS = {
    "charging": (YARI, YARI, CHARGING, STILL, (5, 3, 0, 5)),
    "won the last round": (replace(YARI, won_last_round=True), YARI, STILL, STILL, (5, 3, 0, 5)),
    "shaken": (shaken(YARI), YARI, STILL, STILL, (5, 5, 0, 5)),
    "disordered": (disordered(YARI), YARI, STILL, STILL, (5, 5, 0, 5)),
    "skirmishers": (SCREEN, YARI, STILL, STILL, (1, 5, 0, 5)),
    "flanked": (YARI, YARI, FLANKED, STILL, (5, 5, 0, 5)),
    "a 6 always hits": (shaken(SCREEN), YARI, FLANKED, STILL, (1, 6, 0, 5)),
    "cover": (YARI, YARI, STILL, Stance(cover="light"), (5, 4, 0, 4)),
    "bows save nobody in melee": (YUMI, YARI, STILL, STILL, (3, 4, 0, 5)),
    "double-handed weapons": (MONKS, YARI, STILL, STILL, (6, 4, 1, 6)),
    "fanatics": (YARI, MONKS, STILL, STILL, (5, 4, 0, 3)),
    "ferocious charge": (FEROCIOUS, TEPPO, CHARGING, STILL, (9, 3, 9, 5)),
    "ferocious, in a later round": (FEROCIOUS, TEPPO, STILL, STILL, (9, 4, 1, 5)),
    "horse on nagae yari": (FEROCIOUS, YARI, CHARGING, STILL, (9, 4, 1, 5)),
    "horse on their flank": (FEROCIOUS, YARI, CHARGING, FLANKED, (9, 3, 9, 5)),
    "horse on them, disordered": (HORSE, disordered(YARI), CHARGING, STILL, (9, 3, 1, 5)),
    "shaken nagae yari": (shaken(YARI), HORSE, STILL, CHARGING, (5, 5, 0, 4)),
    "flanked nagae yari": (YARI, HORSE, FLANKED, CHARGING, (5, 5, 0, 4)),
    "flanked, with horse in front": (YARI, HORSE, replace(FLANKED, fronting=True), STILL, (10, 5, 0, 4)),
}


@pytest.mark.parametrize("case", SHOTS)
def test_shooting(case):
    *given, numbers = SHOTS[case]
    assert sum_of(shooting(STANDARD, *given)) == numbers


@pytest.mark.parametrize("case", BLOWS)
def test_melee(case):
    *given, numbers = BLOWS[case]
    assert sum_of(melee(STANDARD, *given)) == numbers


def test_ranges_and_moves():
    bands = [band_at(STANDARD, CANNON, inches) for inches in (6, 6.5, 12, 12.5, 24, 24.5)]
    assert bands == ["close", "medium", "medium", "long", "long", None]
    assert [each.reach(STANDARD) for each in (TEPPO, YUMI, YARI)] == [12, 18, 0]
    assert [each.move(STANDARD) for each in (YARI, CANNON, HORSE)] == [6, 6, 9]


@pytest.mark.parametrize(("shooter", "why"), [(YUMI, "no closing fire"), (YARI, "nothing to shoot with")])
def test_who_gives_no_closing_fire(shooter, why):
    with pytest.raises(Refused, match=why):
        shooting(STANDARD, shooter, HORSE, Shot(closing=True))


def test_what_the_faces_do():
    cannon = replace(shooting(STANDARD, CANNON, YARI), re_rolls=2)
    assert cannon.to_re_roll([3, 6, 1, 2]) == [2, 3]
    assert cannon.jams([1, 1, 6]) and not cannon.jams([1, 2]) and not at_nine(TEPPO).jams([1, 1])
    assert cannon.disorders([1, 6]) and not cannon.disorders([5, 5])


def test_swordsmen_supports_elite_and_obstacles():
    assert [melee(STANDARD, SAMURAI, foe).result_die for foe in (YARI, HORSE, CANNON)] == [3, 0, 0]
    assert melee(STANDARD, MONKS, YARI).result_die == 0
    assert [support(STANDARD, *each) for each in ((True, 0), (False, 2), (True, 2))] == [1, 2, 3]
    assert [each.elite for each in (unit("hatamoto-foot"), MONKS, YARI)] == [3, 5, None]
    assert [likely_cover(each) for each in (unit("ashigaru-teppo", "Linear Obstacle"), TEPPO)] == [
        "light",
        "none",
    ]


def test_a_clubs_figures_and_profiles_are_followed_within_reason():
    club = STANDARD.model_copy(update={"hit_on": 5, "cannon_close_dice": 4, "save_cannon": 0})
    assert sum_of(shooting(club, CANNON, YARI, Shot("close"))) == (4, 4, 0, 5)
    assert melee(STANDARD, Fighter(replace(YARI.profile, melee=10_000)), HORSE).dice == MOST_DICE


@pytest.mark.parametrize(
    ("scores", "shot", "foot", "horse", "cannon_shot"),
    [
        ((-3, 4), "breaks", "breaks", "breaks", "breaks"),
        ((5,), "retires-disordered", "retires-disordered", "retires-disordered", "breaks"),
        ((6,), "holds", "retires", "retires", "breaks"),
        ((7, 12), "holds", "holds", "retires", "holds"),
    ],
)
def test_each_row_of_the_break_table(scores, shot, foot, horse, cannon_shot):
    for score in scores:
        cells = product(("shoot", "melee"), ("foot", "horse", "cannon"))
        found = [break_outcome(STANDARD, score, *cell) for cell in cells]
        assert found == [shot, shot, cannon_shot, foot, horse, "breaks"]


def test_a_break_tests_modifiers_and_odds():
    cases = (0, False, False), (3, False, False), (0, True, False), (0, False, True), (2, True, True)
    assert [break_modifier(STANDARD, *each).modifier for each in cases] == [0, -3, -1, -1, -4]
    assert [36 * each for each in break_odds(STANDARD, -1, "melee", "foot").values()] == [10, 5, 6, 15]


@pytest.mark.parametrize(
    ("units", "broken"),
    # A capital is a unit that is lost.
    [
        ("FFfh", False),
        ("FHf", True),
        ("FfC", False),
        ("FFfcc", True),
        ("fCC", True),
        ("Fcc", False),
        ("", False),
    ],
)
def test_a_clan_breaks_past_half_and_counts_cannon_only_if_they_are_most_of_it(units, broken):
    arms = {"f": "foot", "h": "horse", "c": "cannon"}
    assert clan_is_broken(STANDARD, [(arms[each.lower()], each.isupper()) for each in units]) is broken


def test_an_army_is_beaten_at_half():
    assert [army_is_beaten(STANDARD, *each) for each in ((1, 3), (2, 4), (0, 0))] == [False, True, False]


@pytest.mark.parametrize(
    ("situation", "modifier"),
    [
        ({"inches": 11.9}, 0),
        ({"inches": 12}, -1),
        ({"inches": 30}, -2),
        ({"inches": 30, "skirmishing": True}, 0),
        ({"enemy_near": True}, -1),
        ({"column": True}, 1),
        ({"column": True, "road": True}, 2),
    ],
)
def test_an_orders_modifiers(situation, modifier):
    assert order_modifier(STANDARD, **situation).modifier == modifier


def test_an_orders_moves_and_a_rally():
    margins = range(-1, 5)
    assert [order_moves(STANDARD, margin) for margin in margins] == [0, 1, 1, 2, 3, 3]
    assert [order_moves(STANDARD, margin, militia=True) for margin in margins] == [0, 0, 1, 2, 3, 3]
    assert [order_moves(STANDARD, margin, drilled=True) for margin in margins] == [1, 1, 1, 2, 3, 3]
    assert [rallied(STANDARD, casualties) for casualties in (0, 1, 2, 4)] == [0, 1, 1, 3]

"""Repairs, proposals and house rules hold under whatever prices, caps and minimums a club sets."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from armies.rules.amendments import Draft
from armies.rules.army import HOUSE_RULES, highest_id
from armies.rules.edits import new_army
from armies.rules.points import total_points
from armies.rules.repairs import RepairContext, repairs_for
from armies.rules.restrictions import judge
from core.engine.game import Refused
from tests.armies.building import CATALOGUE, army_of, flat, unit
from tests.armies.test_filling import check
from tests.armies.test_repairs import same_fault

CASES = 60


def club(caps=(), minimums=(), catalogue=CATALOGUE):
    draft = Draft(catalogue)
    for id, most in dict(caps).items():
        draft.set_cap(id, most)
    for id, least in dict(minimums).items():
        draft.set_minimums(id, least)
    return draft.finish()


def faults(army, catalogue):
    return [(broken.code, broken.ruling) for broken in judge(army, catalogue).violations]


def first_repair(army, catalogue):
    context = RepairContext(army, catalogue, highest_id(army) + 1)
    return repairs_for(context, judge(army, catalogue).violations[0])[0]


def test_the_peasants_house_rule_frees_no_other_minimum():
    catalogue = club(minimums={"cannon": {"ikko-ikki": 1, "oda": 1}, "ronin": {"oda": 1}})
    rebels = army_of("ikko-ikki", unit("peasants-teppo", count=2), house_rules=("peasants-either",))
    oda = army_of("oda", unit("ronin"), house_rules=("peasants-either",))
    for army in rebels, oda:
        assert faults(army, catalogue) == [("cannon-min", None)]
        assert len(check(replace(army, limit=400), catalogue, None).proposals) == 3


def test_peasants_of_either_kind_can_be_cut_down_to_two():
    units = unit("peasants", count=2), unit("peasants-teppo")
    army = army_of("ikko-ikki", *units, house_rules=("peasants-either",), limit=40 + 40 + 54 + 28 - 21)
    assert flat(first_repair(army, CATALOGUE).label) == (
        "repair.saving",
        ("repair.remove-one", "Peasants", ("numbered-clan", 1)),
        27,
    )


def test_banned_hatamoto_are_never_given_and_can_be_changed():
    catalogue = club(caps={"hatamoto-mounted": 0})
    army = new_army("oda", 800, catalogue)
    assert [each.type for each in army.units] == ["hatamoto-foot"]
    for guards in [], [unit("hatamoto-mounted")], [unit("hatamoto-mounted"), unit("hatamoto-foot")]:
        army = army_of("oda", unit("cannon"), guards=guards)
        assert faults(first_repair(army, catalogue).make(), catalogue) == []


def test_hatamoto_that_a_club_requires_stand_with_the_general():
    catalogue = club(minimums={"hatamoto-foot": {"oda": 1}})
    army = army_of("oda", unit("cannon"), guards=[unit("hatamoto-mounted")])
    assert faults(first_repair(army, catalogue).make(), catalogue) == []


@pytest.mark.parametrize(
    "demands",
    [
        {"caps": {"hatamoto-foot": 0, "hatamoto-mounted": 0}},
        {"minimums": {"hatamoto-foot": {"oda": 1}, "hatamoto-mounted": {"oda": 1}}},
    ],
)
def test_a_club_cannot_leave_a_daimyo_no_legal_guard(demands):
    with pytest.raises(
        Refused,
    ) as refused:
        club(**demands)
    assert refused.value.code in ("army.impossible.no-hatamoto", "army.impossible.two-hatamoto")
    assert refused.value.message.params == {"faction": "Oda"}


def random_case(dice):
    faction = dice.choice(["oda", "tokugawa", "shimazu", "ikko-ikki"])
    draft = Draft(CATALOGUE)
    draft.put_unit(CATALOGUE.unit["ronin"].model_copy(update={"id": "club-ninja", "name": "Ninja"}), ["bows"])
    for part in "units", "options", "stratagems", "leaders":
        for entry in draft.content[part]:
            entry["points"] = dice.choice([0, entry["points"], entry["points"]])
    catalogue = draft.finish()
    ids = list(catalogue.unit)
    for id in dice.sample(ids, 6):
        with suppress(Refused):
            if dice.random() < 0.5:
                catalogue = club(minimums={id: {faction: dice.randint(1, 2)}}, catalogue=catalogue)
            else:
                catalogue = club(caps={id: dice.randint(0, 2)}, catalogue=catalogue)
    army = army_of(
        faction,
        *(unit(id, count=dice.randint(1, 3)) for id in dice.sample(ids, dice.randint(0, 4))),
        guards=[unit(id) for id in dice.sample(ids[:2], dice.randint(0, 2))],
        stratagems=("ambush",) * dice.randint(0, 3),
        house_rules=tuple(rule for rule in HOUSE_RULES if dice.random() < 0.5),
        limit=dice.randint(100, 500),
    )
    return army, catalogue


def test_under_any_club_repairs_end_in_a_legal_list_that_can_be_filled():
    for seed in range(CASES):
        army, catalogue = random_case(random.Random(seed))
        for _ in range(30):
            context = RepairContext(army, catalogue, highest_id(army) + 1)
            broken = judge(army, catalogue).violations
            for fault in broken:
                for repair in repairs_for(context, fault):
                    left = judge(repair.make(), catalogue).violations
                    assert not any(same_fault(fault, each) for each in left), (seed, repair.label)
            if not broken:
                break
            army = next(way for fault in broken[::-1] for way in repairs_for(context, fault)).make()
        assert faults(army, catalogue) == [], seed
        if seed % 6 == 0:
            check(replace(army, limit=total_points(army, catalogue) + 60), catalogue, None)

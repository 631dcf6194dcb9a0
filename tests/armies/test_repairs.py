"""Every broken rule can be mended with a tap."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

from armies.rules.army import Clan, highest_id
from armies.rules.points import total_points
from armies.rules.repairs import RepairContext, repairs_for
from armies.rules.restrictions import judge
from tests.armies.building import CATALOGUE, armies, army_of, codes, example, unit


def offers(army):
    context = RepairContext(army, CATALOGUE, highest_id(army) + 1)
    return [(broken, repairs_for(context, broken)) for broken in judge(army, CATALOGUE).violations]


def offered(army, code):
    repairs = next(repairs for broken, repairs in offers(army) if broken.code == code)
    return {str(repair.label): repair.make() for repair in repairs}


def same_fault(one, other):
    """Of the faults of one unit or clan, the same one. Any other code is one fault of the whole list."""
    local = one.code.startswith(("unit-", "option-", "wrong-", "empty-"))
    return (one.code, one.about) == (other.code, other.about) and (not local or one.ids == other.ids)


@given(armies())
def test_every_broken_rule_has_a_repair_and_each_removes_it(army):
    for broken, repairs in offers(army):
        assert repairs, broken
        for repair in repairs:
            after = repair.make()
            assert not any(same_fault(broken, left) for left in judge(after, CATALOGUE).violations), repair
            ids = [each.id for each in (*after.units, *after.clans)]
            assert len(set(ids)) == len(ids) and all(each.count > 0 for each in after.units)


@settings(max_examples=25)
@given(armies())
def test_taking_the_first_repair_again_and_again_ends_in_a_legal_list(army):
    for _ in range(60):
        if broken := offers(army):
            army = broken[-1][1][0].make()
    assert codes(army) == []


@settings(max_examples=30)
@given(armies())
def test_a_cut_saves_what_it_says_and_breaks_no_other_rule(army):
    total = total_points(army, CATALOGUE)
    for over in (1, 30, total // 2):
        dear = replace(army, limit=max(0, total - over))
        for words, after in offered(dear, "over-limit").items():
            saving = re.search(r"−(\d+)$", words)
            assert total - total_points(after, CATALOGUE) == (int(saving[1]) if saving else 0)
            assert not Counter(codes(after)) - Counter(codes(dear))


def test_the_smallest_cut_that_is_enough_comes_first():
    army = army_of("oda", unit("ashigaru-yari", "superbly-drilled"), unit("cannon"), unit("ronin"))
    total = 40 + 28 + 40 + 34 + 17 + 37
    assert list(offered(replace(army, limit=total - 6), "over-limit")) == [
        "Remove one Light Cannon from Clan 1, −17",
        "Make Clan 1 rating 7, −20",
        "Remove one Ashigaru with Yari from Clan 1, −34",
        f"Raise the limit to {total}",
    ]
    assert next(iter(offered(replace(army, limit=total - 50), "over-limit"))) == (
        "Remove Light Cannon, Ronin, −54"
    )


@pytest.mark.parametrize(
    ("army", "code", "words", "held"),
    [
        (army_of("oda", unit("ronin", count=5)), "ronin-max", "Remove 3 × Ronin", {"ronin": 2}),
        (
            army_of("uesugi", unit("monks", count=3)),
            "monks-max",
            "Change 1 × Monks to Samurai with Yari",
            {"monks": 2, "samurai-yari": 1},
        ),
        (
            army_of("oda", unit("peasants-teppo", "obstacle")),
            "unit-not-allowed",
            "Change to Ashigaru with Teppo",
            {"ashigaru-teppo": 1},
        ),
        (
            army_of("ikko-ikki", unit("peasants", count=2)),
            "peasants-teppo-min",
            "Add 2 × Peasants with Teppo to Clan 1",
            {"peasants": 2, "peasants-teppo": 2},
        ),
        (
            army_of("oda", clans=(Clan(-1, units=(unit("cannon"),)), Clan(-2, units=(unit("peasants"),)))),
            "unit-not-allowed",
            "Remove Peasants, and the emptied clan",
            {"cannon": 1},
        ),
    ],
)
def test_a_repair_does_what_it_says(army, code, words, held):
    after = offered(army, code)[words]
    assert {each.type: each.count for clan in after.clans for each in clan.units} == held
    assert codes(after) == []


def test_after_a_change_of_faction_one_tap_drops_what_it_barred(takeda):
    page = takeda.do("set faction", value="oda", was="takeda")
    repair = re.search(r'value="(repair \w+)">Drop it from every unit', page)[1]
    takeda.do(repair)
    assert total_points(takeda.army, CATALOGUE) == 757 - 3 * 5 and codes(takeda.army) == []
    assert "no longer fits" in takeda.do(repair)


def test_the_illegal_example_is_mended_by_its_buttons(save):
    builder = save(example("illegal.json"))
    page = builder.page()
    for _ in range(10):
        if buttons := re.findall(r'value="(repair \w+)"', page):
            page = builder.do(buttons[0])
    assert codes(builder.army) == []

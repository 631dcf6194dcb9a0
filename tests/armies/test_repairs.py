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
from tests.armies.building import CATALOGUE, armies, army_of, codes, example, flat, unit

CLAN = ("numbered-clan", 1)


def offers(army):
    context = RepairContext(army, CATALOGUE, highest_id(army) + 1)
    return [(broken, repairs_for(context, broken)) for broken in judge(army, CATALOGUE).violations]


def offered(army, code):
    repairs = next(repairs for broken, repairs in offers(army) if broken.code == code)
    return {flat(repair.label): repair.make() for repair in repairs}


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
        for label, after in offered(dear, "over-limit").items():
            saving = label[-1] if label[0] == "repair.saving" else 0
            assert total - total_points(after, CATALOGUE) == saving
            assert not Counter(codes(after)) - Counter(codes(dear))


def test_the_smallest_cut_that_is_enough_comes_first():
    army = army_of("oda", unit("ashigaru-yari", "superbly-drilled"), unit("cannon"), unit("ronin"))
    total = 40 + 28 + 40 + 34 + 17 + 37
    assert list(offered(replace(army, limit=total - 6), "over-limit")) == [
        ("repair.saving", ("repair.remove-one", "Light Cannon", CLAN), 17),
        ("repair.saving", ("repair.rating", CLAN, 7), 20),
        ("repair.saving", ("repair.remove-one", "Ashigaru with Yari", CLAN), 34),
        ("repair.raise-limit", total),
    ]
    assert next(iter(offered(replace(army, limit=total - 50), "over-limit"))) == (
        ("repair.saving", ("repair.remove", ("Light Cannon", "Ronin")), 54)
    )


@pytest.mark.parametrize(
    ("army", "code", "label", "held"),
    [
        (
            army_of("oda", unit("ronin", count=5)),
            "ronin-max",
            ("repair.remove", (("several", 3, "Ronin"),)),
            {"ronin": 2},
        ),
        (
            army_of("uesugi", unit("monks", count=3)),
            "monks-max",
            ("repair.change", ("several", 1, "Monks"), "Samurai with Yari"),
            {"monks": 2, "samurai-yari": 1},
        ),
        (
            army_of("oda", unit("peasants-teppo", "obstacle")),
            "unit-not-allowed",
            ("repair.change-to", "Ashigaru with Teppo"),
            {"ashigaru-teppo": 1},
        ),
        (
            army_of("ikko-ikki", unit("peasants", count=2)),
            "peasants-teppo-min",
            ("repair.add-to", ("several", 2, "Peasants with Teppo"), CLAN),
            {"peasants": 2, "peasants-teppo": 2},
        ),
        (
            army_of("oda", clans=(Clan(-1, units=(unit("cannon"),)), Clan(-2, units=(unit("peasants"),)))),
            "unit-not-allowed",
            ("repair.emptying", ("repair.remove", ("Peasants",)), 1),
            {"cannon": 1},
        ),
    ],
)
def test_a_repair_does_what_it_says(army, code, label, held):
    after = offered(army, code)[label]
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

"""Fill my points: every proposal is legal, keeps what was there, and is as near the limit as can be."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armies.rules.army import Army, Clan, highest_id
from armies.rules.catalogue import Catalogue
from armies.rules.edits import new_army
from armies.rules.filling import fill, shortlist
from armies.rules.filling.dropping import cut_to
from armies.rules.holdings import Holdings, Line
from armies.rules.limits import check_size
from armies.rules.points import total_points
from armies.rules.restrictions import judge
from tests.armies.building import CATALOGUE, armies, army_of, example, flat, unit
from tests.armies.random_catalogues import (
    every_legal_army,
    has_figures,
    is_padded,
    make_up,
    small_case,
    types,
)

CASES = 100
BOX = Holdings().with_boxes(1).stock(CATALOGUE)


def owning(counts, catalogue=CATALOGUE):
    return Holdings.of_units(counts).stock(catalogue)


def singles(units):
    return [(each.type, frozenset(each.options), each.name) for each in units for _ in range(each.count)]


def check(army, catalogue, owned, last_id=0):
    filling = fill(army, catalogue, owned, last_id)
    for proposal in filling.proposals:
        filled = proposal.army
        verdict = judge(filled, catalogue)
        assert verdict.violations == ()
        assert proposal.points == verdict.points <= army.limit
        check_size(filled)

        assert replace(filled, general=army.general, clans=army.clans) == army
        assert len(filled.clans) >= len(army.clans)
        for before, after in zip((army.general, *army.clans), (filled.general, *filled.clans), strict=False):
            assert replace(after, units=before.units) == before
            lines = {line.id: line for line in after.units}
            for line in before.units:
                assert (lines[line.id].type, lines[line.id].name) == (line.type, line.name)
                assert set(line.options) <= set(lines[line.id].options)
            assert not Counter(each[::2] for each in singles(before.units)) - Counter(
                each[::2] for each in singles(after.units)
            )

        ids = [part.id for part in (*filled.units, *filled.clans)]
        new = set(ids) - {part.id for part in (*army.units, *army.clans)}
        assert len(ids) == len(set(ids))
        assert all(id > max(last_id, highest_id(army)) for id in new)
        assert has_figures(filled, army, owned)
        assert not (owned and is_padded(filled, army))
        shown = sum(added.points for command in proposal.commands for added in command.added)
        shown += sum(command.leader.points for command in proposal.commands if command.leader)
        assert shown == verdict.points - total_points(army, catalogue)

    found = len(filling.proposals)
    assert len({make_up(each.army) for each in filling.proposals}) == found <= 3
    assert len({each.name for each in filling.proposals}) == found
    assert filling.notes or [each.points for each in filling.proposals] == [army.limit] * 3
    return filling


def mendable(army):
    """The list without what only removing could mend, since nearly every random list has some."""

    def kept(units, guards):
        fit = [each for each in units if each.type.startswith("hatamoto") == guards]
        return tuple(
            replace(
                each,
                count=1 if guards else each.count,
                options=tuple(
                    o for o in each.options if CATALOGUE.option[o].open_to(each.type, army.faction)
                ),
            )
            for each in fit
            if CATALOGUE.unit[each.type].open_to(CATALOGUE.faction[army.faction])
            and each.type not in ("ronin", "monks")
        )

    return replace(
        army,
        general=replace(army.general, units=kept(army.general.units, True)[:1]),
        clans=tuple(replace(clan, units=kept(clan.units, False)) for clan in army.clans),
        stratagems=army.stratagems[:2],
    )


collections = st.none() | st.builds(
    lambda counts, boxes: Holdings.of_units(counts).with_boxes(boxes).stock(CATALOGUE),
    st.fixed_dictionaries(dict.fromkeys(CATALOGUE.unit, st.integers(0, 9))),
    st.integers(0, 2),
)


@settings(max_examples=40)
@given(armies(), collections, st.integers(0, 700))
def test_any_list_gets_legal_proposals_or_a_reason(army, owned, spare):
    check(army, CATALOGUE, owned)
    army = mendable(army)
    filling = check(replace(army, limit=total_points(army, CATALOGUE) + spare), CATALOGUE, owned, last_id=99)
    assert len(filling.proposals) == 3 or owned is not None or spare < 400


def test_the_search_agrees_with_brute_force(monkeypatch):
    outcomes = Counter()
    for seed in range(CASES):
        # Every other case counts as large, and so is searched in part first.
        monkeypatch.setattr(shortlist, "SIZES", (2,) if seed % 2 else ())
        monkeypatch.setattr(shortlist, "LARGE_POOL", 1 if seed % 2 else 99)
        army, catalogue, owned = small_case(random.Random(seed))
        legal = {make_up(each): each for each in every_legal_army(army, catalogue, owned)}
        totals = Counter(total_points(each, catalogue) for each in legal.values())
        best = max(totals, default=None)
        done = judge(army, catalogue).legal and best == total_points(army, catalogue)
        expected = [] if done else [best] * min(3, totals[best])
        assert [each.points for each in check(army, catalogue, owned).proposals] == expected, seed
        outcomes[len(expected)] += 1
        outcomes["short"] += bool(expected) and best < army.limit
    assert all(outcomes[kind] >= 1 for kind in (0, 1, 2, 3, "short")), outcomes


@pytest.mark.parametrize("faction", CATALOGUE.faction)
def test_an_empty_list_gets_three_armies_that_one_would_field(faction):
    for army in new_army(faction, 800, CATALOGUE), Army("Empty", faction, 1250):
        proposals = check(army, CATALOGUE, None).proposals
        assert [(each.name.code, each.points) for each in proposals] == [
            (f"army.style.{name}", army.limit) for name in ("balanced", "horse", "guns")
        ]
        balanced, horse, guns = (types(each.army) for each in proposals)
        assert horse["mounted-samurai"] >= 2 * balanced["mounted-samurai"] > 0
        teppo = [each["ashigaru-teppo"] + each["peasants-teppo"] for each in (guns, balanced)]
        assert teppo[0] >= 1.5 * teppo[1] > 0
        for proposal in proposals:
            assert types(proposal.army)["cannon"] <= 3
            for clan in proposal.army.clans:
                assert 3 <= len(singles(clan.units)) <= 6
                assert len(clan.units) == len(set(singles(clan.units)))


def test_an_option_on_an_old_unit_or_on_its_new_like_is_one_way():
    army = army_of("mori", unit("ashigaru-teppo"), limit=40 + 28 + 40 + 2 * 27 + 5)
    assert len(check(army, CATALOGUE, owning({"ashigaru-teppo": 2})).proposals) == 1


def test_shimazu_sharpshooters_get_their_bows():
    army = army_of("shimazu", unit("mounted-samurai", "sharpshooters"), limit=40 + 28 + 40 + 56 + 3 + 2)
    (proposal,) = check(army, CATALOGUE, None).proposals
    assert proposal.army.clans[0].units[0].options == ("bows", "sharpshooters")


def test_the_highest_limit_gives_the_dearest_list_that_can_be_stored():
    filling = check(new_army("mori", 1_000_000, CATALOGUE), CATALOGUE, None)
    assert [each.points for each in filling.proposals] == [40 + 37 + 50 * 40 + 499 * 56]
    assert flat(filling.notes[0])[:3] == ("fill.list-full", 500, 50)


def test_a_catalogue_too_large_to_search_is_refused():
    units = [each.model_dump() | {"points": 2000 + each.points} for each in CATALOGUE.units]
    catalogue = Catalogue.model_validate(CATALOGUE.model_dump() | {"units": units})
    assert fill(new_army("oda", 900_000, catalogue), catalogue).notes[0].code == "army.fill.too-large"


ONE_CANNON = 40 + 28 + 40 + 17


@pytest.mark.parametrize(
    ("army", "owned", "reason"),
    [
        (army_of("mori", unit("cannon")), None, ("fill.no-limit",)),
        (army_of("mori", unit("cannon"), limit=100), None, ("over-limit", ONE_CANNON, 25, 100)),
        (army_of("mori", unit("ronin", count=3), limit=800), None, ("over-cap", 2, "Ronin", 3)),
        (army_of("mori", unit("cannon"), limit=ONE_CANNON), None, ("fill.at-limit", ONE_CANNON)),
        (army_of("mori", unit("cannon"), limit=ONE_CANNON + 16), None, ("fill.nothing-cheap", 16)),
        (army_of("mori", limit=ONE_CANNON - 1), None, ("fill.too-dear", 17, 16, ONE_CANNON)),
        (army_of("mori", guards=[], limit=800), {"ronin": 2}, ("fill.hatamoto-unowned",)),
        (
            army_of("mori", limit=800),
            {"hatamoto-foot": 1},
            ("fill.clans-unowned", ("more-units", 1, ()), ("no-more", 0)),
        ),
        (
            army_of("ikko-ikki", limit=800),
            {"peasants": 1},
            ("fill.minimum-unowned", ("more-units-of", 2, ("Peasants",)), ("only-more", 1)),
        ),
        (
            army_of("mori", unit("cannon"), limit=800),
            {"cannon": 1},
            ("fill.figures-spent", ONE_CANNON, 800 - ONE_CANNON),
        ),
    ],
)
def test_with_no_way_it_says_why(army, owned, reason):
    filling = fill(army, CATALOGUE, owned and owning(owned))
    assert filling.proposals == ()
    assert flat(filling.notes[0]) == reason


@pytest.mark.parametrize(("units", "sizes"), [(2, [2]), (5, [5]), (6, [3, 3]), (10, [5, 5]), (12, [4, 4, 4])])
def test_few_figures_are_not_padded_with_leaders(units, sizes):
    filling = check(new_army("mori", 800, CATALOGUE), CATALOGUE, owning({"ashigaru-yari": units}))
    (proposal,) = filling.proposals
    points = 40 + 37 + units * 29 + len(sizes) * 40
    assert [clan.unit_count for clan in proposal.army.clans] == sizes
    assert flat(filling.notes[0]) == ("fill.figures-spent", points, 800 - points)


def test_each_figure_in_the_starter_box_serves_once():
    # At its dearest: mounted hatamoto, a unit of horse, two with naginata and four of spears.
    # Half the missile troops skirmish, and the rest are two units of teppo behind obstacles.
    filling = check(Army("Box", "mori", 2000), CATALOGUE, BOX)
    points = 40 + 37 + 56 + 2 * 49 + 4 * 29 + 4 * 19 + 2 * 32 + 3 * 40
    assert flat(filling.notes[0]) == ("fill.figures-spent", points, 2000 - points)


def test_the_largest_collection_fills_a_large_army():
    boxes = Holdings().with_boxes(24).stock(CATALOGUE)
    assert [each.points for each in check(Army("Host", "oda", 5000), CATALOGUE, boxes).proposals] == [
        5000
    ] * 3


def test_figures_that_would_have_to_serve_twice_make_no_army():
    six = Holdings({"kind:horsemen": Line(6)}).stock(CATALOGUE)
    assert flat(fill(Army("Few", "mori", 800), CATALOGUE, six).notes) == (("fill.figures-shared",),)


def hundred_types(points):
    units = [*CATALOGUE.units[:2], *(CATALOGUE.units[2 + n % 10] for n in range(98))]
    units = [each.model_dump() | {"id": f"u{n}", "points": points(n)} for n, each in enumerate(units)]
    bare = {"options": [], "caps": [], "minimums": []}
    return Catalogue.model_validate(CATALOGUE.model_dump() | bare | {"units": units})


def test_the_last_of_a_hundred_types_is_found_if_only_it_makes_the_total():
    catalogue = hundred_types(lambda n: 31 if n == 99 else 20 + n % 20 * 2)
    for limit in 2000, 2001:
        proposals = check(Army("Wide", "oda", limit), catalogue, None).proposals
        assert [each.points for each in proposals] == [limit] * 3


def test_fifty_options_on_one_unit_are_all_searched():
    prices = [2**n for n in range(12)] + [5000] * 38
    options = [
        {"id": f"o{n}", "name": "Banner", "points": each, "units": ["ronin"]} for n, each in enumerate(prices)
    ]
    catalogue = Catalogue.model_validate(CATALOGUE.model_dump() | {"options": options})
    army = army_of("mori", unit("ronin"), limit=40 + 28 + 40 + 37 + 2048 + 512 + 1)
    (proposal,) = check(army, catalogue, owning({"ronin": 1}, catalogue)).proposals
    assert proposal.army.clans[0].units[0].options == ("o0", "o9", "o11")


def test_dropping_leaves_what_the_figures_can_field():
    army = example("takeda.json")
    cut = cut_to(army, CATALOGUE, BOX)
    assert BOX.fields(types(cut.army)) and judge(cut.army, CATALOGUE).legal
    gone = types(army) - types(cut.army)
    assert {entry.id: count for count, entry in cut.dropped} == gone
    assert gone and not any(BOX.more(type, types(cut.army)) for type in gone)
    assert cut_to(cut.army, CATALOGUE, BOX) is None


def test_dropping_takes_emptied_clans_but_never_the_hatamoto():
    clans = Clan(90, units=(unit("ronin"),)), Clan(91, units=(unit("cannon", count=3),)), Clan(92)
    army = army_of("mori", clans=clans)
    cut = cut_to(army, CATALOGUE, owning({"cannon": 2}))
    assert ([clan.id for clan in cut.army.clans], cut.clans) == ([91, 92], 1)
    assert types(cut.army) == {"hatamoto-foot": 1, "cannon": 2}
    cut = cut_to(army, CATALOGUE, owning({"hatamoto-mounted": 1}))
    assert (types(cut.army), cut.guard.id) == ({"hatamoto-mounted": 1}, "hatamoto-mounted")

"""Fill my points: every proposal is legal, keeps what was there, and is as near the limit as can be."""

import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armies.rules.army import Army, Clan, General, Unit, highest_id
from armies.rules.catalogue import Catalogue
from armies.rules.edits import new_army
from armies.rules.filling import fill
from armies.rules.limits import check_size
from armies.rules.points import total_points
from armies.rules.restrictions import judge
from tests.armies.building import CATALOGUE, armies, army_of, flat, unit


def singles(units):
    return [(each.type, frozenset(each.options), each.name) for each in units for _ in range(each.count)]


def types(army):
    return Counter(type for type, _, _ in singles(army.units))


def make_up(army):
    """An army, without regard to which clan a unit stands in."""
    units = Counter((type, options) for type, options, _ in singles(army.units))
    return frozenset(units.items()), tuple(sorted(clan.rating for clan in army.clans))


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
        if owned is not None:
            assert all(types(filled)[type] <= owned.get(type, 0) for type in types(filled) - types(army))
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


collections = st.none() | st.fixed_dictionaries(dict.fromkeys(CATALOGUE.unit, st.integers(0, 9)))


@settings(max_examples=40)
@given(armies(), collections, st.integers(0, 700))
def test_any_list_gets_legal_proposals_or_a_reason(army, owned, spare):
    check(army, CATALOGUE, owned)
    army = mendable(army)
    filling = check(replace(army, limit=total_points(army, CATALOGUE) + spare), CATALOGUE, owned, last_id=99)
    assert len(filling.proposals) == 3 or owned is not None or spare < 400


def small_case(dice):
    """A club's catalogue of a few cheap things, with a list and perhaps a collection."""
    ids = ["hatamoto-foot", "hatamoto-mounted", "mounted-samurai", "ashigaru-teppo", "peasants"]
    # The house rule pools the two peasant entries, and leaves any other minimum alone.
    required = dice.sample(["peasants-teppo", "ashigaru-teppo"], dice.randint(1, 2))
    ids += ["peasants-teppo"] * ("peasants-teppo" in required)
    units = [CATALOGUE.unit[id].model_dump() | {"points": dice.choice([0, 5, 7, 9, 12, 13])} for id in ids]
    caps = [
        {"code": "cap", "unit": each["id"], "most": dice.randint(1, 2)}
        for each in units
        if each["points"] < 7 or dice.random() < 0.3
    ]
    options = [
        {"id": "bows", "units": ["mounted-samurai"]},
        {"id": "sharp", "units": ["mounted-samurai"], "horse_need": "bows"},
        {"id": "fire", "units": ["ashigaru-teppo", "hatamoto-foot"], "compulsory": dice.random() < 0.5},
    ]
    catalogue = Catalogue.model_validate(
        CATALOGUE.model_dump()
        | {
            "units": units,
            "caps": caps,
            "options": [each | {"name": "Option", "points": dice.choice([0, 1, 3, 4])} for each in options],
            "leaders": [{"rating": 7, "points": dice.choice([0, 6, 8])}, {"rating": 8, "points": 11}],
            "minimums": [
                {"code": "least", "unit": id, "least": dice.randint(1, 2), "faction": "ikko-ikki"}
                for id in ("peasants", *required)
            ],
        }
    )
    faction = dice.choice(["oda", "oda", "ikko-ikki"])
    lines = [
        Unit(2, "mounted-samurai", 1, dice.choice([(), ("bows",), ("sharp",)])),
        Unit(3, "ashigaru-teppo", dice.randint(1, 2)),
    ]
    clans = [Clan(4, units=tuple(dice.sample(lines, dice.randint(0, 2)))), Clan(5)][: dice.randint(0, 2)]
    guards = (Unit(1, "hatamoto-foot"),) if faction == "oda" and dice.random() < 0.6 else ()
    rules = tuple(rule for rule in ("first-fire-optional", "peasants-either") if dice.random() < 0.4)
    army = Army("Small", faction, None, General(units=guards), tuple(clans), house_rules=rules)
    owned = {id: dice.randint(0, 3) for id in ids} if dice.random() < 0.5 else None
    return replace(army, limit=total_points(army, catalogue) + dice.randint(1, 27)), catalogue, owned


def every_legal_army(army, catalogue, owned):
    """By brute force: one addition at a time in every order, with `judge` as the only authority."""
    seen, waiting = {make_up(army)}, [army]
    while waiting:
        now = waiting.pop()
        broken = {fault.code for fault in judge(now, catalogue).violations}
        unowned = owned is not None and any(types(now)[id] > owned[id] for id in types(now) - types(army))
        if unowned or broken & {"over-limit", "cap", "hatamoto-max", "unit-not-allowed"}:
            continue
        if not broken:
            yield now
        for more in one_more(now, catalogue):
            if make_up(more) not in seen:
                seen.add(make_up(more))
                waiting.append(more)


def one_more(army, catalogue):
    id, commands = highest_id(army) + 1, [army.general, *army.clans]

    def changed(place, units):
        general, *clans = [*commands[:place], replace(commands[place], units=units), *commands[place + 1 :]]
        return replace(army, general=general, clans=tuple(clans))

    for entry in catalogue.units:
        new = (Unit(id, entry.id),)
        if entry.troops == "hatamoto":
            yield changed(0, army.general.units + new)
        elif army.clans:
            place = min(range(1, len(commands)), key=lambda place: len(commands[place].units))
            yield changed(place, commands[place].units + new)
    # A clan is begun only while no clan has been given a second unit, so each later unit fills an empty one.
    if not any(line.id > 5 for clan in army.clans for line in clan.units) and len(army.clans) < 8:
        for rating in 7, 8:
            yield replace(army, clans=(*army.clans, Clan(max(id, 6), rating=rating)))
    for place, command in enumerate(commands):
        for line, option in itertools.product(command.units, catalogue.options):
            free = option.compulsory and "first-fire-optional" not in army.house_rules
            if line.type in option.units and option.id not in line.options and not free:
                rest = tuple(each for each in command.units if each != line)
                rest += (replace(line, count=line.count - 1),) * (line.count > 1)
                yield changed(place, (*rest, replace(line, count=1, options=(*line.options, option.id))))


def test_the_search_agrees_with_brute_force():
    outcomes = Counter()
    for seed in range(1, 31):
        army, catalogue, owned = small_case(random.Random(seed))
        totals = Counter(total_points(each, catalogue) for each in every_legal_army(army, catalogue, owned))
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
    assert len(check(army, CATALOGUE, {"ashigaru-teppo": 2}).proposals) == 1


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
    filling = fill(army, CATALOGUE, owned)
    assert filling.proposals == ()
    assert flat(filling.notes[0]) == reason


def test_it_warns_when_few_figures_leave_only_leaders_to_buy():
    filling = check(new_army("mori", 400, CATALOGUE), CATALOGUE, {"ashigaru-yari": 5})
    assert [each.points for each in filling.proposals] == [40 + 37 + 5 * 29 + 40 + 80 + 40] * 2
    assert ("fill.small-clans",) in flat(filling.notes)

"""Ready armies."""

import pytest

from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.filling.styles import roles_of
from armies.rules.holdings import Holdings
from armies.rules.owning import counts_of
from armies.rules.ready import ready_army
from armies.rules.restrictions import judge
from core.engine.game import Refused

STANDARD = standard_catalogue()


def changed(**changes):
    return Catalogue.model_validate(STANDARD.model_dump() | changes)


def check(army, catalogue, limit, short=0):
    verdict = judge(army, catalogue)
    assert verdict.violations == ()
    assert limit - short <= verdict.points <= limit
    names = [army.general.name, *(clan.leader for clan in army.clans)]
    assert all(names) and len(set(names)) == len(names)


@pytest.mark.parametrize("faction", STANDARD.faction)
def test_every_faction_has_a_full_mixed_army_with_a_clan_for_each_of_three_players(faction):
    for limit in 400, 777, 1500:
        army = ready_army(faction, limit, STANDARD)
        check(army, STANDARD, limit)
        assert len(army.clans) >= 3
        assert all(2 <= clan.unit_count <= 6 for clan in army.clans)
        roles = roles_of(counts_of(army), STANDARD)
        assert len(roles) >= 4 and max(roles.values()) <= roles.total() / 2
        assert army.stratagems == ()


# A general and a leader cost 60. A daimyo adds foot hatamoto and a cannon; the Ikko-Ikki, four of peasants.
@pytest.mark.parametrize(("faction", "least"), [("oda", 60 + 28 + 17), ("ikko-ikki", 60 + 2 * 27 + 2 * 28)])
def test_below_the_least_legal_army_it_says_what_that_costs(faction, least):
    check(ready_army(faction, least, STANDARD), STANDARD, least)
    for limit in 1, least - 1:
        with pytest.raises(Refused, match=f"costs {least} points"):
            ready_army(faction, limit, STANDARD)


def test_at_the_highest_limit_it_is_as_large_as_a_list_may_be():
    army = ready_army("takeda", 100_000, STANDARD)
    check(army, STANDARD, 100_000, short=70_000)
    assert (army.unit_count, len(army.clans)) == (500, 50)


def test_it_follows_house_rules_and_may_be_strong_in_one_arm():
    assert ready_army("ikko-ikki", 120, STANDARD, ("peasants-either",)).unit_count == 2
    for arm in "guns", "horse":
        army = ready_army("oda", 800, STANDARD, arm=arm)
        assert roles_of(counts_of(army), STANDARD).most_common(1)[0][0] == arm


def test_two_armies_of_one_house_have_different_leaders():
    one, other = (ready_army("mori", 800, STANDARD, juniors_first=each) for each in (False, True))
    assert not {clan.leader for clan in one.clans} & {clan.leader for clan in other.clans}


def test_a_clubs_own_faction_has_one_under_invented_names():
    catalogue = changed(factions=[*STANDARD.factions, {"id": "asakura", "name": "Asakura"}])
    army = ready_army("asakura", 100_000, catalogue)
    check(army, catalogue, 100_000, short=75_000)
    assert (army.name, army.house) == ("Asakura army", "")


def test_a_clubs_faction_fields_its_own_units_in_a_catalogue_with_no_standard_ones():
    units = [each.model_dump() | {"id": f"club-{each.id}"} for each in STANDARD.units]
    units[2]["factions"], units[3]["factions"] = ["club-saika"], ["club-iga"]
    catalogue = changed(
        factions=[{"id": "club-iga", "name": "Iga", "daimyo": False}, {"id": "club-saika", "name": "Saika"}],
        leaders=[{"rating": 9, "points": 35}],
        units=units,
        **dict.fromkeys(("options", "stratagems", "caps", "minimums"), ()),
    )
    for faction, own in ("club-saika", "club-mounted-samurai"), ("club-iga", "club-samurai-yari"):
        army = ready_army(faction, 1200, catalogue)
        check(army, catalogue, 1200)
        assert counts_of(army)[own]


@pytest.mark.parametrize("faction", [each.id for each in STANDARD.factions if each.daimyo])
def test_the_starter_box_gives_every_house_an_army(faction):
    box = Holdings().with_boxes(1).stock(STANDARD)
    army = ready_army(faction, 500, STANDARD, owned=box)
    check(army, STANDARD, 500)
    assert box.fields(counts_of(army))
    assert all(3 <= clan.unit_count <= 6 for clan in army.clans)
    assert roles_of(counts_of(army), STANDARD)["skirmishers"] <= 2


def test_a_catalogue_with_many_options_has_one():
    options = [{"id": f"o{n}", "name": "Banner", "points": 2**n, "units": ["ronin"]} for n in range(10)]
    catalogue = changed(options=options)
    check(ready_army("oda", 800, catalogue), catalogue, 800)


def test_a_catalogue_too_dear_to_search_at_once_still_has_one():
    units = [each.model_copy(update={"points": each.points * 7}) for each in STANDARD.units]
    more = [units[7].model_copy(update={"id": f"levy-{n}", "points": 200 + n}) for n in range(12)]
    catalogue = changed(units=[*units, *more])
    check(ready_army("oda", 100_000, catalogue), catalogue, 100_000, short=100)


def test_a_faction_that_can_have_no_legal_army_says_why():
    bans = [{"code": id, "unit": id, "most": 0} for id in ("hatamoto-foot", "hatamoto-mounted")]
    with pytest.raises(Refused, match=r"no legal Oda army.*hatamoto"):
        ready_army("oda", 800, changed(caps=bans))

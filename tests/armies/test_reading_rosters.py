"""Reading a roster: ours exactly, the apps' by id, and anybody else's by name."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armies.formats import ListFile, read_list, review_list
from armies.formats.battlescribe.roster import write_ros, write_rosz
from armies.formats.reading import verdict_of
from armies.rules.army import HOUSE_RULES, Army, Clan, General, Unit
from armies.rules.catalogue import Catalogue
from tests.armies.building import AWKWARD, CATALOGUE, armies, example, names, notes
from tests.armies.faults import assert_refused, fault, fields
from tests.armies.rosters import cost, element, entry, force, ours, pick, roster

TAKEDA = example("takeda.json")
GENERAL = entry("general", "", entry("unit", "hatamoto-foot"))


def club(name="Leeds", version=3, **changes):
    standard = CATALOGUE.model_dump()
    ninja = standard["units"][5] | {"id": "club-ninja", "name": "Ninja", "points": 60}
    mine = {"name": name, "version": version, "units": (*standard["units"], ninja)}
    return Catalogue.model_validate(standard | mine | changes)


def clan(*units, **attributes):
    return entry("clan", "", *units, entry("leader", 7), **attributes)


def lines(units):
    return [(unit.count, unit.type, *unit.options) for unit in units]


def said(read):
    return [each.message.code.removeprefix("list.").removeprefix("roster.") for each in read.remarks]


def answered(data, *choices, catalogues=()):
    """Answers each open question in turn."""
    answers = {}
    for choice in choices:
        question = review_list(data, catalogues, answers).unanswered[0]
        (answers[question.key],) = (key for key, label in question.choices.items() if str(label) == choice)
    read = review_list(data, catalogues, answers)
    assert not read.unanswered
    return read


def assert_round_trip(army, catalogue=CATALOGUE):
    read = read_list(write_rosz(army, catalogue), [club(), catalogue])
    assert (read, read.remarks, read.recomputed) == (ListFile(army, catalogue), (), ())


@settings(max_examples=40, derandomize=True, deadline=None)
@given(armies())
def test_any_list_makes_the_round_trip(army):
    assert_round_trip(army)


@st.composite
def club_lists(draw):
    """A list on a catalogue that shares no id with the standard, and whose names may be odd or alike."""
    ids, called = itertools.count(1), names.map(lambda name: name or "Ronin")
    base, keys = CATALOGUE.model_dump(), ["club-a", "club-b", "club-c"]

    def entries(like):
        return [like | {"id": id, "name": draw(called), "points": draw(st.integers(0, 99))} for id in keys]

    def some(values=keys, **options):
        return tuple(draw(st.lists(st.sampled_from(values), max_size=3, **options)))

    def units():
        return tuple(
            Unit(next(ids), id, draw(st.integers(1, 3)), some(unique=True), draw(names)) for id in some()
        )

    catalogue = club(
        draw(called),
        draw(st.integers(0, 3)),
        factions=[{"id": id, "name": draw(called)} for id in keys],
        leaders=[{"rating": 0, "points": 0}, {"rating": 10, "points": 5}],
        units=entries(base["units"][0]),
        options=entries({"units": keys[:2], "compulsory": draw(st.booleans())}),
        stratagems=entries(base["stratagems"][0]),
        caps=[],
        minimums=[],
    )
    army = Army(
        draw(names.filter(str.strip)),
        draw(st.sampled_from(keys)),
        general=General(draw(names), units()),
        clans=tuple(Clan(next(ids), draw(names), rating, units()) for rating in some([0, 10])),
        stratagems=some(),
        notes=draw(notes),
        house_rules=some(list(HOUSE_RULES), unique=True),
    )
    return army, catalogue


@settings(max_examples=25, derandomize=True, deadline=None)
@given(club_lists())
def test_any_list_on_any_catalogue_makes_the_round_trip(drawn):
    assert_round_trip(*drawn)


def test_any_name_makes_the_round_trip():
    for name in (*AWKWARD[:8], " ", "]]>&amp;", "_x000B_", "\uffff", "𠮷" * 120):
        clans = (Clan(1, name, 7, (Unit(2, "ronin", name=name),)),)
        notes = f" \r\n\t\x0b{name}\n"
        assert_round_trip(Army(f"a{name[1:]}", "other", 0, General(name), clans, house=name, notes=notes))


def test_the_largest_list_makes_the_round_trip():
    ids, options = itertools.count(1), ("obstacle", "superbly-drilled")
    clans = tuple(
        Clan(
            next(ids),
            "武" * 120,
            8,
            tuple(Unit(next(ids), "ashigaru-teppo", 1, options, "武" * 80) for _ in range(10)),
        )
        for _ in range(50)
    )
    army = Army("Host", "tokugawa", clans=clans, stratagems=("guides",) * 50)
    assert len(write_ros(army, CATALOGUE)) > 256 * 1024
    assert read_list(write_ros(army, CATALOGUE)).army == army
    assert_round_trip(army)


def test_numbers_are_multiplied_down_the_tree():
    horse = entry("unit", "mounted-samurai", entry("option", "ferocious-charge", number=6), number=6)
    read = read_list(ours(GENERAL, entry("clan", "", horse, entry("leader", 7, number=2), number=2)))
    assert [lines(each.units) for each in read.army.clans] == [
        [(3, "mounted-samurai", "ferocious-charge")]
    ] * 2
    assert verdict_of(read) == {"points": 40 + 28 + 2 * (20 + 3 * 61), "legal": True, "violations": []}


def test_an_option_that_only_some_have_splits_the_line():
    read = read_list(
        ours(GENERAL, clan(entry("unit", "samurai-yari", entry("option", "naginata"), number=3)))
    )
    assert lines(read.army.clans[0].units) == [(1, "samurai-yari", "naginata"), (2, "samurai-yari")]
    assert said(read) == ["some-have"]


def test_neighbours_that_are_alike_share_a_line_wherever_the_general_stands():
    ronin = entry("unit", "ronin")
    army = read_list(ours(clan(ronin, ronin, entry("unit", "ronin", customName="Seven")), GENERAL)).army
    assert [(unit.count, unit.name) for unit in army.clans[0].units] == [(2, ""), (1, "Seven")]
    assert lines(army.general.units) == [(1, "hatamoto-foot")]


def test_first_fire_stays_when_a_house_rule_makes_it_a_choice():
    army = Army("A", "tokugawa", clans=(Clan(1, units=(Unit(2, "ashigaru-teppo"),)),))
    rule = entry("house-rule", "first-fire-optional").encode()
    before, _, after = write_ros(army, CATALOGUE).rpartition(b"</selections>")
    assert read_list(before + rule + b"</selections>" + after).army.units[0].options == ("first-fire",)


@pytest.mark.parametrize(
    ("value", "limit"), [("-1", None), ("-1.0", None), ("800.0", 800), ("0", 0), ("99.5", 99)]
)
def test_the_limit(value, limit):
    assert read_list(ours(GENERAL, head=cost(value, "costLimit"))).army.limit == limit


def test_costs_are_worked_out_afresh():
    units = entry("unit", "ronin", number=3, points=111.00000000000001), entry("unit", "cannon", points=16.5)
    read = read_list(ours(GENERAL, clan(*units), head=cost("215.5")))
    assert [str(each.message) for each in read.recomputed][:2] == [
        "Light Cannon comes to 17 points, not 16.5.",
        "The total comes to 216 points, not 215.5.",
    ]


def test_costs_may_include_those_below_them():
    unit = entry("unit", "samurai-yari", entry("option", "naginata", points=2), points=49)
    led = entry("clan", "", entry("leader", 7, points=20), unit, points=69)
    assert not read_list(ours(entry("general", points=40), led, head=cost(109))).recomputed


def test_nothing_is_dropped_in_silence():
    option = entry("option", "naginata", number=2, customName="Heirlooms")
    unit = entry("unit", "samurai-yari", option, customName="Reds", notes="Paint these")
    head = (
        cost(5, "costLimit", "CP")
        + element("customNotes", "For Friday")
        + element("tags", element("tag", name="Club"))
    )
    read = read_list(ours(clan(unit, entry("unit", "ronin", number=0)), head=head))
    assert read.army.notes == "For Friday\nReds: Paint these"
    assert sorted(said(read)) == [
        *("left-out.limit", "left-out.name", "left-out.none", "left-out.tag"),
        *("no-general", "note-moved", "taken-once"),
    ]


def test_a_missing_leader_and_a_second_general_are_asked_about():
    second = entry("general", "", entry("unit", "cannon"), customName="Nobukado")
    data = ours(GENERAL, entry("clan", "", entry("unit", "ronin"), customName="Baba"), second)
    assert_refused(data, fault("list.roster.no-rating", name="“Baba”"))
    army = answered(data, "A clan, rating 8", "A clan, rating 7").army
    assert [(each.leader, each.rating, lines(each.units)) for each in army.clans] == [
        ("Baba", 8, [(1, "ronin")]),
        ("Nobukado", 7, [(1, "cannon")]),
    ]


def test_our_roster_is_read_by_name_if_its_ids_are_lost():
    data = write_ros(TAKEDA, CATALOGUE).replace(b'Id="', b'Id="x').replace(b"::", b"::x")
    read = read_list(data.replace(b'catalogueId="', b'was="'))
    assert (read.army, said(read), read.recomputed) == (TAKEDA, ["by-name"], ())


def test_anothers_data_has_a_force_to_each_clan():
    figures = pick("Ashigaru", pick("Sword", number=20), number=20, type="model")
    baba = force(
        pick("Ashigaru", pick("Yari"), figures, type="unit"),
        pick("Archers", pick("Bows"), type="unit"),
        pick("Peasants", pick("Arquebuses"), type="unit"),
        pick("Foot Samurai", pick("No-dachi", points=2), type="unit"),
        pick("Battalia Commander", pick("Command Rating 7"), type="model"),
        customName="Baba",
    )
    stratagems = pick("Stratagems", pick("Ambush", number=2))
    top = force(pick("Mounted Hatamoto"), pick("Daimyo", customName="Katsuyori"), stratagems, forces=[baba])
    read = read_list(roster(top, head=cost("0.0", "costLimit")))
    army, (led,) = read.army, read.army.clans
    assert (army.faction, army.limit, army.stratagems) == ("takeda", None, ("ambush", "ambush"))
    assert (army.general.name, lines(army.general.units)) == ("Katsuyori", [(1, "hatamoto-mounted")])
    assert (led.leader, led.rating) == ("Baba", 7)
    assert lines(led.units) == [
        *((1, "ashigaru-yari"), (1, "ashigaru-yumi"), (1, "peasants-teppo")),
        (1, "samurai-yari", "naginata"),
    ]
    assert said(read) == ["by-name", "left-out.heading"]


def test_units_beside_several_leaders_follow_the_one_before():
    picks = "General", "Clan Leader (CR 8)", "Ronin", "Foot Hatamoto", "Clan Leader (7)", "Sohei"
    read = read_list(roster(force(*map(pick, picks))))
    assert [(each.rating, lines(each.units)) for each in read.army.clans] == [
        (8, [(1, "ronin")]),
        (7, [(1, "monks")]),
    ]
    assert "loose-units" in said(read) and lines(read.army.general.units) == [(1, "hatamoto-foot")]


def test_what_is_unknown_is_asked_about_once_and_can_be_anything():
    ninja, banner = pick("Ninja", type="unit"), pick("Ronin", pick("War Banner", points=5))
    picks = pick("General"), pick("Leader, rating 8"), ninja, pick("Samuri with Yari"), ninja, banner
    data = roster(force(*picks, catalogueName="Feudal Japan"))
    assert_refused(data, fault("list.unknown.unit", text="“Samuri with Yari”", hint="Samurai with Yari"))
    army = answered(data, "Mori", "Monks", "Samurai with Yari", "A note").army
    assert lines(army.units) == [(1, "monks"), (1, "samurai-yari"), (1, "monks"), (1, "ronin")]
    assert (army.faction, army.notes) == ("mori", "Ronin (War Banner)")


def test_forces_of_two_factions_are_asked_about():
    data = roster(force(pick("General")), force(catalogueName="Oda"))
    assert [*review_list(data).questions[0].choices.values()] == ["Oda", "Takeda"]


def test_a_club_that_knows_more_of_anothers_units_is_offered():
    data, leeds = roster(force(pick("General"), pick("Leader (8)"), pick("Ninja"))), club()
    held = [club(version=2), leeds, club("York", units=CATALOGUE.units)]
    first, standard = map(str, review_list(data, held).questions[0].choices.values())
    assert standard.startswith("Sengoku, version 1")
    read = answered(data, first, catalogues=held)
    assert (read.catalogue, lines(read.army.units)) == (leeds, [(1, "club-ninja")])


def test_a_clubs_roster_is_never_priced_by_another_catalogue():
    needs = fault("list.roster.no-catalogue", name="“Leeds”", version=3)
    assert_refused(ours(GENERAL, catalogue=club()), needs, [club("York")])
    for held in [], [club(general_points=1)], [club(version=2)]:
        assert_refused(write_rosz(TAKEDA, club()), needs, held)
    assert_refused(write_rosz(TAKEDA, club("Sengoku", 1)), fault("list.roster.no-catalogue"))


def test_a_roster_takes_its_own_version_or_else_the_newest():
    versions = [club(version=2), club(), club(version=5), club(version=4)]
    assert read_list(ours(GENERAL, catalogue=club()), versions).catalogue.version == 3
    for data in ours(GENERAL, catalogue=club(version=1)), write_rosz(TAKEDA, club(version=1)):
        (remark,) = read_list(data, versions).remarks
        assert fields(remark) == fault("list.roster.other-version", line=2, made=1, read=5)


def test_an_entry_that_the_catalogue_has_lost_is_asked_about():
    lost = replace(TAKEDA, clans=(Clan(2, units=(Unit(3, "club-ninja"),)),))
    later = club(version=4, units=CATALOGUE.units)
    assert_refused(write_rosz(lost, club()), fault("list.unknown.unit", text="“Ninja”"), [later])

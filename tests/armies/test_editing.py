"""Edits, as the builder posts them."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from armies.editing import Edit, save_edit
from armies.formats import read_list, write_json
from armies.models import ArmyList
from armies.rules import edits
from armies.rules.army import Clan, Unit
from armies.rules.points import total_points
from tests.armies.building import CATALOGUE, armies, army_of, codes, example, unit


def total(builder):
    return total_points(builder.army, CATALOGUE)


def types(clan):
    return [each.type for each in clan.units]


@pytest.mark.parametrize("faction", CATALOGUE.faction)
def test_a_new_list_lacks_only_its_units(faction):
    peasants = ["peasants-min", "peasants-teppo-min"] if faction == "ikko-ikki" else []
    assert codes(edits.new_army(faction, 800, CATALOGUE)) == [*peasants, "empty-clan"]


def test_choices_in_another_order_and_an_option_dropped_leave_no_trace(save):
    army = army_of("shimazu", horse := unit("mounted-samurai"))
    one, other = save(army), save(army)
    for builder, options in ((one, ["bows", "sharpshooters"]), (other, ["sharpshooters", "bows", "bows"])):
        for option in options:
            builder.do(f"option {horse.id} {option} on")
    assert one.army == other.army
    assert total(one) == 40 + 28 + 40 + 56 + 2 + 3
    one.do(f"option {horse.id} bows off")
    one.do(f"option {horse.id} sharpshooters off")
    assert one.army == army


def test_a_general_with_hatamoto_is_offered_a_change_and_no_second(takeda):
    page = takeda.page()
    assert "change-unit 1 hatamoto-foot" in page
    assert [edit for edit in ("add-unit 0 ", "count 1 more", 'copy-unit 1"') if edit in page] == []
    takeda.do("remove-unit 1")
    assert "add-unit 0 hatamoto-foot" in takeda.page()


def test_changed_hatamoto_keep_only_the_options_open_to_them(takeda):
    takeda.do("change-unit 1 hatamoto-mounted")
    assert total(takeda) == 757
    takeda.do("change-unit 1 hatamoto-foot")
    assert takeda.army.general.units == (Unit(1, "hatamoto-foot"),)
    assert total(takeda) == 757 - 37 - 5 + 28
    assert "Takeda cannot field Peasants." in takeda.do("change-unit 1 peasants")


def test_a_copied_unit_costs_the_same_and_is_independent(takeda):
    takeda.do("copy-unit 3")
    assert total(takeda) == 757 + 2 * (56 + 5)
    takeda.do("option 3 ferocious-charge off")
    original, copy = takeda.army.clans[0].units[:2]
    assert (original.options, copy.options) == ((), ("ferocious-charge",))


def test_units_move_within_and_between_commands(takeda):
    for _ in range(2):
        takeda.do("move-unit 13 up")
    assert types(takeda.army.clans[2])[:2] == ["ronin", "samurai-yumi"]
    takeda.do("move-unit 13 down")
    assert types(takeda.army.clans[2])[:2] == ["samurai-yumi", "ronin"]
    takeda.do("move-unit 13 2")
    assert types(takeda.army.clans[0])[-1] == "ronin"
    assert total(takeda) == 757


def test_a_count_stops_at_one(takeda):
    for _ in range(3):
        takeda.do("count 4 fewer")
    assert total(takeda) == 757 - 29


def test_a_change_of_faction_drops_nothing(takeda):
    page = takeda.do("set faction", value="ikko-ikki", was="takeda")
    assert takeda.army == replace(example("takeda.json"), faction="ikko-ikki")
    assert "option 3 ferocious-charge off" in page
    for do in ("option 3 ferocious-charge off", "remove-unit 1"):
        takeda.do(do)
    assert codes(takeda.army) == ["peasants-min", "peasants-teppo-min"]


@pytest.mark.parametrize(
    ("id", "was", "typed", "found", "expected"),
    [
        ("name", "Takeda at Nagashino", " 武田 ", lambda army: army.name, "武田"),
        ("house", "", "Date", lambda army: army.house, "Date"),
        ("limit", "800", "", lambda army: army.limit, None),
        ("general", "Takeda Katsuyori", "x" * 120, lambda army: army.general.name, "x" * 120),
        ("leader-6", "Baba Nobuharu", "", lambda army: army.clans[1].leader, ""),
        ("rating-6", "8", "7", lambda army: army.clans[1].rating, 7),
    ],
)
def test_a_value_is_set_only_by_one_who_saw_the_last(takeda, id, was, typed, found, expected):
    assert "in another tab" in takeda.do(f"set {id}", value=typed, was="stale")
    assert takeda.army == example("takeda.json")
    takeda.do(f"set {id}", value=typed, was=was)
    assert found(takeda.army) == expected


@pytest.mark.parametrize(
    ("id", "typed", "reason"),
    [
        ("name", "", "Give the list a name"),
        ("name", "x" * 121, "at most 120 characters"),
        ("general", "a\0b", "control character"),
        *(("limit", typed, "whole number") for typed in ("NaN", "8.5", "1e400", "9" * 5000)),
        ("limit", "-1", "0 or more"),
        ("limit", "1" + "0" * 400, "1,000,000 or less"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_bad_value_stays_beside_its_reason(takeda, id, typed, reason):
    response = takeda.client.post(takeda.url, {"do": f"set {id}", "value": typed})
    form = response.text.partition(f'id="set-{id}"')[2].partition("</form>")[0]
    assert response.status_code == 422
    assert reason in form and f'value="{typed}"' in form
    assert takeda.army == example("takeda.json")


@pytest.mark.parametrize(
    ("do", "reason"),
    [
        ("add-unit 2 peasants", "Takeda cannot field Peasants"),
        ("option 3 bows on", "cannot take Bows"),
        ("move-unit 13 99", "That clan is no longer"),
        ("count 99 more", "That unit is no longer"),
        ("remove-clan 2 4", "has gained units"),
        ("set rating-2", "Choose one of these ratings"),
        ("set faction", "Choose a faction"),
        *((do, "not understood") for do in ("", "\0", "set colour", "count ² more", "add-unit 2 dragon")),
    ],
)
def test_a_senseless_edit_changes_nothing(takeda, do, reason):
    assert reason in takeda.do(do)
    assert takeda.army == example("takeda.json")


def test_the_limits_hold_in_the_builder(save):
    clans = (Clan(1, units=(Unit(100, "cannon", 499),)), *map(Clan, range(2, 50)))
    builder = save(army_of("ikko-ikki", clans=clans))
    for do, reason in (("add-unit 1 ronin", "at most 500 units"), ("add-clan", "at most 50 clans")):
        assert reason not in builder.do(do)
        assert reason in builder.do(do)
    assert (builder.army.unit_count, len(builder.army.clans)) == (500, 50)


def test_an_id_is_never_used_again(takeda):
    takeda.do("remove-unit 15")
    takeda.do("add-unit 11 cannon")
    assert "no longer in the list" in takeda.do("remove-unit 15")
    assert total(takeda) == 757 - 19 + 17


def test_a_repeated_request_has_one_effect(takeda):
    for key in "abab":
        takeda.do("add-unit 2 cannon", key=key)
    assert total(takeda) == 757 + 2 * 17


@pytest.mark.django_db(transaction=True)
def test_edits_made_at_once_are_all_kept_once(takeda):
    def add(number):
        try:
            save_edit(
                ArmyList.objects.get().owner, takeda.id, Edit("add-unit 2 cannon", key=str(number // 2))
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(20)))
    assert total(takeda) == 757 + 10 * 17


def test_an_edit_makes_as_many_queries_for_200_units_as_for_5(save):
    counts = []
    for size in (5, 200):
        builder = save(army_of("oda", *(unit("ashigaru-yari") for _ in range(size - 1))))
        with CaptureQueriesContext(connection) as queries:
            builder.do("stratagem ambush more")
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 10


IDS = st.integers(0, 12)
EDITS = st.one_of(
    st.just("add-clan"),
    st.builds("remove-clan {} 500".format, IDS),
    st.builds("add-unit {} {}".format, IDS, st.sampled_from(list(CATALOGUE.unit))),
    st.builds("{} {}".format, st.sampled_from(["copy-unit", "remove-unit"]), IDS),
    st.builds("move-unit {} {}".format, IDS, IDS | st.sampled_from(["up", "down"])),
    st.builds("move-unit {} {} {}".format, IDS, IDS, IDS),
    st.builds("move-clan {} {}".format, IDS, IDS | st.sampled_from(["up", "down", "last"])),
    st.builds("option {} {} on".format, IDS, st.sampled_from(list(CATALOGUE.option))),
)


@settings(max_examples=20)
@given(armies(), st.lists(EDITS, max_size=6))
def test_any_run_of_edits_leaves_a_whole_list(save, army, run):
    builder = save(army)
    for do in run:
        before = army
        result = save_edit(ArmyList.objects.get(id=builder.id).owner, builder.id, Edit(do))
        army = result.after.army
        assert army == before or not result.refusal
        assert total_points(army, CATALOGUE) == total_points(before, CATALOGUE) or not do.startswith("move")
    ids = [each.id for each in (*army.units, *army.clans)]
    assert len(set(ids)) == len(ids)
    exported = read_list(write_json(builder.army, CATALOGUE)).army
    assert f'id="total">{total_points(exported, CATALOGUE)}<' in builder.page()


def test_with_no_script_a_button_counts_once_for_each_showing_of_the_page(takeda):
    before = takeda.army.unit_count
    for _ in range(2):
        shown = re.search(r'name="shown" value="([^"]+)"', takeda.page())[1]
        for do in "count 13 more", "count 13 more", "add-unit 2 cannon":
            assert takeda.client.post(takeda.url, {"do": do, "shown": shown}).status_code == 302
    assert takeda.army.unit_count == before + 4

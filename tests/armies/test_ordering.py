"""Putting units and clans in order. The Takeda list is {0: [1], 2: [3-5], 6: [7-10], 11: [12-15]}."""

import pytest

from armies.rules import edits
from armies.rules.points import total_points
from core.engine.game import Refused
from tests.armies.building import CATALOGUE, example

TAKEDA = example("takeda.json")
CHANGED = "The list has changed since you looked, so nothing was moved."


def order(army):
    return {command: [unit.id for unit in units] for command, units in army.commands.items()}


def clans(army):
    return [clan.id for clan in army.clans]


@pytest.mark.parametrize(
    ("unit", "command", "before", "changed"),
    [
        (5, 2, 3, {2: [5, 3, 4]}),
        (3, 2, 5, {2: [4, 3, 5]}),
        (3, 2, None, {2: [4, 5, 3]}),
        (3, 2, 4, {}),
        (13, 6, 9, {6: [7, 8, 13, 9, 10], 11: [12, 14, 15]}),
        (4, 0, 1, {0: [4, 1], 2: [3, 5]}),
    ],
)
def test_a_unit_goes_ahead_of_the_one_named_and_stays_there(unit, command, before, changed):
    moved = edits.move_unit(TAKEDA, unit, command, before)
    assert order(moved) == order(TAKEDA) | changed
    assert set(moved.units) == set(TAKEDA.units)
    assert edits.move_unit(moved, unit, command, before) == moved


@pytest.mark.parametrize(
    ("clan", "before", "expected"), [(11, 2, [11, 2, 6]), (2, 11, [6, 2, 11]), (2, None, [6, 11, 2])]
)
def test_a_clan_goes_ahead_of_the_one_named_with_its_units(clan, before, expected):
    moved = edits.move_clan(TAKEDA, clan, before)
    assert clans(moved) == expected
    assert (order(moved), total_points(moved, CATALOGUE)) == (order(TAKEDA), 757)
    assert edits.move_clan(moved, clan, before) == moved


@pytest.mark.parametrize("before", [0, 3, 6, 99])
def test_a_clan_goes_only_ahead_of_another_clan(before):
    with pytest.raises(Refused, match=CHANGED):
        edits.move_clan(TAKEDA, 6, before)


def test_a_move_from_a_stale_page_keeps_its_neighbour_or_is_refused(takeda):
    takeda.do("remove-unit 7")
    takeda.do("move-unit 13 6 9")
    assert order(takeda.army)[6] == [8, 13, 9, 10]
    takeda.do("move-unit 10 2")
    before = takeda.army
    assert CHANGED in takeda.do("move-unit 12 6 7")
    assert CHANGED in takeda.do("move-unit 12 6 10")
    assert "That clan is no longer" in takeda.do("move-clan 0 last")
    assert takeda.army == before


def test_each_move_is_one_step_to_undo_however_often_it_is_sent(takeda):
    for do in "move-clan 2 last", "move-clan 2 last", "move-unit 13 6 7", "move-unit 13 6 7":
        takeda.do(do)
    assert "Undone: Moved Ronin to Baba Nobuharu" in takeda.do("undo")
    assert clans(takeda.army) == [6, 11, 2]
    assert "Undone: Changed the order" in takeda.do("undo")
    assert takeda.army == TAKEDA


def test_without_scripts_a_clan_steps_once_for_each_showing_of_the_page(takeda):
    assert 'value="move-clan 11 up"' in takeda.page()
    for _ in range(2):
        answer = takeda.client.post(takeda.url, {"do": "move-clan 11 up", "shown": "first"})
    assert answer.url == f"{takeda.url}#part-11"
    assert clans(takeda.army) == [2, 11, 6]
    for do in "move-clan 2 up", "move-clan 6 down":
        takeda.do(do)
    assert clans(takeda.army) == [2, 11, 6]

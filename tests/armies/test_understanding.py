"""Finding a list among many, annotating it, and seeing what it amounts to."""

import re
from dataclasses import replace

import pytest
from django.test import Client
from hypothesis import given, settings

from armies.rules.makeup import makeup_of
from armies.rules.points import total_points
from tests.armies.building import CATALOGUE, armies, army_of, example, unit


def test_the_makeup_of_a_small_army():
    units = unit("mounted-samurai", "bows", count=2), unit("ashigaru-yumi"), unit("ronin"), unit("cannon")
    makeup = makeup_of(army_of("shimazu", *units, stratagems=("guides",)), CATALOGUE)
    assert {arm.code: points for arm, points in makeup.spent} == {
        "army.arm.commanders": 40 + 40,
        "army.arm.horse": 2 * 56,
        "army.arm.melee": 28 + 37,
        "army.arm.missile": 27,
        "army.arm.cannon": 17,
        "army.arm.options": 2 * 2,
        "army.arm.stratagems": 25,
    }
    assert (makeup.units, makeup.melee) == (6, 6 + 2 * 9 + 3 + 6 + 1)
    assert (makeup.shooting, makeup.stamina) == (2 * 1 + 2 + 3, 4 + 2 * 4 + 3 + 4 + 2)


@settings(max_examples=20)
@given(armies())
def test_the_chart_adds_up_to_the_total(army):
    assert sum(points for _, points in makeup_of(army, CATALOGUE).spent) == total_points(army, CATALOGUE)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, [595, 767, 757]),
        ({"sort": "points"}, [767, 757, 595]),
        ({"sort": "name"}, [767, 757, 595]),
        ({"sort": "faction"}, [595, 757, 767]),
        ({"sort": "nonsense", "q": "OTOMO"}, [757]),
        ({"q": "baba ronin"}, [757]),
        ({"q": "peasants"}, [595]),
        ({"q": "%\0"}, []),
    ],
)
def test_lists_are_searched_and_sorted(save, owner, query, expected):
    for file, name in (("takeda", "Ōtomo"), ("tokugawa", "anegawa"), ("ikko-ikki", "Zealots")):
        save(replace(example(f"{file}.json"), name=name))
    page = owner.get("/armies/", query).text.partition("Starter lists")[0]
    assert list(map(int, re.findall(r'"cost"><b>(\d+)', page))) == expected


def test_notes_keep_their_lines_however_a_browser_ends_them(takeda):
    takeda.do("set notes", value="Hold\r\n\r\nthe ford", was="")
    takeda.do("set notes", value="Hold\r\nthe bridge", was="Hold\r\n\r\nthe ford")
    assert "in another tab" in takeda.do("set notes", value="Run", was="Hold\r\n\r\nthe ford")
    refused = takeda.do("set notes", value="x" * 10_001, was="Hold\nthe bridge")
    assert "at most 10,000" in refused and "x" * 10_001 in refused
    assert takeda.army.notes == "Hold\nthe bridge"


def test_a_unit_is_named_and_a_bad_name_stays_beside_its_reason(takeda):
    assert "<q>&lt;!--token--&gt;</q>" in takeda.do("set unit-13", value="<!--token-->", was="")
    refused = takeda.do("set unit-13", value="x" * 121, was="<!--token-->")
    assert "at most 120" in refused.partition('id="error-unit-13"')[2][:80] and "x" * 121 in refused
    assert "x" * 121 not in takeda.page()


def test_a_units_name_form_carries_its_own_token(takeda, owner):
    takeda.page()
    browser = Client(enforce_csrf_checks=True)
    browser.cookies.update({name: each for name, each in owner.cookies.items() if "csrf" not in name})
    form = browser.get(takeda.url).text.partition('id="set-unit-13"')[2]
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    browser.post(takeda.url, {"do": "set unit-13", "value": "Dogs", "was": "", "csrfmiddlewaretoken": token})
    assert [each.name for each in takeda.army.units if each.name] == ["Dogs"]

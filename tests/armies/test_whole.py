"""What must hold across all of a list's pages."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

from armies.formats import FORMATS, read_list, write_json
from armies.formats.decoding import LARGEST_FILE
from armies.models import ArmyList
from armies.presenters.layout import Layout
from armies.rules.army import Army, Clan, General, Unit
from tests.armies.building import CATALOGUE, army_of, unit
from tests.armies.catalogues.keeper import Keeper
from tests.armies.faults import assert_refused, fault
from tests.armies.test_filling_pages import shown as proposed
from tests.armies.test_pages import words

TEPPO = Unit(3, "ashigaru-teppo", 2, ("superbly-drilled", "obstacle"), "Thunder")
CLAN = Clan(2, "Honda", 7, (TEPPO, Unit(4, "samurai-yari", 1, ("naginata",))))
GUARD = General("Ieyasu", (Unit(1, "hatamoto-foot"),))
TOKUGAWA = Army("Mikawa", "tokugawa", 800, GUARD, (CLAN,), ("ambush",), notes="Hold the ford")
TOTAL = 40 + 28 + 20 + 2 * (27 + 5 + 5 + 1) + 47 + 2 + 25


def test_the_owner_sees_one_total_and_every_choice_everywhere(save, owner):
    url = save(TOKUGAWA).url
    names = ["Mikawa", "Ieyasu", "Honda", "Thunder", "Hold the ford"]
    choices = ["Foot Hatamoto", "Ashigaru with Teppo", "Superbly Drilled", "Obstacle", "Naginata", "Ambush"]
    shown = {"editor": owner.get(url).text, "print": words(owner.get(f"{url}print/?stratagems=1").text)}
    for format in FORMATS:
        shown[format] = owner.get(f"{url}export/", {"format": format, "download": 1}).text
        verdict = owner.post("/api/v1/validate", shown[format].encode(), "text/plain").json()
        assert verdict["points"] == TOTAL, format
    assert read_list(shown.pop("json").encode()).army == TOKUGAWA
    for where, text in shown.items():
        assert [each for each in (str(TOTAL), *names, *choices) if each not in text] == [], where
    assert f'id="total">{TOTAL}<' in shown["editor"]
    assert f"<b>{TOTAL}" in owner.get("/armies/").text


def test_no_field_or_query_gives_a_server_error(takeda, owner):
    takeda.do("count 13 more")
    fields = ["q", "sort", "deleted", "list", "with", "format", "stratagems", "show", "figures", "do"]
    fields += ["value", "was", "key", "revision", "take", "swap", "limit", "faction", "text", "loaded"]
    fields += ["owned-ronin"]
    pages = ("", "fill/", "share/", "print/", "export/", "catalogue/", "versions/1/", f"versions/{'9' * 30}/")
    urls = [takeda.url + page for page in pages]
    urls += [f"/armies/{page}" for page in ("", "new/", "import/", "collection/", "catalogues/")]
    for url in urls:
        for value in "a\0", "9" * 5000:
            sent = dict.fromkeys(fields, value)
            assert owner.get(url, sent).status_code < 500, url
            assert owner.post(url, sent).status_code < 500, url
        assert owner.post(url).status_code < 500, url


def test_a_row_does_not_grow_with_the_list():
    clans = tuple(Clan(-id, units=tuple(unit("ronin") for _ in range(9))) for id in range(1, 51))
    commands = Layout(army_of("oda", clans=clans), CATALOGUE).commands[1:]
    lines = [line for command in commands for line in command.rows]
    assert [bool(line.faults) for line in lines] == [False] * 440 + [True] * 10
    assert {len(line.destinations) for line in lines} == {12}
    for one, following in pairwise(commands):
        assert following.id in dict(one.rows[0].destinations)
        assert one.id in dict(following.rows[0].destinations)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (",\n" * 120_000, fault("list.too-many-lines", most=12_000)),
        ("Faction,Oda\n" + "a," * 120_000, fault("list.too-many-columns", line=2, most=100)),
        ("Faction,Oda\n" + ("1," * 99 + "\n") * 1000, fault("list.too-many-cells", most=30_000)),
    ],
    ids=["lines", "columns", "cells"],
)
def test_a_sprawling_file_is_refused_by_the_name_of_its_limit(text, limit):
    assert_refused(text, limit)


def test_empty_columns_and_lines_count_against_no_limit():
    assert read_list(("Faction,Oda" + "," * 16_000 + "\n" * 20_000).encode()).army.faction == "oda"


def test_no_edit_makes_a_list_too_large_to_read_back(save):
    builder = save(army_of("oda", unit("cannon"), notes="x" * (LARGEST_FILE - 400)))
    page = builder.do("set general", value="𠮷" * 120, was="")
    assert "at most 256 kB" in page and "𠮷" * 120 in page and not builder.army.general.name
    builder.do("set general", value="Nobunaga", was="")
    assert read_list(write_json(builder.army, CATALOGUE)).army.general.name == "Nobunaga"


def test_nor_does_a_fill_a_move_or_a_copy(save, owner):
    army = army_of("oda", unit("cannon"), notes="x", limit=800)
    room = LARGEST_FILE - len(json.dumps(json.loads(write_json(army, CATALOGUE)), separators=(",", ":")))
    builder, keeper = save(replace(army, notes="x" * (room + 1))), Keeper(owner)
    before, to = builder.army, keeper.save(name="Leeds").fingerprint
    filled = owner.post(f"{builder.url}fill/", proposed(builder)[1])
    moved = owner.post(f"{builder.url}catalogue/", {"to": to, "revision": 0})
    assert "at most 256 kB" in filled.text and "at most 256 kB" in moved.text
    owner.post(f"{builder.url}copy/")
    assert [(each.army, each.catalogue) for each in ArmyList.objects.all()] == [(before, CATALOGUE)] * 2


def test_a_list_that_is_too_large_already_can_be_cut(save):
    cannon = unit("cannon")
    builder = save(army_of("oda", cannon, notes="x" * LARGEST_FILE))
    builder.do(f"remove-unit {cannon.id}")
    assert builder.army.unit_count == 1


def test_text_that_would_be_too_large_as_json_is_not_imported(owner):
    response = owner.post("/armies/import/", {"text": "Faction: Oda\nNotes:\n| " + "\\" * 140_000})
    assert response.status_code == 422 and "at most 256 kB" in response.text
    assert not ArmyList.objects.exists()

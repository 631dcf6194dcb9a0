"""Changing a club's catalogue."""

import re

import pytest

from armies.formats import read_list, write_json
from armies.formats.names import Vocabulary
from armies.rules.amendments import Draft, new_id
from armies.rules.catalogue import Catalogue, UnitType
from armies.rules.comparison import catalogue_changes
from armies.rules.restrictions import judge
from core.engine.game import Refused
from core.text.messages import Message
from tests.armies.building import CATALOGUE, army_of, flat, unit
from tests.armies.catalogues.keeper import NINJA


def faults(army, catalogue):
    return [violation.code for violation in judge(army, catalogue).violations]


def test_each_save_that_changes_something_is_a_version_and_the_earlier_stay(keeper):
    first = keeper.catalogue
    assert (first.version, catalogue_changes(CATALOGUE, first)) == (1, [])
    assert keeper.save() == keeper.save("units/monks/") == keeper.save("units/peasants/") == first
    now = keeper.save(
        name="Leeds", unit_ronin=40, option_naginata=3, leader_7=25, general_=50, stratagem_ambush=30,
        stratagem_points_max=60, stratagems_of_a_kind_max=1, cap_ronin="", cap_cannon=2,
    )  # fmt: skip
    assert [each.stored.catalogue for each in keeper.club.editions.all()] == [now, first]
    assert (now.name, now.version) == ("Leeds", 2)
    assert set(map(flat, catalogue_changes(CATALOGUE, now))) == {
        ("catalogue.price", ("general",), 50, 40),
        ("catalogue.price", ("leader", 7), 25, 20),
        ("catalogue.price", "Ronin", 40, 37),
        ("catalogue.price", "Naginata or No-dachi", 3, 2),
        ("catalogue.price", "Ambush", 30, 25),
        ("catalogue.terms-changed", "Ronin", ("limit.any",), ("commas", (("limit.most", 2),))),
        ("catalogue.terms-changed", "Light Cannon", ("commas", (("limit.most", 2),)), ("limit.any",)),
        ("catalogue.stratagem-points", 60, 50),
        ("catalogue.stratagem-max", 1, 2),
    }
    page = keeper.client.get(keeper.url + "prices/").text
    assert "Standard: 37" in page
    assert "Standard: at most 2" in page
    assert "Standard: 56" not in page


def test_caps_and_minimums_bind_the_factions_that_they_name(keeper):
    keeper.save("units/peasants/", **{"least_ikko-ikki": ""})
    now = keeper.save("units/cannon/", cap=1, most_oda=3, least_mori=1)
    assert faults(army_of("oda", unit("cannon", count=3)), now) == []
    assert faults(army_of("hojo", unit("cannon", count=2)), now) == ["cannon-max"]
    assert faults(army_of("mori", unit("ronin")), now) == ["cannon-min"]
    assert faults(army_of("ikko-ikki", unit("peasants-teppo", count=2)), now) == []


def test_a_unit_is_added_once_then_changed_and_removed(keeper):
    send = keeper.tab("new-unit/")
    for _ in range(2):
        send(**NINJA, options=["obstacle"], cap=2, least_oda=1)
    assert (keeper.catalogue.version, len(keeper.catalogue.units)) == (2, 16)
    army = army_of("oda", unit("club-iga-ninja", "obstacle", count=2))
    verdict = judge(army, keeper.catalogue)
    assert (verdict.points, verdict.legal) == (40 + 28 + 40 + 2 * (33 + 5), True)
    now = keeper.save("units/club-iga-ninja/", name="Shinobi", options=[])
    assert now.unit["club-iga-ninja"].weapons == ("Shuriken", "Sword")
    assert judge(army, now).violations[0].message == Message(
        "army.option-not-allowed", unit="Shinobi", option="Linear Obstacle"
    )
    assert catalogue_changes(CATALOGUE, keeper.save("units/club-iga-ninja/", do="remove")) == []


def test_both_price_lists_mark_what_differs_from_the_standard(keeper, owner):
    keeper.save(unit_ronin=40, cap_ronin="", stratagem_points_max=60)
    editor, public = (
        re.findall(r'"badge accent">(.*?)<', owner.get(keeper.url + page).text) for page in ("prices/", "")
    )
    assert editor == ["Standard: 37", "Standard: at most 2", "Standard: 50"]
    assert public == ["Standard: 37"]


def test_any_name_gets_an_id_that_survives_export_and_stays_text(keeper):
    names = ["Ronins", "Archers", "忍者", "僧兵", "!!!", "Ōtomo ?/\\&:#%*", "<b>x</b>", "x" * 120, "x" * 119]
    send = keeper.tab("new-unit/")
    for name in names:
        send(**NINJA | {"name": name})
    ids = [each.id for each in keeper.catalogue.units[len(CATALOGUE.units) :]]
    assert len(set(ids) - set(CATALOGUE.unit)) == len(names)
    assert not any(Vocabulary("unit", CATALOGUE).named(id) for id in ids)
    catalogue = keeper.save(name="<b>x</b>", **{f"cap_{id}": 1 for id in ids})
    read = read_list(write_json(army_of("oda", *map(unit, ids)), catalogue))
    assert [read.catalogue.unit[each.type].name for each in read.army.clans[0].units] == names
    assert read.catalogue == catalogue
    for path in keeper.url, keeper.url + "prices/", keeper.share(), "/armies/catalogues/":
        page = keeper.client.get(path).text
        assert "&lt;b&gt;x&lt;/b&gt;" in page
        assert "<b>x</b>" not in page


def test_two_clubs_units_with_no_latin_letters_are_not_taken_for_each_other():
    assert new_id("unit", "忍者", CATALOGUE) != new_id("unit", "僧兵", CATALOGUE)


def test_two_tabs_merge_and_a_clash_is_shown_before_it_overwrites(keeper):
    first, second, third = keeper.tab(), keeper.tab(), keeper.tab()
    first(unit_ronin=40)
    keeper.add()
    second(unit_monks=50)
    assert [keeper.catalogue.unit[id].points for id in ("ronin", "monks", "club-iga-ninja")] == [40, 50, 33]
    page = third(unit_ronin=45, unit_cannon=20)
    assert (page.status_code, keeper.catalogue.version) == (422, 4)
    assert "changed to 40 in another tab" in page.context["form"].errors["unit_ronin"][0]
    shown = {name: page.context["form"][name].value() for name in ("unit_ronin", "unit_monks", "unit_cannon")}
    assert shown == {"unit_ronin": "45", "unit_monks": 50, "unit_cannon": "20"}
    assert 'name="version" value="4"' in page.text


def test_a_units_page_merges_too_and_keeps_its_typing_if_the_unit_has_gone(keeper):
    path = f"units/{keeper.add(options=['obstacle']).id}/"
    first, second, third = keeper.tab(path), keeper.tab(path), keeper.tab(path)
    first(melee=5, options=["naginata"], cap=1, daimyo_only="on")
    second(points=35)
    now = keeper.catalogue
    assert (now.units[-1].melee, now.units[-1].points, now.caps[-1].daimyo_only) == (5, 35, True)
    assert [each.id for each in now.options if "club-iga-ninja" in each.units] == ["naginata"]
    keeper.save(path, do="remove")
    page = third(weapons="Kusarigama")
    assert "removed in another tab" in page.text
    assert 'value="Kusarigama"' in page.text


@pytest.mark.parametrize(
    ("path", "fields", "words"),
    [
        ("prices/", {"unit_ronin": "lots"}, "whole number"),
        ("prices/", {"name": "sengoku"}, "standard catalogue"),
        ("prices/", {"cap_peasants": "1"}, "at least 2 of Peasants, and may have only 1"),
        ("prices/", {"version": "²"}, "which version"),
        ("units/peasants/", {"least_oda": "1"}, "No Oda list could be legal"),
        ("units/ronin/", {"cap": "", "most_oda": "3"}, "give one for the others"),
        ("new-unit/", NINJA | {"type": "Horse", "options": ["sharpshooters"]}, "Horse need Bows"),
        ("new-unit/", NINJA | {"shoot": "far"}, "number of dice"),
    ],
)
def test_bad_input_is_explained_and_saves_nothing(keeper, path, fields, words):
    page = keeper.tab(path)(**fields)
    assert (page.status_code, keeper.catalogue.version) == (422, 1)
    assert words in page.text
    typed = {name: str(page.context["form"][name].value()) for name in fields if name != "version"}
    assert typed == {name: str(fields[name]) for name in typed}


def test_the_hundred_and_first_unit_is_refused():
    draft = Draft(CATALOGUE)
    for n in range(86):
        draft.put_unit(UnitType(**CATALOGUE.unit["ronin"].model_dump() | {"id": f"club-{n}"}), ())
    with pytest.raises(Refused, check=lambda refused: refused.code == "army.catalogue-full.units"):
        draft.finish()


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("units", {"melee": 12}),
        ("units", {"special": ()}),
        ("units", {"troops": "samurai"}),
        ("units", {"factions": ("oda",)}),
        ("options", {"stamina": 1}),
        ("factions", {"name": "Date"}),
        ("options", {"factions": None}),
        ("options", {"compulsory": True}),
        ("options", {"units": ("ronin",)}),
        ("factions", {"daimyo": False}),
        ("stratagems", {"effect": "You win."}),
        ("caps", {"daimyo_only": True}),
        ("minimums", {"least": 1}),
    ],
)
def test_a_catalogue_from_a_file_can_hide_no_change(part, change):
    content = CATALOGUE.model_dump()
    content[part][0].update(change)
    assert catalogue_changes(CATALOGUE, Catalogue.model_validate(content))

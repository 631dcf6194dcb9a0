"""Every format holds the whole list, and what can be read again comes back unchanged."""

import csv
import io
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from armies.formats import FORMATS, ListFile, read_list
from armies.presenters.printout import Printout
from armies.rules.army import Army, Clan, General, Unit
from armies.rules.catalogue import Catalogue
from tests.armies.building import AWKWARD, CATALOGUE, TAKEDA_TEXT, armies, army_of, example, unit
from tests.armies.faults import assert_refused, fault

TAKEDA = example("takeda.json")


def written(format, army, catalogue=CATALOGUE):
    return FORMATS[format](army, catalogue)


def named(name):
    clan = Clan(1, name, 7, (Unit(2, "ronin", name=name),))
    return Army(
        (name.strip() and name) or "x",
        "other",
        None,
        General(name),
        (clan,),
        house=name,
        notes=f"{name}\n{name}",
    )


def club(*unit_names, **changes):
    standard = CATALOGUE.model_dump()
    added = [standard["units"][5] | {"id": f"new-{at}", "name": name} for at, name in enumerate(unit_names)]
    return Catalogue.model_validate(
        standard | {"general_points": 50, "units": (*standard["units"], *added)} | changes
    )


@settings(max_examples=25)
@given(armies())
def test_any_list_makes_the_round_trip(army):
    for format in ("text", "csv"):
        read = read_list(written(format, army).encode())
        assert (read, read.remarks, read.recomputed) == (ListFile(army, CATALOGUE), (), ())


@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_any_name_makes_the_round_trip(format):
    for name in (*AWKWARD, "武" * 120, '"' * 120, "\u2028" * 120):
        assert read_list(written(format, named(name)).encode()).army == named(name)


@pytest.mark.parametrize("format", ["text", "csv"])
def test_the_largest_list_makes_the_round_trip(format):
    units = tuple(Unit(id, "ashigaru-teppo", 1, ("obstacle",), "武" * 120) for id in range(3, 502))
    army = replace(
        TAKEDA, clans=(Clan(2, units=units),), notes="word " * 2000, stratagems=("woodpecker",) * 50
    )
    assert read_list(written(format, army).encode()).army == army


def test_text_is_the_example_with_its_points():
    bare = re.sub(r" - \d+ pts|Total: 757 pts\n| or No-dachi", "", written("text", TAKEDA))
    assert bare == TAKEDA_TEXT


def test_an_ordinary_name_needs_no_quotes():
    text = written("text", replace(named("武田 Ōtomo ?/\\&:#%*"), notes="One.\n\n- two"))
    assert text.startswith("武田 Ōtomo ?/\\&:#%*\n") and "Clan: 武田 Ōtomo ?/\\&:#%* (rating 7)" in text
    assert text.endswith("Notes:\n  | One.\n  |\n  | - two\n")


@pytest.mark.parametrize(("name", "total"), [("takeda", 757), ("tokugawa", 767), ("illegal", 417)])
@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "csv"])
def test_the_lines_add_up_to_the_one_total_and_hold_every_choice(format, name, total):
    army = example(f"{name}.json")
    text = written(format, army)
    *lines, last = map(int, re.findall(r"(\d+)(?: pts|\r\n)", text))
    assert (sum(lines), last, text.count("Total")) == (total, total, 1)
    read = read_list(text.encode()).army
    if format in ("text", "csv") or name != "tokugawa":
        assert read == army
    assert Printout(read, CATALOGUE).commands == Printout(army, CATALOGUE).commands


@pytest.mark.parametrize("format", ["markdown", "bbcode"])
def test_a_post_shows_compulsory_first_fire_once(format):
    army = army_of("tokugawa", unit("ashigaru-teppo"), unit("ashigaru-teppo", "first-fire"))
    assert written(format, army).count("Ashigaru with Teppo (First Fire) - 28 pts") == 2
    assert written(format, replace(army, house_rules=("first-fire-optional",))).count("First Fire") == 1


def test_no_cell_is_a_formula_in_any_locale():
    for name in ("=1+1", "+1", "-1", "@x", " =1", "a;=1", 'a;"=1', "＝1"):
        for separator in ",;":
            rows = csv.reader(io.StringIO(written("csv", named(name))), delimiter=separator)
            assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize("name", ["007", "1/2", "1e5", "TRUE", "May 1575", "3 March"])
def test_a_spreadsheet_cannot_turn_a_name_into_a_number(name):
    assert f"List,'{name}," in written("csv", named(name))


def test_names_stay_text_in_a_forum():
    army = replace(named("<b>*x*</b> [b]`y`[/b]"), notes="# a\n1. b\n===\n    c")
    markdown = written("markdown", army)
    assert markdown.count(r"\<b\>\*x\*\</b\> \[b\]\`y\`\[/b\]") == 5
    assert markdown.endswith("Notes:  \n\\# a  \n1\\. b  \n\\===  \nc\n")
    tags = re.compile(r"\[[/*a-z]+\]")
    assert tags.findall(written("bbcode", army)) == tags.findall(written("bbcode", named("x")))


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "csv"])
def test_a_clubs_list_is_never_priced_by_another_catalogue(format):
    # All three have the standard name and version.
    ours, theirs = club(), club(general_points=60)
    data = written(format, TAKEDA, ours).encode()
    for held in ((), [theirs]):
        assert_refused(data, fault("list.no-catalogue.version", name="“Sengoku”", version="1"), held)
    assert read_list(data, [theirs, ours]) == ListFile(TAKEDA, ours)


@pytest.mark.parametrize("format", ["text", "csv"])
def test_a_clubs_units_make_the_round_trip_whatever_they_are_called(format):
    names = (
        "Ninja",
        "Ronin",
        "2 Guns",
        "Samurai (old) 20",
        "Total: 1",
        "=1",
        "Ronin with Bows",
        '"',
        "忍者",
        "The",
    )
    catalogue = club(*names, name='The "Club", v2')
    units = tuple(Unit(at, id, 2, ("bows",), "x") for at, id in enumerate(catalogue.unit, 2))
    army = Army("Club", "oda", clans=(Clan(1, units=units),))
    text = written(format, army, catalogue)
    assert "Ninja" in text
    assert read_list(text.encode(), [catalogue]) == ListFile(army, catalogue)

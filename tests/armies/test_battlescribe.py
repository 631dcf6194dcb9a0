"""The data and the rosters that we write for New Recruit and BattleScribe."""

import io
import subprocess
import sys
import zipfile
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings

from armies.formats import read_list
from armies.formats.battlescribe import ids
from armies.formats.battlescribe.data import write_data
from armies.formats.battlescribe.roster import write_ros, write_rosz
from armies.formats.catalogue_file import write_catalogue
from armies.rules.amendments import Draft
from armies.rules.army import Clan, Unit
from armies.rules.catalogue import Catalogue
from armies.rules.restrictions import judge
from sengoku.cli import main
from tests.armies.building import CATALOGUE, EXAMPLES, armies, army_of, example, unit

TAKEDA = example("takeda.json")


def amended(**added):
    standard = CATALOGUE.model_dump()
    more = {part: (*standard.get(part, ()), *entries) for part, entries in added.items()}
    return Catalogue.model_validate(standard | more | {"name": "Kōfu <Club>", "version": 3})


CLUB = amended(
    factions=[{"id": "club-iga", "name": "Iga", "daimyo": False}],
    units=[
        CATALOGUE.unit["ronin"].model_dump()
        | {"id": "club-ninja", "name": "Ninja", "special": ["Unseen 4+"], "factions": ["club-iga"]}
    ],
    options=[
        {"id": "club-mail", "name": "Mail", "points": 4, "units": ["ronin"], "morale": -1, "compulsory": True}
    ],
    stratagems=[{"id": "club-spy", "name": "Spy", "points": 10, "effect": "Look at one card."}],
    rules=[{"name": "Unseen", "text": "Roll to be missed."}],
)


def parsed(content):
    root = fromstring(content)
    for each in root.iter():
        each.tag = each.tag.partition("}")[2]
    return root


@cache
def files_of(club):
    return write_data(CLUB if club else CATALOGUE)


def data(file, club=False):
    return parsed(files_of(club)[file])


def named(root, name):
    return root.find(f".//*[@name='{name}']")


def limits(entry):
    return {(c.get("type"), int(c.get("value")), c.get("scope")) for c in entry.findall("constraints/*")}


def changes(entry):
    """Each modifier, with the ids that it depends on."""
    return [
        (m.get("type"), m.get("value"), *(each.get("childId") for each in m.findall("*/*")))
        for m in entry.findall("modifiers/*")
    ]


def offered(faction, command, club=False):
    links = named(data(f"sengoku-{faction}.cat", club), command).iter("entryLink")
    return {link.get("name"): limits(link) for link in links if link.get("hidden") == "false"}


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_unit_has_its_price_profile_and_rules():
    library = data("sengoku.cat")
    horse = named(library, "Mounted Samurai")
    assert horse.find("costs/cost").get("value") == "56"
    cells = [each.text for each in horse.iter("characteristic")]
    assert cells == ["Horse", "Yari, Sword", "9", "-", "4+", "4", "Tough Fighters, Valiant, Brave"]
    assert [link.get("name") for link in horse.iter("infoLink")] == ["Tough Fighters", "Valiant", "Brave"]
    assert all(rule.findtext("description") for rule in library.iter("rule"))
    naginata = ids.entry_id("option", "naginata")
    assert changes(named(library, "Samurai with Yari").find("profiles/profile")) == [
        ("set", "Naginata or no-dachi, Sword", naginata),
        ("append", "+ Double-Handed Weapons", naginata),
    ]


def test_each_faction_has_its_own_units_caps_and_minimums():
    assert offered("oda", "So-Taisho").keys() == {"Mounted Hatamoto", "Foot Hatamoto"}
    assert offered("ikko-ikki", "So-Taisho") == {}
    oda, uesugi, ikko = (offered(faction, "Clan") for faction in ("oda", "uesugi", "ikko-ikki"))
    assert [each["Monks"] for each in (oda, uesugi)] == [{("max", 1, "roster")}, {("max", 2, "roster")}]
    assert (ikko["Monks"], ikko["Ronin"]) == (set(), {("max", 2, "roster")})
    assert ikko["Peasants"] == ikko["Peasants with Teppo"] == {("min", 2, "roster")}
    assert not oda.keys() & {"Peasants", "Peasants with Teppo", "Foot Hatamoto"}


def test_an_army_needs_one_guard_and_a_clan_with_a_leader_and_a_unit():
    oda, one = data("sengoku-oda.cat"), {("min", 1, "parent"), ("max", 1, "parent")}
    assert limits(named(oda, "Hatamoto")) == limits(named(oda, "Leader")) == one
    assert limits(named(oda, "Clan")) == {("min", 1, "force")}
    assert limits(named(oda, "Units")) == {("min", 1, "parent")}
    assert limits(named(data("sengoku-ikko-ikki.cat"), "Hatamoto")) == set()


def test_options_keep_their_terms():
    library = data("sengoku.cat")
    charge = library.find("sharedSelectionEntries/*[@name='Ferocious Charge']")
    assert changes(charge) == [("set", "true", ids.faction_id(CATALOGUE, "takeda"))]
    assert named(named(library, "Ronin"), "Ferocious Charge").get("hidden") == "true"
    bows = ids.entry_id("option", "bows")
    assert changes(named(named(library, "Mounted Samurai"), "Sharpshooters")) == [("set", "true", bows)]
    assert changes(named(named(library, "Ashigaru with Yumi"), "Sharpshooters")) == []


def test_house_rules_lift_their_rulings():
    first_fire = named(named(data("sengoku.cat"), "Ashigaru with Teppo"), "First Fire")
    assert limits(first_fire) == {("min", 1, "parent")}
    assert changes(first_fire) == [("set", "0", ids.entry_id("house-rule", "first-fire-optional"))]
    clan, either = named(data("sengoku-ikko-ikki.cat"), "Clan"), ids.entry_id("house-rule", "peasants-either")
    teppo = ids.entry_id("unit", "peasants-teppo")
    assert changes(named(clan, "Peasants")) == [("set", "2", either), ("decrement", "1", teppo, either)]
    assert changes(named(clan, "Peasants with Teppo")) == [("set", "0", either)]


def test_stratagems_are_limited_by_kind_and_by_points():
    system = data("sengoku.gst")
    assert limits(named(system, "Ambush")) == {("max", 2, "roster")}
    assert limits(named(named(system, "Army"), "Stratagems")) == {("max", 2, "roster")}
    budget = named(named(data("sengoku.gst", club=True), "Army"), "Points to spend on stratagems")
    assert limits(budget) == {("min", 0, "roster")}
    spy = ids.entry_id("stratagem", "club-spy")
    assert changes(budget)[-2:] == [("increment", "10", spy), ("decrement", "50")]


def test_a_club_has_its_own_factions_units_options_and_rules():
    assert "Ninja" in offered("club-iga", "Clan", club=True).keys() - offered("oda", "Clan", club=True).keys()
    library = data("sengoku.cat", club=True)
    assert library.findtext("sharedRules/*[@name='Unseen 4+']/description") == "Roll to be missed."
    ronin = named(library, "Ronin")
    assert changes(ronin.find("profiles/profile")) == [
        ("decrement", "1", ids.entry_id("option", "club-mail"))
    ]
    assert (limits(named(ronin, "Mail")), changes(named(ronin, "Mail"))) == ({("min", 1, "parent")}, [])


def test_whatever_a_faction_or_its_roster_refers_to_is_defined_once():
    files = [data(name, club=True) for name in ("sengoku.gst", "sengoku.cat", "sengoku-takeda.cat")]
    defined = [each.get("id") for root in files for each in root.iter() if each.get("id")]
    assert len(defined) == len(set(defined))
    illegal = replace(example("illegal.json"), faction="takeda", stratagems=("club-spy",))
    keys = "targetId", "typeId", "childId", "entryId", "entryGroupId", "catalogueId", "gameSystemId"
    elements = (each for root in (*files, parsed(write_ros(illegal, CLUB))) for each in root.iter())
    used = {id for each in elements for key in keys if key in each.attrib for id in each.get(key).split("::")}
    assert used <= {*defined, *(ids.faction_id(CLUB, faction) for faction in CLUB.faction)}


def test_ids_outlast_new_prices_and_names():
    def all_ids(catalogue):
        return {each.get("id") for file in write_data(catalogue).values() for each in fromstring(file).iter()}

    later = CLUB
    for name in "Renamed", "Renamed again":
        draft = Draft(later)
        draft.content["name"] = draft.content["units"][0]["name"] = draft.content["factions"][0]["name"] = (
            name
        )
        draft.set_price("units", "ronin", 40)
        later = draft.finish()
    assert all_ids(later) == all_ids(CLUB)
    assert parsed(write_data(later)["sengoku.gst"]).get("revision") == "5"
    assert ids.system_id(CLUB) != ids.system_id(CATALOGUE)


def test_released_ids_never_change():
    roster = parsed(write_ros(army_of("oda", unit("ashigaru-teppo", "obstacle")), CATALOGUE))
    assert roster.find(".//force").get("catalogueId") == "sengoku-d97e-f3b9-b690-273b-5653-5d0a-baf4-7dbc"
    assert roster.find(".//selection[@name='Linear Obstacle']").get("entryId") == (
        "c830-6b36-bab4-cc0e::540e-7ae3-e970-e8ec::b0e3-4719-2b84-e55c"
    )


@pytest.mark.parametrize(("name", "points"), [("takeda", 757), ("tokugawa", 767), ("illegal", 417)])
def test_a_rosters_selections_add_up_to_its_total(name, points):
    (content,) = unzipped(write_rosz(example(f"{name}.json"), CATALOGUE)).values()
    roster = parsed(content)
    assert sum(int(each.get("value")) for each in roster.find("forces").iter("cost")) == points
    assert roster.find("costs/cost").get("value") == str(points)


@settings(max_examples=25)
@given(armies())
def test_any_list_makes_the_round_trip(army):
    assert read_list(write_rosz(army, CATALOGUE)).army == army


def test_twin_lines_and_what_xml_cannot_hold_make_the_round_trip():
    twins = Clan(1, " _x000B_ \uffff", 7, (Unit(2, "ronin", 2), Unit(3, "ronin"), Unit(4, "club-ninja")))
    army = army_of("club-iga", clans=(twins,), guards=[], notes="\x0b\r\n _x000D\r]]>", limit=0)
    read = read_list(write_rosz(army, CLUB), [CLUB])
    assert (read.army, read.catalogue) == (army, CLUB)


def test_a_compulsory_option_is_legal_without_what_it_needs_whether_listed_or_not():
    horo = {"id": "club-horo", "name": "Horo", "points": 2, "units": ["mounted-samurai"], "compulsory": True}
    club = amended(options=[horo | {"horse_need": "bows"}])
    # An app lists it, where we need not.
    for options in (), ("club-horo",):
        assert judge(army_of("oda", unit("mounted-samurai", *options)), club).legal
    assert changes(named(named(parsed(write_data(club)["sengoku.cat"]), "Mounted Samurai"), "Horo")) == []


def test_the_largest_list_on_a_wordy_catalogue_can_be_read_again():
    wordy = amended(units=[CLUB.units[-1].model_dump() | {"factions": None, "weapons": ["x" * 120] * 200}])
    army = army_of("oda", clans=(Clan(1, units=(Unit(2, "club-ninja", 500),)),), guards=[])
    assert read_list(write_rosz(army, wordy), [wordy]).army == army


def test_the_export_page_gives_the_roster_and_its_game(takeda, owner, outsider):
    url = f"{takeda.url}export/?format=rosz"
    assert "download=data" in owner.get(url).text
    roster = owner.get(f"{url}&download=1")
    assert roster["Content-Disposition"].endswith('.rosz"')
    assert read_list(roster.content).army == TAKEDA
    (secret,) = unzipped(owner.get(f"{url}&download=1&stratagems=no").content).values()
    assert secret == write_ros(replace(TAKEDA, stratagems=()), CATALOGUE)
    assert unzipped(owner.get(f"{url}&download=data").content) == write_data(CATALOGUE)
    assert outsider.get(f"{url}&download=data").status_code == 404


def test_convert_writes_a_roster_but_not_to_a_terminal(capsysbinary, monkeypatch):
    command = ["convert", str(EXAMPLES / "illegal.json"), "--to", "rosz"]
    assert main(command) == 0
    assert read_list(capsysbinary.readouterr().out).army == example("illegal.json")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert (main(command), capsysbinary.readouterr().out) == (2, b"")


def test_the_command_needs_no_django_and_tells_of_a_faction_left_over(tmp_path, capsys):
    folder, file = tmp_path / "new" / "data", tmp_path / "club.json"
    file.write_bytes(write_catalogue(CLUB))
    script = "import sys; from sengoku.cli import main; sys.exit(main() or 'django' in sys.modules)"
    command = [sys.executable, "-c", script, "battlescribe", folder, "--catalogue", file]
    subprocess.run(command, check=True, capture_output=True, cwd=EXAMPLES.parent.parent)
    assert {each.name: each.read_bytes() for each in folder.iterdir()} == write_data(CLUB)
    assert main(["battlescribe", str(folder)]) == 0
    assert "sengoku-club-iga.cat: This is no faction" in capsys.readouterr().err


def test_the_command_says_what_it_cannot_read_or_write(tmp_path, capsys):
    folder, file = str(tmp_path / "data"), tmp_path / "file"
    file.write_text("{")
    for words, reason in (
        ([folder, "--catalogue", str(tmp_path / "missing")], "missing: No such file"),
        ([folder, "--catalogue", str(file)], "file: Line 1"),
        ([str(file)], "not a folder"),
    ):
        assert main(["battlescribe", *words]) == 2
        assert reason in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [file]

"""A roster's file: however it is packed, wherever a list is taken, and when it is something else."""

import json
import re
import struct
import time
import zipfile
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armies.catalogues.services import take_copy
from armies.formats import read_list, write_json
from armies.formats.battlescribe.data import write_data
from armies.formats.battlescribe.roster import write_ros, write_rosz
from armies.rules.catalogue import Catalogue
from sengoku.cli import main
from tests.armies.building import CATALOGUE, example
from tests.armies.faults import assert_refused, fault
from tests.armies.rosters import cost, entry, force, ours, pick, roster, zipped

TAKEDA = example("takeda.json")
ROS = write_ros(TAKEDA, CATALOGUE)
MB = 2**20
DATA = {name.rpartition(".")[2]: content for name, content in write_data(CATALOGUE).items()}
ENTITIES = (
    b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><roster name="&b;"/>'
)

PACKINGS = {
    "a BOM and Windows' line ends": b"\xef\xbb\xbf" + ROS.replace(b"\n", b"\r\n"),
    "UTF-16": ROS.decode().encode("utf-16"),
    "no declaration": b"\n" + ROS.partition(b"?>")[2],
    "no namespace": re.sub(rb' xmlns="[^"]*"', b"", ROS),
    "a prefix": re.sub(rb"(</?)(?=\w)", rb"\1bs:", ROS).replace(b"xmlns=", b"xmlns:bs="),
    "one line": re.sub(rb">\s+<", b"><", ROS),
    "any name inside": zipped({"武田": ROS}, zipfile.ZIP_STORED),
    "macOS": zipped({"__MACOSX/a/._a.ros": b"\0\5\26\7", "a/": b"", "a/.DS_Store": b"\0", "a/a.ros": ROS}),
    "beside its data": zipped({"a.gst": DATA["gst"], "a.ros": ROS}),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_roster_is_read_however_it_is_packed(packing):
    assert read_list(PACKINGS[packing]).army == TAKEDA


def test_a_title_in_angle_brackets_is_no_roster():
    assert read_list("<roster>\nFaction: Oda").army.name == "<roster>"


def patched(data, offset, value, format="<I"):
    """Changes a field of the first entry in a zip's directory."""
    changed = bytearray(data)
    struct.pack_into(format, changed, data.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def bomb():
    return zipped({"a.ros": ROS + b" " * 8 * MB})


def nested(levels):
    return pick("Ronin", nested(levels - 1)) if levels else ""


def game(name):
    return roster(force(pick("Ronin")), gameSystemName=name)


HONOUR = "Test of Honour: The Samurai Miniatures Game"
REFUSED = {
    "another game": (lambda: game("Bolt Action"), "roster.other-game", {"name": "“Bolt Action”"}),
    "another samurai game": (lambda: game(HONOUR), "roster.other-game", {"name": f"“{HONOUR}”"}),
    "a nameless game": (lambda: game("").replace(b"Ronin", b"Tank"), "roster.unnamed-game", {"id": "“28ec”"}),
    "a .cat": (lambda: DATA["cat"], "roster.is-catalogue", {}),
    "a .gstz": (lambda: zipped({"a": DATA["gst"]}), "roster.is-game-system", {"name": "“Sengoku”"}),
    "JSON": (lambda: json.dumps({"roster": {"gameSystemId": "a", "name": "x" * MB}}), "roster.is-json", {}),
    "other XML": (lambda: b'<?xml version="1.0"?><svg/>', "roster.other-xml", {"name": "“svg”"}),
    "a workbook": (lambda: zipped({"[Content_Types].xml": b"<?xml ?><Types/>"}), "not-text", {}),
    "an empty zip": (lambda: zipped({}), "roster.none-in-zip", {}),
    "two rosters": (lambda: zipped({"a": ROS, "b": ROS}), "roster.several", {"number": 2}),
    "no force": (roster, "roster.no-force", {}),
    "half the XML": (lambda: ROS[:2000], "roster.broken", {}),
    "half the zip": (lambda: zipped({"a": ROS})[:500], "roster.damaged-zip", {}),
    "a large file": (lambda: ROS.ljust(8 * MB + 1), "roster.too-large", {}),
    "a bomb": (bomb, "roster.too-large", {}),
    "a bomb that understates": (lambda: patched(bomb(), 24, 5000), "roster.damaged-zip", {}),
    "bzip2": (lambda: zipped({"a": ROS}, zipfile.ZIP_BZIP2), "roster.zip-method", {}),
    "encryption": (lambda: patched(zipped({"a": ROS}), 8, 1, "<H"), "roster.encrypted", {}),
    "many members": (lambda: zipped(dict.fromkeys(map(str, range(101)), b"")), "roster.too-many-members", {}),
    "entities": (lambda: ENTITIES, "roster.doctype", {}),
    "entities, zipped, in UTF-16": (
        lambda: zipped({"a": ENTITIES.decode().encode("utf-16")}),
        "roster.doctype",
        {},
    ),
    "deep selections": (lambda: roster(force(nested(10))), "roster.too-deep", {"most": 10}),
    "deep elements": (lambda: roster("<a>" * 100_000), "roster.too-deep", {}),
    "many elements": (lambda: roster("<a/>" * 200_000), "roster.too-many-elements", {}),
    "a huge number": (
        lambda: roster(force(pick("Ronin", number="9" * 5000))),
        "roster.too-many-selections",
        {},
    ),
    "many names": (lambda: roster(force(*map(pick, range(501)))), "roster.too-many-names", {"most": 500}),
    "long notes": (lambda: ours(entry("general", notes="x" * 300_000)), "too-large", {}),
    "half a unit": (
        lambda: roster(force(pick("Ronin", number=0.5))),
        "roster.bad-number",
        {"name": "“Ronin”"},
    ),
    "a huge limit": (lambda: roster(force(), head=cost(1e7, "costLimit")), "roster.bad-limit", {}),
    "a long name": (lambda: roster(force(), name="x" * 121), "roster.bad-name", {}),
    "a null": (lambda: roster(force(pick("General", notes="_x0000_"))), "unstorable", {}),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_is_refused_at_once_for_what_it_is(case):
    make, code, values = REFUSED[case]
    data, began = make(), time.process_time()
    assert_refused(data, fault(f"list.{code}", **values))
    assert time.process_time() - began < 1


def test_the_limits_of_a_list_hold():
    def general(number):
        return ours(entry("general", "", entry("unit", "ronin", number=number)))

    assert read_list(general(500)).army.unit_count == 500
    assert_refused(general(501), fault("army.too-many-units"))
    assert_refused(roster(force(pick("Leader (8)", number=51))), fault("army.too-many-clans"))


def test_the_api_takes_a_roster(client, db):
    def post(data):
        return client.post("/api/v1/validate", data, content_type="application/x-www-form-urlencoded")

    for data in write_rosz(TAKEDA, CATALOGUE), ROS.ljust(MB):
        assert post(data).json() == {"points": 757, "legal": True, "violations": []}
    assert (post(bomb()).status_code, post(ENTITIES).status_code) == (413, 400)


def test_only_a_roster_may_be_larger_than_a_list_at_the_api(client, db):
    def post(data):
        return client.post("/api/v1/validate", data.ljust(256 * 1024 + 1), content_type="text/plain")

    for start in b"<!DOCTYPE html><html>", b'<?xml version="1.0"?><a/>', b"PK\x03\x04":
        answer = post(start)
        assert answer.status_code == 413 and "256 kB" in answer.json()["error"]
    assert post(b'{"roster": {"gameSystemId": "x"}}').status_code == 413
    answer = post(b'<roster gameSystemId="x" gameSystemName="Bolt Action"></roster>')
    assert answer.status_code == 400 and "Bolt Action" in answer.json()["error"]


def test_the_commands_take_a_roster_and_its_catalogue(tmp_path, capsys):
    club = Catalogue.model_validate(CATALOGUE.model_dump() | {"name": "Leeds", "general_points": 50})
    (rosz := tmp_path / "list").write_bytes(write_rosz(TAKEDA, club))
    (backup := tmp_path / "leeds").write_bytes(write_json(TAKEDA, club))
    assert main(["validate", str(rosz)]) == 2
    assert "“Leeds”, version 1" in capsys.readouterr().out
    assert main(["validate", str(rosz), "--catalogue", str(backup)]) == 0
    assert "767 points, legal" in capsys.readouterr().out


def upload(client, data, **more):
    return client.post("/armies/import/", {"file": SimpleUploadedFile("list", data), **more}, follow=True)


def press(client, page, label):
    """Sends the review's form by one of its buttons."""
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    name, value = re.search(rf'name="(\w+)" value="([^"]*)">{label}<', page.text).groups()
    action = re.search(r'id="import" method="post" action="([^"]*)"', page.text)[1]
    return client.post(action, fields | {name: value}, follow=True)


def test_a_roster_goes_through_the_review(owner):
    picks = pick("General"), pick("Leader (8)"), pick("<b>Ninja</b>", number=2, notes="Hidden")
    page = upload(owner, zipped({"a.ros": roster(force(*picks)).ljust(MB)}), preview="1")
    assert "Unknown unit “&lt;b&gt;Ninja" in page.text and "Line " not in page.text
    page = press(owner, page, "Ronin")
    assert 'id="total">154<' in page.text and "read by name" in page.text and not owner.player.lists.exists()
    for _ in range(2):
        press(owner, page, "Save this list")
    army = owner.player.lists.get().army
    assert ([(unit.count, unit.type) for unit in army.units], army.notes) == (
        [(2, "ronin")],
        "<b>Ninja</b>: Hidden",
    )


def test_a_paste_replaces_a_roster_under_review(owner):
    page = upload(owner, ROS, preview="1")
    packed = re.search(r'name="roster" value="([^"]*)"', page.text)[1]
    owner.post("/armies/import/", {"roster": packed, "text": "Mine\nFaction: Oda"})
    owner.post("/armies/import/", {"text": ROS.decode()})
    assert {each.army.name for each in owner.player.lists.all()} == {"Mine", TAKEDA.name}
    assert owner.post("/armies/import/", {"roster": packed[:41]}).status_code == 422


def test_a_clubs_roster_is_read_only_by_those_who_know_the_catalogue(owner, stranger):
    club = take_copy(owner.player, CATALOGUE).catalogue
    upload(owner, write_rosz(TAKEDA, club))
    assert owner.player.lists.get().built_on_id == club.fingerprint
    refusal = upload(stranger, write_rosz(TAKEDA, club)).text.partition('id="id_file_error"')[2][:300]
    assert f"“{club.name}”, version 1" in unescape(refusal)

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.export import map_content
from campaigns.map_file import BadMap, read_map
from campaigns.rules.map import japan
from tests.campaigns.test_map_layout import club_map, europe

JAPAN = Path("campaigns/rules/japan.json").read_text()


def faults(data):
    with pytest.raises(BadMap) as raised:
        read_map(data.encode() if isinstance(data, str) else data)
    return [str(fault) for fault in raised.value.faults]


def file_of(map):
    return json.dumps(map_content(map)).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding(encoding):
    map = read_map(JAPAN.replace("Japan", "Nihón").replace("\n", "\r\n").encode(encoding))
    assert map_content(map) == map_content(japan()) | {"name": "Nihón"}


@pytest.mark.parametrize("times", [1, -1])
def test_the_articles_spellings(times):
    text = JAPAN.replace("Kumamoto", "Kumanoto", times).replace("Odawara", "Odawawa", times)
    assert read_map(text.encode()) == japan()


def test_case_and_spaces_do_not_matter_in_naming_a_city():
    assert read_map(JAPAN.replace('["Kyoto", "Omi"]', '[" kyoto", "ＯMI "]').encode()) == japan()


def test_the_largest_map():
    assert read_map(file_of(europe())) == europe()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            '["Kyoto", "Omi"]',
            '["Kioto", "Omi"]',
            "road 10 is an unknown city, “Kioto”. The nearest is “Kyoto”.",
        ),
        ('"Udo": [', '"Sado": [38, 138], "Udo": [', "No road or sea lane joins “Sado” to the rest"),
        (
            '"capital": "Edo"',
            '"capital": "Gifu"',
            "The capital of “Imagawa”, “Gifu”, is not among its cities.",
        ),
        ('"Odawara", "Mito"]', '"Odawara", "Gifu"]', "Both “Takeda” and “Imagawa” own “Gifu”."),
        ('"Odawara", "Mito"]', '"Odawara", "Edo"]', "lists “Edo” twice"),
        ("[35.690, 139.692]", "[139.692, 35.690]", "“Edo” has a latitude of 139.692"),
        ("[35.690, 139.692]", f'[{10**400}, 1], "Edo": [{10**400}, 1]', "“Edo” has a latitude of inf"),
        ("[35.690, 139.692]", "[NaN, 139]", "“Edo” has a latitude of nan"),
        ("[35.690, 139.692]", "[35, 1e999]", "“Edo” has a longitude"),
        ("[35.690, 139.692]", '[true, "139"]', "“Edo” needs a latitude and a longitude"),
        ('"Udo": [', '"Udo": [1, 1], "Udo": [', "Line 13: The key “Udo” is given twice."),
        ('"Edo": [', '"Odawawa": [1, 1], "Edo": [', "The city “Odawara” is given twice."),
        ('"Mori"', '"shimazu"', "The clan “shimazu” is given twice."),
        ('["Kyoto", "Omi"]', '["Osaka", "Settsu"]', "“Osaka” and “Settsu” are joined twice."),
        ('["Kyoto", "Omi"]', '["Omi", "Omi"]', "leads from “Omi” to itself"),
        ('["Kyoto", "Omi"]', '["Omi"]', "Road 10 must be a pair"),
        ('"Japan"', r'"Ja\u0000pan"', r"cannot hold the character \u0000"),
        ('"Japan"', '"Ja\0pan"', "which a map cannot hold"),
        ('"Japan"', json.dumps("x" * 121), "longer than 120"),
        ('"Japan"', "[" * 11 + "]" * 11, "A map may have at most 10 levels"),
        ('"Japan"', "[" * 99_999, "A map may have at most 10 levels"),
        ('"Japan"', '"Japan"' + " " * 262_144, "A map may be at most 256 kB."),
        ('"sea_lanes"', '"sealanes"', "unknown key, “sealanes”. The nearest is “sea_lanes”."),
        ('"imperial_capital": "Kyoto",', "", "“imperial_capital” must be the name of a city"),
    ],
    ids=lambda text: text[:24].replace("\0", ""),
)
def test_a_fault_is_named(old, new, fault):
    assert fault in " ".join(faults(JAPAN.replace(old, new, 1)))


@pytest.mark.parametrize(
    ("cities", "clans", "fault"),
    [
        (201, 2, "200 cities, and this has 201"),
        (30, 21, "clans, and this has 21"),
        (3, 1, "clans, and this has 1"),
    ],
)
def test_limits(cities, clans, fault):
    assert fault in faults(file_of(club_map([(n / 9, 0) for n in range(cities)], clans)))[0]


def test_all_faults_come_together():
    text = JAPAN.replace('"Udo": [', '"Udo": [1, 1], "Sado": [99, 0], "Udo": [').replace(
        '"Omi"],', '"Oomi"],', 1
    )
    assert len(faults(text)) == 4


def test_a_flood_of_faults_is_cut_short():
    assert faults(json.dumps(json.loads(JAPAN) | {"sea_lanes": [["x", "y"]] * 500}))[40:] == ["And 961 more."]


@given(st.binary())
def test_arbitrary_bytes_are_refused(data):
    assert faults(data)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text() | st.sampled_from(["Udo", "cities"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
)


@given(st.data())
def test_any_value_anywhere_is_refused_or_gives_a_sound_map(data):
    document = part = json.loads(JAPAN)
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not isinstance(part[key], dict | list) or data.draw(st.booleans()):
            break
        part = part[key]
    part[key] = data.draw(ANYTHING)
    try:
        map = read_map(json.dumps(document).encode())
    except BadMap as bad:
        assert bad.faults
        assert all(str(fault).isprintable() for fault in bad.faults)
    else:
        assert len(map.marches_from(map.kyoto)) == len(map.cities)


def test_it_needs_no_django():
    check = "import sys, campaigns.map_file; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_anyone_can_download_the_standard_map(stranger):
    response = stranger.get("/campaigns/japan.json")
    assert read_map(response.content) == japan()
    assert response["Content-Disposition"] == 'attachment; filename="japan.json"'

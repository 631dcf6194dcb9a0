import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armies.formats import ListFile, Unreadable, read_list, write_json
from armies.rules.army import Clan, Unit
from armies.rules.restrictions import judge
from armies.starters import starters
from tests.armies.building import CATALOGUE, EXAMPLES, armies, document, example


def with_units(*units):
    return document(general={}, clans=[{"rating": 8, "units": list(units)}])


def club_catalogue(**changes):
    return CATALOGUE.model_dump(mode="json") | {"name": "Club", "general_points": 50} | changes


@pytest.mark.parametrize("name", ["takeda.json", "ikko-ikki.json", "tokugawa.json", "illegal.json"])
def test_an_example_is_written_as_it_was_read(name):
    assert json.loads(write_json(example(name), CATALOGUE)) == json.loads((EXAMPLES / name).read_bytes())


def test_the_starters_are_the_legal_examples():
    assert starters() == {name: example(f"{name}.json") for name in ("takeda", "tokugawa", "ikko-ikki")}


@settings(max_examples=30)
@given(armies())
def test_any_list_makes_the_round_trip(army):
    assert read_list(write_json(army, CATALOGUE)) == ListFile(army, CATALOGUE)


def test_the_largest_list_makes_the_round_trip():
    units = tuple(
        Unit(id, "ashigaru-teppo", 1, ("obstacle", "first-fire"), "武" * 120) for id in range(3, 502)
    )
    army = replace(example("takeda.json"), clans=(Clan(2, units=units),))
    assert read_list(write_json(army, CATALOGUE)).army == army


def test_an_embedded_catalogue_prices_the_list_and_travels_with_it():
    read = read_list(document(catalogue=club_catalogue()))
    assert judge(read.army, read.catalogue).points == 757 + 10
    assert read_list(write_json(read.army, read.catalogue)) == read


def test_a_whole_number_may_have_a_point():
    assert read_list(with_units({"type": "ronin", "count": 2.0})).army.unit_count == 2


def test_json_is_read_inside_a_code_fence():
    assert read_list(b"```json\n" + document() + b"\n```\n").army == example("takeda.json")


def test_an_unknown_name_gives_its_line_and_the_nearest():
    data = (EXAMPLES / "takeda.json").read_bytes().replace(b'"ronin"', b'"ronnin"')
    with pytest.raises(Unreadable, match=r"^Line 37: Unknown unit “ronnin”\. The nearest is “ronin”\.$"):
        read_list(data)


REFUSED = [
    (document(faction="takedo"), "Line 4: Unknown faction “takedo”. The nearest is “takeda”"),
    (document(stratagems=["ambushh"]), "The nearest is “ambush”"),
    (with_units({"type": "sohei"}), "The nearest is “monks”"),
    (with_units({"type": "ronin", "options": ["nagnata"]}), "The nearest is “naginata”"),
    (with_units({"type": "ronin", "options": ["bows", "bows"]}), "“bows” is given twice"),
    (with_units({"type": "ronin", "cuont": 2}), "Unknown key “cuont”. The nearest is “count”"),
    (with_units({"type": "ronin", "count": True}), "“count” must be a whole number"),
    (with_units({"type": "ronin", "count": 1.5}), "“count” must be a whole number"),
    (with_units({"type": "ronin", "count": 0}), "“count” must be 1 or more"),
    (with_units({"type": "ronin", "count": 10**400}), "at most 500 units"),
    (with_units("ronin"), "Each entry of “units” must be an object"),
    (with_units({}), "“type” is missing"),
    (document(limit=float("nan")), "Line 5: “limit” must be a whole number"),
    (document(limit=-1), "“limit” must be 0 or more"),
    (document(limit=1).replace(b'"limit": 1', b'"limit": ' + b"9" * 5000), "1,000,000 or less"),
    (document(limits=800), "The nearest is “limit”"),
    (document(format="sengoku-army/2", more=1), "“format” must be 'sengoku-army/1'"),
    (document(clans=[{"rating": 9}]), "rating is 7 or 8"),
    (document(house_rules=["no-rules"]), "first-fire-optional"),
    (document(house_rules=["peasants-either"] * 2), "given twice"),
    (document(name="a\0b"), "Line 3: Text cannot hold the character \\u0000"),
    (document(notes="\ud800"), "cannot hold the character \\ud800"),
    (document(name="a\nb"), "line break"),
    (document(catalogue=club_catalogue(units=[])), "The catalogue cannot be used: it mentions"),
    (document(catalogue=club_catalogue(general_points=True)), "must be a whole number"),
    (document().replace(b'"limit"', b'"name"'), "Line 5: The key “name” is given twice"),
    (document()[:30], "Line 2: The JSON is broken"),
    (b'{"format": 1,\n}', "Line 1: The JSON has a comma after its last entry"),
    (b"// mine\n" + document(), "Line 1: JSON cannot hold a comment"),
    (b"[1, 2]", "one object"),
    (b'{"a":' * 10 + b"1" + b"}" * 10, "“format” is missing"),
    (b'{"a":' * 11 + b"1" + b"}" * 11, "at most 10 levels"),
    (b"[" * 200_000, "at most 10 levels"),
    (b" \n", "empty"),
    (b"PK\x03\x04", "not a text, CSV or JSON file"),
]


@pytest.mark.parametrize(("data", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_a_bad_file_is_refused_in_plain_words(data, reason):
    with pytest.raises(Unreadable) as refusal:
        read_list(data)
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("sized", "most", "reason"),
    [
        (lambda n: with_units({"type": "ronin", "count": n - 1}, {"type": "monks"}), 500, "500 units"),
        (lambda n: document(clans=[{"rating": 7}] * n), 50, "50 clans"),
        (lambda n: document(stratagems=["guides"] * n), 50, "50 stratagems"),
        (lambda n: document(name="武" * n), 120, "120 characters"),
        (lambda n: with_units({"type": "ronin", "name": "x" * n}), 120, "120 characters"),
        (lambda n: document().ljust(n), 256 * 1024, "256 kB"),
    ],
)
def test_each_limit_is_refused_by_name_just_past_it(sized, most, reason):
    assert read_list(sized(most)).army.faction == "takeda"
    with pytest.raises(Unreadable, match=reason):
        read_list(sized(most + 1))


@given(st.sampled_from(["takeda.json", "takeda.txt"]), st.integers(0, 1100), st.integers(0, 9), st.binary())
def test_a_damaged_file_is_judged_or_refused_and_never_crashes(name, at, cut, noise):
    data = (EXAMPLES / name).read_bytes()
    for damaged in (noise, data[:at] + noise + data[at + cut :]):
        try:
            read = read_list(damaged)
        except Unreadable as refusal:
            assert str(refusal).replace("\n", "").isprintable()
        else:
            assert judge(read.army, read.catalogue).points >= 40

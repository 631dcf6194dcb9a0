import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armies.formats import ListFile, Unreadable, read_list, write_json
from armies.rules.army import Clan, Unit
from armies.rules.restrictions import judge
from armies.starters import starters
from core.text.messages import Message
from tests.armies.building import CATALOGUE, EXAMPLES, armies, document, example
from tests.armies.faults import assert_refused, fault, faults_in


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
    assert faults_in(data) == [fault("list.unknown.unit", line=37, text="“ronnin”", hint="ronin")]


REFUSED = [
    (document(faction="takedo"), fault("list.unknown.faction", line=4, text="“takedo”", hint="takeda")),
    (document(stratagems=["ambushh"]), fault("list.unknown.stratagem", hint="ambush")),
    (with_units({"type": "sohei"}), fault("list.unknown.unit", hint="monks")),
    (with_units({"type": "ronin", "options": ["nagnata"]}), fault("list.unknown.option", hint="naginata")),
    (with_units({"type": "ronin", "options": ["bows", "bows"]}), fault("list.taken-twice", name="“bows”")),
    (with_units({"type": "ronin", "cuont": 2}), fault("list.unknown.key", text="“cuont”", hint="count")),
    (with_units({"type": "ronin", "count": True}), fault("list.value.int_type", key="“count”")),
    (with_units({"type": "ronin", "count": 1.5}), fault("list.value.int_type", key="“count”")),
    (with_units({"type": "ronin", "count": 0}), fault("list.value.greater_than_equal", key="“count”", ge=1)),
    (with_units({"type": "ronin", "count": 10**400}), fault("army.too-many-units", most=500)),
    (with_units("ronin"), fault("list.value.model_type", key=Message("list.each-entry", key="“units”"))),
    (with_units({}), fault("list.value.missing", key="“type”")),
    (document(limit=float("nan")), fault("list.value.int_type", line=5, key="“limit”")),
    (document(limit=-1), fault("list.value.greater_than_equal", key="“limit”", ge=0)),
    (
        document(limit=1).replace(b'"limit": 1', b'"limit": ' + b"9" * 5000),
        fault("list.json.number-out-of-range"),
    ),
    (document(limits=800), fault("list.unknown.key", hint="limit")),
    (
        document(format="sengoku-army/2", more=1),
        fault("list.value.literal_error", key="“format”", expected="'sengoku-army/1'"),
    ),
    (document(clans=[{"rating": 9}]), fault("list.bad-rating", ratings=(7, 8))),
    (
        document(house_rules=["no-rules"]),
        fault("list.value.literal_error", expected="'first-fire-optional' or 'peasants-either'"),
    ),
    (document(house_rules=["peasants-either"] * 2), fault("list.taken-twice")),
    (document(name="a\0b"), fault("list.unstorable", line=3, escape="\\u0000")),
    (document(notes="\ud800"), fault("list.unstorable", escape="\\ud800")),
    (document(name="a\nb"), fault("army.control-character")),
    (document(catalogue=club_catalogue(units=[])), fault("list.json.bad-catalogue")),
    (document(catalogue=club_catalogue(general_points=True)), fault("list.value.int_type")),
    (document().replace(b'"limit"', b'"name"'), fault("list.json.key-twice", line=5, key="“name”")),
    (document()[:30], fault("list.json.broken", line=2)),
    (b'{"format": 1,\n}', fault("list.json.trailing-comma", line=1)),
    (b"// mine\n" + document(), fault("list.json.comment", line=1)),
    (b"[1, 2]", fault("list.json.not-a-list")),
    (b'{"a":' * 10 + b"1" + b"}" * 10, fault("list.value.missing", key="“format”")),
    (b'{"a":' * 11 + b"1" + b"}" * 11, fault("list.json.recursion-limit-exceeded")),
    (b"[" * 200_000, fault("list.json.recursion-limit-exceeded")),
    (b" \n", fault("list.empty")),
    (b"%PDF-1.7", fault("list.not-text")),
]


@pytest.mark.parametrize(("data", "expected"), REFUSED, ids=[each["code"] for _, each in REFUSED])
def test_a_bad_file_is_refused_with_its_reason(data, expected):
    assert_refused(data, expected)


@pytest.mark.parametrize(
    ("sized", "most", "code"),
    [
        (
            lambda n: with_units({"type": "ronin", "count": n - 1}, {"type": "monks"}),
            500,
            "army.too-many-units",
        ),
        (lambda n: document(clans=[{"rating": 7}] * n), 50, "army.too-many-clans"),
        (lambda n: document(stratagems=["guides"] * n), 50, "army.too-many-stratagems"),
        (lambda n: document(name="武" * n), 120, "army.name-too-long"),
        (lambda n: with_units({"type": "ronin", "name": "x" * n}), 120, "army.name-too-long"),
        (lambda n: document().ljust(n), 256 * 1024, "list.too-large"),
    ],
)
def test_each_limit_is_refused_by_name_just_past_it(sized, most, code):
    assert read_list(sized(most)).army.faction == "takeda"
    assert_refused(sized(most + 1), fault(code))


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

"""Figures: what they field, what is left to buy or paint, and their file."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armies.formats import Unreadable
from armies.formats.collection_file import read_collection, write_collection
from armies.rules.holdings import KINDS, Holdings, Line
from armies.rules.owning import counts_of, suggested_limit, to_do
from core.engine.game import Refused
from tests.armies.building import CATALOGUE, EXAMPLES, armies, army_of, unit

BOX = Holdings().with_boxes(1)
COMMANDERS, HORSE, SAMURAI, SPEARS, MISSILE = KINDS
LINES = st.builds(Line, st.integers(0, 60), st.none() | st.integers(0, 60), st.none() | st.integers(1, 20))
HOLDINGS = st.dictionaries(st.sampled_from([*KINDS, *CATALOGUE.unit]), LINES).map(Holdings().with_lines)


def left(holdings, *units, **choices):
    """Unless told otherwise, the army also has Foot Hatamoto."""
    return " ".join(map(str, to_do(army_of("oda", *units, **choices), CATALOGUE, holdings).sentences))


def test_the_box_holds_what_warlord_packs_and_none_of_it_is_painted():
    assert [(line.owned, line.painted) for line in BOX.lines.values()] == [
        (n, 0) for n in (1, 12, 20, 40, 40)
    ]


@pytest.mark.parametrize(
    ("counts", "fits"),
    [
        ({"hatamoto-mounted": 1, "mounted-samurai": 1, "samurai-yari": 2, "ashigaru-yari": 4}, True),
        ({"hatamoto-mounted": 1, "mounted-samurai": 2}, False),
        ({"hatamoto-foot": 1, "samurai-yari": 2}, False),
        ({"ashigaru-teppo": 2, "ashigaru-yumi": 1, "ashigaru-yumi-skirmishers": 2}, True),
        ({"ashigaru-teppo": 2, "ashigaru-yumi": 2, "ashigaru-yumi-skirmishers": 1}, False),
        ({"cannon": 1}, False),
    ],
)
def test_each_figure_of_the_box_serves_once(counts, fits):
    assert BOX.stock(CATALOGUE).fields(counts) is fits


def test_a_players_own_sizes_and_whole_units_count_beside_the_box():
    own = {SPEARS: Line(40, size=16), "ashigaru-yari": Line(3), "ashigaru-teppo": Line(8, size=12)}
    stock = BOX.with_lines(own | {"monks": Line(25, size=12)}).stock(CATALOGUE)
    assert [stock.more(type, {}) for type in ("ashigaru-yari", "ashigaru-teppo", "monks")] == [5, 4, 2]
    assert stock.more("ashigaru-teppo", {"ashigaru-yumi": 3}) == 1


def test_a_list_says_what_is_left_to_buy_and_what_to_paint():
    holdings = BOX.with_lines({SAMURAI: Line(20, 14), "monks": Line(9, 4, 12), "cannon": Line(2, 1)})
    units = unit("samurai-yari"), unit("mounted-samurai", count=3), unit("monks"), unit("cannon", count=3)
    assert left(holdings, *units) == (
        "To buy: 6 horsemen, 3 figures of Monks, 1 unit of Light Cannon. "
        "To paint: 1 commander, 12 horsemen, 6 samurai, 5 figures of Monks, 1 unit of Light Cannon."
    )


def test_painted_figures_are_fielded_first():
    holdings = Holdings({SAMURAI: Line(30, 20), "samurai-yari": Line(2, 0), COMMANDERS: Line(5, 2)})
    assert left(holdings, unit("samurai-yari")) == "Nothing is left to buy or paint."
    assert left(holdings, unit("samurai-yari", count=2)) == "To paint: 1 unit of Samurai with Yari."


def test_units_of_which_no_painting_was_said_need_none_and_no_commander():
    holdings = Holdings.of_units({"hatamoto-foot": 1, "ronin": 1})
    assert left(holdings, unit("ronin", count=2)) == "To buy: 1 unit of Ronin."


@given(HOLDINGS, armies())
def test_nothing_is_to_buy_exactly_when_the_figures_field_the_list(holdings, army):
    assert holdings.stock(CATALOGUE).fields(counts_of(army)) == (not to_do(army, CATALOGUE, holdings).buy)


def test_a_box_joins_the_figures_that_are_there_and_can_be_taken_out():
    before = Holdings({HORSE: Line(8, 8, 4), "ronin": Line(2)})
    assert before.with_boxes(2)[HORSE] == Line(32, 8, 4)
    assert before.with_boxes(2).with_boxes(0) == before
    assert Holdings({HORSE: Line(8)}).with_boxes(1)[HORSE] == Line(20, 8)
    with pytest.raises(Refused, match="no room for another box"):
        Holdings({SPEARS: Line(960)}).with_boxes(1)


def test_the_suggested_limit_is_what_the_figures_come_to():
    # 40 + (37 + 56) + (28 + 47) + 4 * 29 + 4 * 27, and two leaders at 40, make 512.
    assert suggested_limit(BOX, CATALOGUE) == 500
    assert suggested_limit(Holdings.of_units({"ronin": 999}), CATALOGUE) == 2000


@given(HOLDINGS, st.integers(0, 2))
def test_any_collection_comes_back_from_its_file(holdings, boxes):
    if (holdings := holdings.with_boxes(boxes)).lines:
        assert Holdings().with_file(read_collection(write_collection(holdings).encode())) == holdings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_of_earlier_downloads_reads_as_whole_units(encoding):
    data = '{\r\n  "ronin": 7,\r\n  "cannon": 1\r\n}\r\n'.encode(encoding)
    assert read_collection(data) == Holdings({"ronin": Line(7), "cannon": Line(1)})


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "The file is empty"),
        (b"{}", "no figures in this file"),
        (b"PK\x03\x04", "unpack it"),
        (b"2 x Ronin", "not a collection"),
        ((EXAMPLES / "takeda.json").read_bytes(), "not a collection"),
        (b'{"monks": 1,\n"ronin": -1}', "Line 2: .*“ronin”.*0 or more"),
        (b'{"ronin": 1000}', "999 or less"),
        (b'{"ronin": true}', "whole number"),
        (b'{"ronin": 1, "ronin": 2}', "given twice"),
        (b'{"ronin": {"owned": 2,\n"painted": 3}}', "Line 2: .*than the 2 owned"),
        (b'{"ronin": {"owned": 2, "per_unit": 0}}', "“per_unit” must be 1 or more"),
        (b'{"ronin": {"owned": 2, "paint": 1}}', "not “paint”"),
        (b'{"kind:ninja": 1}', "“kind:ninja”.*kind:horsemen"),
        (b'{"boxes:samurai-starter-army": 25}', "from 0 to 24"),
        (json.dumps({f"u{n}": 1 for n in range(1001)}).encode(), "at most 1,000 lines"),
        (b" " * 2**20 + b"{}", "at most 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, said):
    with pytest.raises(Unreadable, match=said):
        read_collection(data)

"""Spreadsheets as players lay them out and as programs save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armies.formats import FORMATS, Unreadable, read_list
from tests.armies.building import CATALOGUE, EXAMPLES, TAKEDA_TEXT, example
from tests.armies.faults import assert_refused, fault, fields

TAKEDA = example("takeda.json")
OURS = FORMATS["csv"](TAKEDA, CATALOGUE)
SHEET = (EXAMPLES / "takeda.csv").read_text("utf-8")
HEAD = "Faction,Oda\nClan,Rating,Unit,Count,Options\n"


def read(text):
    return read_list(text.encode())


def saved(text, change=list, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(text))))
    return out.getvalue()


def gist(army):
    commands = [
        (army.general.name, None, army.general.units),
        *((c.leader, c.rating, c.units) for c in army.clans),
    ]
    return [
        (name, rating, [(u.count, u.type, *u.options) for u in units]) for name, rating, units in commands
    ]


@pytest.mark.parametrize("text", [OURS, SHEET], ids=["ours", "a player's"])
def test_the_same_list_however_it_is_saved(text):
    ways = [
        *(saved(text, delimiter=separator) for separator in ",;\t|"),
        saved(text, quoting=csv.QUOTE_ALL),
        saved(text, lambda row: ["", *row, "", ""]),
        saved(text, lambda row: [f"{cell}.00" if cell.isdecimal() else f" {cell} " for cell in row]),
        "sep=;\r\n" + saved(text, delimiter=";"),
        text.replace("\n", "\n,,,\n\n"),
        text.replace("Ronin", "RŌNIN").replace(",2,", ",2x,").replace("Samurai with Yari", "foot samurai"),
    ]
    for way in ways:
        assert (read(way).army, read(way).recomputed) == (TAKEDA, ())
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert read_list(text.replace(",2,", ",2×,").encode(encoding)).army == TAKEDA


def test_columns_come_in_any_order():
    assert read(saved(OURS, reversed)).army == TAKEDA


def test_a_column_may_be_added_to_an_export():
    file = read(saved(OURS, lambda row: [*row, "Box" if "Kind" in row else "red"]))
    assert (file.army, len(file.remarks)) == (TAKEDA, 1)
    noted = read(saved(OURS, lambda row: [*row, "Remarks" if "Kind" in row else "red"])).army
    assert noted.clans == TAKEDA.clans and "Ronin: red" in noted.notes


def test_a_typed_list_may_have_been_through_a_spreadsheet():
    assert (
        read(
            "".join(
                f'"{line}",,\n'.replace('"Faction: Takeda"', "Faction: Takeda")
                for line in TAKEDA_TEXT.splitlines()
            )
        ).army
        == TAKEDA
    )


LAYOUTS = {
    "flat": "Faction,Clan,Rating,Unit,Qty,Upgrades\nOda,General: Nobunaga,,Foot Hatamoto,1,-\n"
    "Oda,Shibata,8,Ronin,2,\nOda,Niwa,7,sohei,,\nOda,Shibata,8,Arquebusiers,1,drilled; obstacle",
    "commanders' rows": "Faction:,Oda\nQty,Unit,Option 1,Option 2,Pts\n"
    "So-Taisho: Nobunaga\n1,Foot Hatamoto,,,28\n"
    "Clan: Shibata (rating 8)\n2,Ronin,,,74\n1,Arquebusiers,Drilled,Obstacle,37\n"
    ",Subtotal,,,151\nNiwa (7)\n1,Monks",
    "commanders as entries": "Faction: Oda\nUnit,Name,Rating,Count\nGeneral,Nobunaga,,1\nFoot Hatamoto\n"
    'Clan leader,Shibata,8,1\nRonin,,,2\n"Arquebusiers (Drilled, Obstacle)"\nClan leader,Niwa,7\nMonks',
    "type and name": "Faction,Oda\nType,Name,Rating,Count,Options\n"
    "General,Nobunaga\nUnit,Foot Hatamoto\nClan,Shibata,8\n"
    "Unit,Ronin,,2\nUnit,Arquebusiers,,1,Drilled + Obstacle\nClan,Niwa,7\nUnit,Monks",
    "numbered clans": "Faction,Oda\nCommand,Leader,Rating,Unit\nSo-Taisho,Nobunaga,,Foot Hatamoto\n"
    "Clan 1,Shibata,8,2x Ronin\nClan 1,,,Arquebusiers with drilled and obstacle\nClan 2,Niwa,7,Monks",
    "rating after the name": "Faction,Oda\nClan,Unit,Count\n"
    "Nobunaga,Foot Hatamoto,1\nShibata (rating 8),Ronin,2\n"
    ",Arquebusiers + Drilled + Obstacle,1\nClan: Niwa (7),Monks,1",
    "no header": "Faction,Oda\nGeneral,Nobunaga,40\nFoot Hatamoto,28\nClan,Shibata,8,40\n2,Ronin,74\n"
    "Arquebusiers,Drilled,Obstacle\nClan,Niwa,7\nMonks,1",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_list_however_it_is_laid_out(layout):
    assert gist(read(LAYOUTS[layout]).army) == [
        ("Nobunaga", None, [(1, "hatamoto-foot")]),
        ("Shibata", 8, [(2, "ronin"), (1, "ashigaru-teppo", "superbly-drilled", "obstacle")]),
        ("Niwa", 7, [(1, "monks")]),
    ]


def test_what_is_left_out_or_recomputed_is_told():
    file = read(
        "Club night\nWinter 1575\nFaction,Oda\n"
        "Clan,Rating,Unit,Painted,Notes,Points\nNiwa,7,Ronin,yes,bent,30"
    )
    assert (file.army.name, file.army.notes) == ("Club night", "Ronin: bent")
    assert [fields(each) for each in sorted(file.remarks, key=lambda each: each.line)] == [
        fault("list.left-out.title", line=2, text="“Winter 1575”"),
        fault("list.left-out.column", line=5, text="“Painted”", number=4),
    ]
    wrong = fault("list.wrong-price", line=5, name="Ronin", points=37, stated=30)
    assert [*map(fields, file.recomputed)] == [wrong]


REFUSED = [
    (HEAD + "\nNiwa,7,Ronnin", fault("list.unknown.unit", line=4, text="“Ronnin”", hint="Ronin")),
    (
        HEAD + "Niwa,7,Ronin,1,Nagnata",
        fault("list.unknown.option", line=3, text="“Nagnata”", hint="Naginata or No-dachi"),
    ),
    (HEAD + "Niwa,7,Ronin,1,bows;bows", fault("list.taken-twice")),
    (HEAD + "Stratagem,,Ambushh", fault("list.unknown.stratagem", hint="Ambush")),
    (HEAD.replace("Oda", "Odda"), fault("list.unknown.faction", line=1, text="“Odda”", hint="Oda")),
    (
        HEAD.replace("Options", "Optoins"),
        fault("list.unknown.column", line=2, text="“Optoins”", hint="Options"),
    ),
    ("Limmit,800\n" + HEAD, fault("list.unknown.heading", hint="Limit")),
    ("Niwa,7,Ronin\n" + HEAD, fault("list.above-header")),
    ("Clan,Rating,Unit\nNiwa,7,Ronin", fault("list.no-faction")),
    ("Faction,Oda\nClan,Rating,Unit,Stands\nNiwa,7,Ronin,2", fault("list.maybe-counts")),
    (HEAD + "Niwa,,Ronin", fault("list.no-rating", ratings=("7", "8"))),
    (HEAD + "Niwa,9,Ronin", fault("list.no-rating", ratings=("7", "8"))),
    (HEAD + "Niwa,7.5,Ronin", fault("list.bad-rating", ratings=(7, 8))),
    (HEAD + ",,Ronin", fault("list.no-commander")),
    (HEAD + "Niwa,7,,2", fault("list.stray-cell", column="count", cell="“2”")),
    (HEAD + "Niwa,7,Ronin,1.5", fault("list.bad-count")),
    (HEAD + "Niwa,7,2x Ronin,3", fault("list.two-counts")),
    (HEAD + "Niwa,7,Ronin,1,bows,obstacle", fault("list.no-column", cell="“obstacle”")),
    (HEAD + 'Notes,"open\nNiwa,7,Ronin', fault("list.unclosed-cell", line=3)),
    ("Faction,\n" + HEAD, fault("list.missing", line=1, heading="faction")),
    (HEAD + "Total\n" * 1999, fault("list.too-many-rows", line=2001, most=2000)),
    (HEAD + "Niwa,7,Ronin,501x", fault("army.too-many-units", most=500)),
    (
        HEAD + "".join(f"Leader {n},7,Ronin\n" for n in range(51)),
        fault("army.too-many-clans", line=53, most=50),
    ),
    (HEAD + "x" * 121 + ",7,Ronin", fault("army.name-too-long", most=120)),
    (HEAD + "x" * 200_000, fault("list.long-line", most=120)),
]


@pytest.mark.parametrize(("text", "expected"), REFUSED, ids=[each["code"] for _, each in REFUSED])
def test_a_bad_sheet_is_refused_with_its_reason(text, expected):
    assert_refused(text, expected)


_cells = st.sampled_from(
    [*sorted({*(OURS + SHEET).replace("\n", ",").split(",")}), "", "", "9" * 5000, "Notes", '"']
)


@given(st.sampled_from([OURS, SHEET]), st.integers(0, 900), st.binary(), st.lists(_cells, max_size=9))
def test_a_damaged_sheet_is_read_or_refused_and_never_crashes(text, at, noise, cells):
    for put in (noise, f"\n{','.join(cells)}\n".encode()):
        try:
            file = read_list(text.encode()[:at] + put + text.encode()[at:])
        except Unreadable as refusal:
            assert str(refusal).replace("\n", "").isprintable()
        else:
            assert file.army.faction == "takeda"

"""Spreadsheets as players lay them out and as programs save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armies.formats import FORMATS, Unreadable, read_list
from tests.armies.building import CATALOGUE, EXAMPLES, TAKEDA_TEXT, example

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
    assert sorted(map(str, file.remarks)) == [
        "Line 2: The title “Winter 1575” was left out.",
        "Line 5: The column “Painted” is no part of a list, and was left out.",
    ]
    assert [str(each) for each in file.recomputed] == ["Line 5: Ronin comes to 37 points, not 30."]


REFUSED = [
    (HEAD + "\nNiwa,7,Ronnin", "Line 4: Unknown unit “Ronnin”. The nearest is “Ronin”."),
    (HEAD + "Niwa,7,Ronin,1,Nagnata", "Line 3: Unknown option “Nagnata”. The nearest is “Naginata"),
    (HEAD + "Niwa,7,Ronin,1,bows;bows", "given twice"),
    (HEAD + "Stratagem,,Ambushh", "The nearest is “Ambush”"),
    (HEAD.replace("Oda", "Odda"), "Line 1: Unknown faction “Odda”. The nearest is “Oda”."),
    (HEAD.replace("Options", "Optoins"), "Line 2: Unknown column “Optoins”. The nearest is “Options”."),
    ("Limmit,800\n" + HEAD, "The nearest is “Limit”"),
    ("Niwa,7,Ronin\n" + HEAD, "above the row of headings"),
    ("Clan,Rating,Unit\nNiwa,7,Ronin", "names no faction"),
    ("Faction,Oda\nClan,Rating,Unit,Stands\nNiwa,7,Ronin,2", "call it “Count”"),
    (HEAD + "Niwa,,Ronin", "rating is 7 or 8"),
    (HEAD + "Niwa,9,Ronin", "rating is 7 or 8"),
    (HEAD + "Niwa,7.5,Ronin", "rating is 7 or 8"),
    (HEAD + ",,Ronin", "under no commander"),
    (HEAD + "Niwa,7,,2", "The count “2” belongs to nothing"),
    (HEAD + "Niwa,7,Ronin,1.5", "whole number"),
    (HEAD + "Niwa,7,2x Ronin,3", "two counts"),
    (HEAD + "Niwa,7,Ronin,1,bows,obstacle", "“obstacle” is in a column with no heading"),
    (HEAD + 'Notes,"open\nNiwa,7,Ronin', "Line 3: A cell opens with a double quote"),
    ("Faction,\n" + HEAD, "Line 1: The faction is missing."),
    (HEAD + "Total\n" * 1999, "Line 2001: A sheet has at most 2,000 rows"),
    (HEAD + "Niwa,7,Ronin,501x", "500 units"),
    (HEAD + "".join(f"Leader {n},7,Ronin\n" for n in range(51)), "Line 53: A list holds at most 50 clans"),
    (HEAD + "x" * 121 + ",7,Ronin", "120 characters"),
    (HEAD + "x" * 200_000, "A name has at most 120"),
]


@pytest.mark.parametrize(("text", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_a_bad_sheet_is_refused_in_plain_words(text, reason):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    assert reason in str(refusal.value)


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

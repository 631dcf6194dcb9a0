import re

import pytest

from armies.formats import read_list
from tests.armies.building import TAKEDA_TEXT, example
from tests.armies.faults import assert_refused, fault

TAKEDA = example("takeda.json")
HEAD = "Faction: Oda\nClan: Shibata (rating 8)\n"


def read(text):
    return read_list(text.encode()).army


def each_line(pattern, replacement):
    return re.sub(pattern, replacement, TAKEDA_TEXT, flags=re.MULTILINE)


RETYPED = {
    "as it is": TAKEDA_TEXT,
    "windows line ends": TAKEDA_TEXT.replace("\n", "\r\n"),
    "old mac line ends": TAKEDA_TEXT.replace("\n", "\r"),
    "no blank lines or indents": each_line(r"^\s+", ""),
    "odd spacing": TAKEDA_TEXT.replace(" ", " \xa0\t").replace(":", " :"),
    "dashes": each_line(r"^ *(?=\w)", "- "),
    "bullets": each_line(r"^  ", "•"),
    "stars": each_line(r"^  ", "*"),
    "numbered": each_line(r"^  ", "1. "),
    "markdown": "```\n# " + each_line(r"^(Clan.*|So-.*)$", r"---\n**\1**") + "```",
    "bbcode": each_line(r"^(Clan.*)$", r"[b]\1[/b]"),
    "upper-case units": each_line(r"^(  .*|Faction.*|Strat.*|Clan|So-Taisho)", lambda line: line[0].upper()),
    "macrons": TAKEDA_TEXT.replace("Teppo", "Teppō")
    .replace("Ronin", "Rōnin")
    .replace("So-Taisho", "Sō-Taishō"),
    "points on every line": each_line(r"(?<=\S)$", " [57 pts]").replace("800 [57 pts]", "800 pts"),
    "dashed points": each_line(r"^(  .*|Clan.*|So-.*)$", r"\1 - 57"),
    "leader dots": each_line(r"^(  .*)$", r"\1.......122"),
    "a total": TAKEDA_TEXT + "Total: 757 / 800 points\n",
    "points as well as a limit": TAKEDA_TEXT.replace("Limit", "Points: 757\nLimit") + "Points: 757",
    "points for a limit": TAKEDA_TEXT.replace("Limit: 800", "Points: 757/800"),
    "no colons": TAKEDA_TEXT.replace("Limit:", "Limit")
    .replace("Faction:", "Faction")
    .replace("Clan:", "Clan"),
    "bare ratings": TAKEDA_TEXT.replace("rating ", ""),
    "stratagems on lines": TAKEDA_TEXT.replace(" Flank March,", "\n- Flank March (25)\n-"),
}


@pytest.mark.parametrize("way", RETYPED)
def test_the_same_list_however_it_is_typed(way):
    assert read(RETYPED[way]) == TAKEDA


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_same_list_however_it_is_saved(encoding):
    assert read_list(TAKEDA_TEXT.replace("2x", "• 2×").encode(encoding)).army == TAKEDA


@pytest.mark.parametrize(
    "line",
    [
        *("2x Ronin", "2 x Ronin", "2× Ronin", "2XRonin", "x2 Ronin", "2 Ronin", "2 units of Ronin"),
        *(
            "Ronin x2",
            "Ronin ×2",
            "Ronin (x2)",
            "Ronin 2",
            "Ronin x 2 - 74 pts",
            "2 Ronin 74",
            "2x Ronin (74)",
        ),
    ],
)
def test_counts(line):
    assert [(unit.type, unit.count) for unit in read(HEAD + line).units] == [("ronin", 2)]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Foot Samurai", "samurai-yari"),
        ("foot samurai with naginata", "samurai-yari naginata"),
        ("Samurai with Yari (Naginata or No-dachi +2) 49", "samurai-yari naginata"),
        ("Foot Samurai (bows)", "samurai-yumi"),
        ("Arquebusiers", "ashigaru-teppo"),
        ("Teppo ashigaru + drilled + obstacle", "ashigaru-teppo superbly-drilled obstacle"),
        ("Sōhei", "monks"),
        ("Mounted Monks (Bows, Sharpshooters)", "mounted-samurai bows sharpshooters"),
        ("ashigaru-yumi-skirmishers", "ashigaru-yumi-skirmishers"),
        ("Peasants (Teppo)", "peasants-teppo"),
    ],
)
def test_other_names(line, meant):
    (unit,) = read(HEAD + line).units
    assert (" ".join((unit.type, *unit.options)), unit.count) == (meant, 1)


@pytest.mark.parametrize(
    "title", ["Army of Takeda", "Clan Oda", "List 2", "[800 pts] Guns", "Ronin", "Oda (1575)"]
)
def test_a_title_may_look_like_something_else(title):
    assert read(f"{title}\n{HEAD}").name == title


def test_the_optional_parts():
    army = read(
        "Faction: Other (Date)\nLimit: 1,000\nHouse rules: peasants either\nClan: (7)\n"
        'Note: unpainted\nRonin "The Seven"\nStratagems: 2x Ambush\nNotes:\nBring dice.'
    )
    assert (army.faction, army.house, army.limit) == ("other", "Date", 1000)
    assert (army.house_rules, army.stratagems) == (("peasants-either",), ("ambush", "ambush"))
    assert (army.units[0].name, army.notes) == ("The Seven", "unpainted\nBring dice.")


def test_a_name_in_quotes_is_taken_exactly():
    army = read(
        'Name: " 2x "\nFaction: Oda\nGeneral: "120 pts"\nClan: "(rating 7)" (8)\nRonin "a \\"b\\" \\c"\n'
        'Clan: "Demon" Shibata (7)'
    )
    assert (army.name, army.general.name, army.units[0].name) == (" 2x ", "120 pts", 'a "b" \\c')
    assert [(clan.leader, clan.rating) for clan in army.clans] == [("(rating 7)", 8), ('"Demon" Shibata', 7)]


REFUSED = [
    (HEAD + "\nRonnin", fault("list.unknown.unit", line=4, text="“Ronnin”", hint="Ronin")),
    (HEAD + "Peasants with Tepo", fault("list.unknown.unit", hint="Peasants with Teppo")),
    (HEAD + "Samurai", fault("list.unknown.unit", text="“Samurai”")),
    (
        HEAD + "Foot Samurai (Nagnata)",
        fault("list.unknown.option", text="“Nagnata”", hint="Naginata or No-dachi"),
    ),
    (HEAD + "Foot Samurai (Naginata, Naginata)", fault("list.taken-twice")),
    (HEAD + "Stratagems: Ambuscade", fault("list.unknown.stratagem", hint="Ambush")),
    (HEAD + "0x Ronin", fault("list.bad-count")),
    (HEAD + "1.5x Ronin", fault("list.bad-count")),
    (HEAD + "2x Ronin x3", fault("list.two-counts")),
    (HEAD + "501x Ronin", fault("army.too-many-units", line=3, most=500)),
    (HEAD + "Stratagems: 99999999999x Ambush", fault("army.too-many-stratagems", most=50)),
    (HEAD + "Clan: (7)\n" * 50, fault("army.too-many-clans", line=52, most=50)),
    (HEAD + "Clan: Baba", fault("list.no-rating", ratings=("7", "8"))),
    (HEAD + "Clan: Baba (rating 9)", fault("list.no-rating", ratings=("7", "8"))),
    (HEAD + "Clan: Baba (rating 8) the Bold", fault("list.unknown.unit", text="“the Bold”")),
    (HEAD + "Faction: Mori", fault("list.heading-twice", heading="faction")),
    (HEAD + 'Notes: "\\u0000"', fault("list.unstorable")),
    ("Catalogue: Club (version 2)\n" + HEAD, fault("list.no-catalogue.version", line=1, name="“Club”")),
    (HEAD + "Limit: lots", fault("list.bad-limit")),
    (HEAD + "Ron\0in", fault("list.control-character", line=3)),
    ("Faction: Takedo", fault("list.unknown.faction", line=1, text="“Takedo”", hint="Takeda")),
    ("Mine\nFaction: Oda\nRonin", fault("list.no-commander", line=3, unit="“Ronin”")),
    ("Mine\nLimmit: 800", fault("list.unknown.heading", hint="Limit")),
    ("Mine", fault("list.no-faction")),
    ("x" * 121, fault("army.name-too-long", most=120)),
    ("x" * 200_000, fault("list.long-line", most=120)),
]


@pytest.mark.parametrize(("text", "expected"), REFUSED, ids=[each["code"] for _, each in REFUSED])
def test_a_bad_list_is_refused_with_its_reason(text, expected):
    assert_refused(text, expected)

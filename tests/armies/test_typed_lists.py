"""Lists as players post them: read rightly or asked about, and never misread."""

import csv
import io
from dataclasses import replace

import pytest
from django.utils.translation import get_language

from armies.formats import FORMATS, read_list, review_list
from armies.rules.points import total_points
from core.text import messages
from core.text.messages import Message
from core.text.words import unaccented
from sengoku.cli import main
from tests.armies.building import CATALOGUE, EXAMPLES, example
from tests.armies.faults import assert_refused, fault, faults_in, fields
from tests.armies.test_writing import named

TYPED = EXAMPLES / "typed"
HEAD = "Faction: Shimazu\nSo-Taisho: Iehisa\nFoot Hatamoto\nClan: Niiro (rating 8)\n"


def typed(name):
    return read_list((TYPED / f"{name}.txt").read_bytes())


def units(army):
    return [" ".join((str(u.count), u.type, *u.options)) for clan in army.clans for u in clan.units]


@pytest.mark.parametrize(
    ("name", "faction", "points", "limit"),
    [
        ("priced-options", "shimazu", 313, 800),
        ("options-under-unit", "uesugi", 221, 400),
        ("section-headings", "uesugi", 218, 400),
        ("key-value", "uesugi", 164, 400),
        ("footer", "uesugi", 164, 400),
        ("faction-in-title", "uesugi", 218, 400),
        ("booklet-names", "uesugi", 331, None),
        ("battlescribe-text", "uesugi", 218, None),
        ("counts-in-words", "uesugi", 218, None),
        ("price-each", "takeda", 195, None),
        ("figures-in-brackets", "takeda", 222, None),
        ("full-width", "takeda", 230, None),
        ("shift-jis", "takeda", 145, None),
    ],
)
def test_each_sample_comes_to_its_points(name, faction, points, limit):
    file = typed(name)
    assert (file.army.faction, total_points(file.army, CATALOGUE), file.army.limit) == (
        faction,
        points,
        limit,
    )
    assert (len(file.army.clans), file.recomputed) == (1, ())


def test_the_samples_keep_their_names_and_units():
    raiders = typed("priced-options").army
    assert (raiders.unit_count, raiders.stratagems) == (5, ("ambush",))
    assert units(raiders)[0] == "1 mounted-samurai bows"
    assert typed("key-value").army.name == "Uesugi raid"
    assert typed("shift-jis").army.name == "長篠の武田軍"
    assert units(typed("figures-in-brackets").army) == ["1 mounted-samurai", "2 ashigaru-yari"]
    for name, names in {
        "counts-in-words": ("Kenshin, Dragon of Echigo", "Kakizaki, the Vanguard"),
        "full-width": ("武田信玄", "馬場信春"),
        "battlescribe-text": ("", ""),
        "faction-in-title": ("", ""),
    }.items():
        assert (typed(name).army.general.name, typed(name).army.clans[0].leader) == names
    [talk] = typed("footer").remarks
    assert fields(talk) == fault(
        "list.left-out.talk", line=9, text="“Any thoughts on this? Sent from my phone”"
    )


def test_every_unsure_line_is_an_error_on_the_command_line_and_in_the_api(capsys, client):
    assert main(["validate", str(TYPED / "figures-or-units.txt"), str(TYPED / "typo.txt")]) == 2
    said = capsys.readouterr().out
    answer = client.post("/api/v1/validate", (TYPED / "figures-or-units.txt").read_bytes(), "text/plain")
    assert answer.status_code == 400
    for words in said, answer.json()["error"]:
        assert "Line 5: 12 looks like a number of figures" in words and "Line 6: 20 looks like" in words
    assert "Line 3: Unknown unit “Foot Hatomoto”. The nearest is “Foot Hatamoto”." in said


READ = {
    "Ashigaru with Teppo, Linear Obstacle +5": ["1 ashigaru-teppo obstacle"],
    "Ashigaru with Teppo + Linear Obstacle (5 pts)": ["1 ashigaru-teppo obstacle"],
    "2x Ashigaru with Teppo (Linear Obstacle 5)": ["2 ashigaru-teppo obstacle"],
    "Foot Samurai\n+ Naginata (+2)\nRonin": ["1 samurai-yari naginata", "1 ronin"],
    "Foot Samurai\nOptions: Naginata/No-dachi\nQuantity: 3": ["3 samurai-yari naginata"],
    "Mounted Samurai\n- Bows\n- Sharpshooters": ["1 mounted-samurai bows sharpshooters"],
    "Mounted Samurai\n- Archers": ["1 mounted-samurai", "1 ashigaru-yumi"],
    "Ronin\nMounted Samurai:\n- Bows": ["1 ronin", "1 mounted-samurai bows"],
    "CANNON [17PTS]\nLight Cannon - 17 pts": ["1 cannon", "1 cannon"],
    "20x Foot Samurai": ["20 samurai-yari"],
    "6 Ronin - 222 pts": ["6 ronin"],
    "Three units of 20 Ashigaru Spearmen": ["3 ashigaru-yari"],
    "Ronin (2 x 37 = 74)": ["2 ronin"],
    "Teppo Skirmishers, 8 models": ["1 ashigaru-teppo-skirmishers"],
    "CAVALRY\nMounted Samurai\nInfantry:\nRonin\n== Artillery: ==\nCannon": [
        "1 mounted-samurai",
        "1 ronin",
        "1 cannon",
    ],
    "Notes:\n  unpainted\n  Ronin\n  2x Monks": ["1 ronin", "2 monks"],
    "Ronin\n\nShould I swap the Ronin for Monks?\n\nCheers,\nBob": ["1 ronin"],
}


@pytest.mark.parametrize("lines", READ)
def test_more_of_each_kind(lines):
    assert units(read_list((HEAD + lines).encode()).army) == READ[lines]


@pytest.mark.parametrize(
    "lines",
    [
        "2nd Battalia\nLeader: Baba\nCommand Rating: 7",
        "Vanguard\nBaba (CR 7)",
        "Clan 2 - Baba, 7",
        "Baba (Clan leader) rating 7 - 20 pts",
        "Commander: Baba (rating 7)",
        "⚔️ Clan: Baba (CR7)",
    ],
)
def test_ways_to_begin_a_clan(lines):
    clans = read_list(f"{HEAD}Ronin\n{lines}\nMonks".encode()).army.clans
    assert [(each.leader, each.rating, len(each.units)) for each in clans] == [
        ("Niiro", 8, 1),
        ("Baba", 7, 1),
    ]


UNSURE = {
    "Ashigaru with Teppo, Linear Obstacle 5": fault("list.maybe-price", number=5),
    "Ronin 8": fault("list.maybe-figures", number=8),
    "Foot Samurai\n- Yari": fault("list.maybe-unit"),
    "Ronin\n- Bows": fault("list.maybe-option"),
    "2x Foot Samurai\n- 1x Naginata": fault("list.maybe-option"),
    "Spearmen, Archers": fault("list.several-units"),
    "Mounted Samurai and Monks": fault("list.several-units"),
    "Ronin\n2nd Battalia\nMonks": fault("list.no-rating", ratings=("7", "8")),
    "~~Ronin~~": fault("list.struck-out"),
    "[s]1 Ronin[/s]": fault("list.struck-out"),
    "Ashigaru with Yumi x 24": fault("list.maybe-figures", number=24),
    "Samurai Yari x2 (one with naginata)": fault("list.two-counts"),
    "Clan 2 (CR 7): 2 monks, 2 ronin": fault("list.several-units"),
    "Archers:\nYumi Skirmishers": fault("list.maybe-unit"),
    "Notes:\nRonnin": fault("list.unknown.unit", hint="Ronin"),
    "Ronin\n\nNinja": fault("list.unknown.unit", text="“Ninja”"),
    "Ronin\n\nalso two units of Monks.": fault("list.unknown.unit", line=7),
}


@pytest.mark.parametrize("lines", UNSURE)
def test_what_could_mean_two_things_is_not_guessed(lines):
    assert_refused(HEAD + lines, UNSURE[lines])


@pytest.mark.parametrize(
    "lines", ["Naginata", "Elephants", "Ronin (Banners)", "Monks - not taken", "Stratagems: Bribery"]
)
def test_a_hint_is_near_or_there_is_none(lines):
    said = faults_in(HEAD + lines)
    assert said[0]["line"] == 5 and not any("hint" in each or "Ronin" in str(each) for each in said)


def test_an_answer_that_leaves_out_part_of_a_line_names_the_part():
    [question] = review_list(HEAD + "Ronin (Banners)").questions
    assert question.choices["out"] == Message("list.as.part-left-out", part="“Banners”")


def test_a_bare_notes_in_a_clan_keeps_its_notes_and_the_units_after_them():
    army = read_list(f"{HEAD}Ronin\nNotes:\nStill on the painting table\nMonks\nCannon".encode()).army
    assert (units(army), army.notes) == (["1 ronin", "1 monks", "1 cannon"], "Still on the painting table")


def test_full_width_names_stay_as_typed():
    army = read_list(
        "Faction： Oda\nSo-Taisho： 織田　信長（Ｊｒ）\nClan： 柴田２世 （rating ７）\nRonin".encode()
    ).army
    assert (army.general.name, army.clans[0].leader) == ("織田　信長（Ｊｒ）", "柴田２世")


@pytest.mark.parametrize(
    ("lines", "line"),
    [("Ronin\n3x Cannon\nMonks\nTotal: 208", 6), ("Ronin - 30\nMonks - 46\nTotal: 184", 5)],
    ids=["one cannon was counted", "a price is wrong"],
)
def test_a_total_that_disagrees_points_to_the_line_that_may_explain_it(lines, line):
    *_, total, why = read_list((HEAD + lines).encode()).recomputed
    assert (total.message.code, why.message.code, why.line) == ("list.wrong-total", "list.total-under", line)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_our_csv_survives_a_spreadsheet_that_divides_at_semicolons(quoting):
    army = example("takeda.json")
    first, *clans = army.clans
    horse = replace(first.units[0], name="Red, and feared")
    army = replace(army, clans=(replace(first, leader='A; "b"', units=(horse, *first.units[1:])), *clans))
    cells = list(csv.reader(io.StringIO(FORMATS["csv"](army, CATALOGUE)), delimiter=";"))
    saved = io.StringIO()
    csv.writer(saved, delimiter=";", quoting=quoting).writerows([*row, ""][:2] for row in cells)
    assert read_list(saved.getvalue().encode()).army == army


def test_a_sheet_may_count_figures_too():
    sheet = "Faction,Oda\nClan,Rating,Unit,Qty,Points\nNiwa,7,Archers,{}"
    assert_refused(sheet.format("20,27"), fault("list.maybe-figures", line=3, number=20))
    for cells in "20x", "20,540":
        assert units(read_list(sheet.format(cells).encode()).army) == ["20 ashigaru-yumi"]


def test_a_generals_line_may_name_his_hatamoto():
    for line in (
        "So-Taisho [68pts]: Foot Hatamoto",
        "General: Kenshin with Foot Hatamoto (68)",
        "General - Kenshin w/ foot hatamoto",
    ):
        assert total_points(read_list(f"Faction: Oda\n{line}".encode()).army, CATALOGUE) == 68


def test_names_that_the_first_release_exported_without_quotes_stay_whole():
    text = "Clan 2\nFaction: Oda\n\nSo-Taisho: Baba (CR 8) - 40 pts\n\nClan: Notes: (rating 8) - 40 pts"
    army = read_list(text).army
    assert (army.name, army.general.name, army.clans[0].leader) == ("Clan 2", "Baba (CR 8)", "Notes:")
    assert read_list("Oda 400 points\nFaction: Hojo\n\nSo-Taisho - 40 pts").army.limit is None


def test_a_row_of_an_unknown_kind_is_not_dropped():
    assert faults_in("Kind,Entry,Points\nFaction,Oda,\nSomething else,,122")[0]["line"] == 3


def test_kana_keep_their_voicing_marks():
    assert len({unaccented(each) for each in "ハバパ"}) == 3
    assert (unaccented("ﾊﾞ"), unaccented("Ōtomo")) == ("バ", "Otomo")


@pytest.mark.parametrize("format", ["markdown", "bbcode", "text"])
def test_an_export_calls_nobody_in_a_chat(format):
    army = named("@everyone @here <@123> <@&45>")
    text = FORMATS[format](army, CATALOGUE)
    assert [each for each in ("@everyone", "@here", "@123", "@&45", "@\\&45") if each in text] == []
    assert format != "text" or read_list(text.encode()).army == army
    assert "me@club.org" in FORMATS[format](named("me@club.org"), CATALOGUE)


@pytest.mark.parametrize("name", ["Ōda™", "★", "A¼", "武田 Ōtomo ?/\\&:#%*"])
def test_shift_jis_is_read_but_utf8_is_never_taken_for_another_encoding(name):
    for format in "text", "json":
        assert read_list(FORMATS[format](named(name), CATALOGUE).encode()).army == named(name)
    japanese = named("武田信玄の軍勢")
    assert read_list(FORMATS["text"](japanese, CATALOGUE).encode("cp932")).army == japanese


@pytest.mark.parametrize("text", [HEAD, HEAD + "• 2× Ronin"])
def test_utf16_with_no_mark_is_refused_by_name(text):
    [found] = faults_in(text.encode("utf-16-le"))
    assert found["code"] in ("list.not-text", "list.control-character")


def test_two_unknown_names_on_one_line_are_answered_apart():
    text = HEAD + "Ronin, Monks, Cannnon, Peasnts"
    answers = {}
    for _ in range(2):
        asked = review_list(text, answers=answers).unanswered
        answers |= {question.key: next(iter(question.choices)) for question in asked}
    assert units(review_list(text, answers=answers).army) == ["1 ronin", "1 monks", "1 cannon", "1 peasants"]


def test_the_api_answers_in_english_whatever_the_sites_language(client, settings, monkeypatch):
    settings.LANGUAGE_CODE = "ja"
    monkeypatch.setattr(messages, "gettext", lambda text: text if get_language() == "en" else "訳")
    assert client.post("/api/v1/validate", b" ", "text/plain").json() == {"error": "The list is empty."}

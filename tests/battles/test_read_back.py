"""A typed army is read back before it is brought, and the reader's guesses can be changed."""

import html
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.companion.rules import muster
from battles.companion.rules.forces import typed_force
from battles.companion.rules.state import Secrets, Terms
from battles.companion.typed import reader
from tests.battles.honour.field import force
from tests.battles.rules.fighting import Fight
from tests.battles.ways import Battle


def read(text):
    """Each commander, his rating, and how many there are of each name and strength."""
    return [
        (each.leader, each.rating, Counter((unit.name, unit.stamina) for unit in each.units))
        for each in reader.read_commands(text).commands
    ]


def value_of(page, name, words=""):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)">{words}', page)[1])


def typing_in(page):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page, re.S)[1])


@pytest.mark.parametrize("seat", [0, 1])
def test_whoever_types_second_sees_the_army_and_corrects_it_before_it_is_fixed(owner, opponent, seat):
    battle = Battle.hosted(owner, opponent)
    battle.do(1 - seat, force("Takeda", "Shingen", "Baba", *"ABCDE"))
    text = "Kenshin:\nKakizaki:\n- Monks\nRed Devils\n- 2 Archers"
    page = battle.post(seat, "force", commands=text).text
    assert battle.board.step == "muster"
    assert "Line 4: “Red Devils” is read as a commander." in page
    assert "2 × Archers" in page
    stale = value_of(page, "read")

    page = battle.post(seat, "force", commands=text, answer=value_of(page, "answer", "It is a unit")).text
    text = typing_in(page)
    assert text == "Kenshin:\nKakizaki:\n- Monks\n- Red Devils\n- 2 Archers"
    assert "Is this your army?" in battle.post(seat, "force", commands=text, read=stale).text
    assert battle.board.step == "muster"
    battle.play(seat, "force", commands=text, read=value_of(page, "read"))
    assert [clan.leader for clan in battle.board.clans(seat)] == ["Kakizaki"]
    assert len(battle.board.units_on(seat)) == 4


@pytest.mark.parametrize("answer", ["", "x", "99 unit", "1 nothing", "² x", "9" * 5000 + " x"])
def test_an_answer_to_no_question_changes_nothing(owner, opponent, answer):
    page = Battle.hosted(owner, opponent).post(0, "force", commands="A:\nB: Monks", answer=answer).text
    assert typing_in(page) == "A:\nB: Monks"
    assert "Is this your army?" in page


@pytest.mark.parametrize(
    ("lines", "units"),
    [
        ("- Monks\nMounted samurai\n- Archers", {"Monks": 1, "Mounted samurai": 1, "Archers": 1}),
        ("- two units of Monks\n- One Cannon", {"Monks": 2, "Cannon": 1}),
        ("1. Monks (x2)\n2) 3xArchers", {"Monks": 2, "Archers": 3}),
        ("　２ｘ Monks\n- Archers: 3", {"Monks": 2, "Archers": 3}),
        ("- 3 x Ashigaru @ 29 = 87\n- Monks: 45 pts", {"Ashigaru": 3, "Monks": 1}),
        ("- Monks (45)\n- Peasants (18)\n- 2x Ronin [80]", {"Monks": 1, "Peasants": 1, "Ronin": 2}),
        ("- Monks (12 figures)\n- 20 figures of Peasants", {"Monks": 1, "Peasants": 1}),
        ("- Ashigaru, Linear Obstacle +5", {"Ashigaru, Linear Obstacle": 1}),
        ("- 2 Samurai\n  - Naginata\n- Bows", {"Samurai (Naginata)": 2, "Bows": 1}),
        (
            "- Red Devils, the Ii samurai\n- Monks, 2 Archers",
            {"Red Devils, the Ii samurai": 1, "Monks": 1, "Archers": 2},
        ),
        ("- Monks\nAmbush - 25 pts\nTotal: 218/400", {"Monks": 1}),
    ],
)
def test_counts_prices_and_commas_among_units(lines, units):
    expected = {(name, 4): count for name, count in units.items()}
    assert read(f"Kenshin:\nBaba:\n{lines}")[1:] == [("Baba", 8, expected)]


@pytest.mark.parametrize(
    ("line", "leader", "rating"),
    [
        ("Matsuda - 7", "Matsuda", 7),
        ("Matsuda, 7:", "Matsuda", 7),
        ("Matsuda: 7", "Matsuda", 7),
        ("Matsuda: rating 7", "Matsuda", 7),
        ("Matsuda (30 pts) Command Rating 7", "Matsuda", 7),
        ("Clan: Kakizaki, the Vanguard (CR 7)", "Kakizaki, the Vanguard", 7),
        ("Clan： 馬場信春 （rating ７）", "馬場信春", 7),
        ("Baba Nobuharu, cavalry:", "Baba Nobuharu, cavalry", 8),
    ],
)
def test_ratings_and_commas_among_commanders(line, leader, rating):
    assert read(f"Kenshin:\n{line}\n- Monks")[1:] == [(leader, rating, {("Monks", 4): 1})]


def test_a_posted_list_has_its_heading_left_out_and_says_so():
    text = "Uesugi raid\nFaction: Uesugi\nClan: Kakizaki\n  Monks\nSo-Taisho: Kenshin\n  Foot Hatamoto"
    assert [leader for leader, _, _ in read(text)] == ["Kenshin", "Kakizaki"]
    assert [doubt.line for doubt in reader.read_commands(text).doubts] == [1, 2]


@pytest.mark.parametrize(
    ("line", "answer", "units"),
    [
        ("- 12 Mounted samurai", "one", {("Mounted samurai", 4): 1}),
        ("- Archers - 2", "count", {("Archers", 4): 2}),
        ("- Archers - 27", "price", {("Archers", 4): 1}),
        ("\nAny thoughts on this?", "nothing", {}),
    ],
)
def test_a_guess_is_changed_by_its_answer(line, answer, units):
    text = f"Kenshin:\nBaba:\n{line}"
    (doubt,) = reader.read_commands(text).doubts
    mended = reader.answered(text, str(doubt.line), answer)
    assert read(mended)[1:] == [("Baba", 8, units)]
    assert not reader.read_commands(mended).doubts


def test_a_name_that_begins_with_a_number_survives_being_corrected():
    army = typed_force("Ours", reader.read_commands("A:\nB:\n- 1x Seven Spears\n- 1x 47 Ronin").commands, 0)
    assert [unit.name for unit in army.units] == ["Seven Spears", "47 Ronin"]
    assert typed_force("Ours", reader.read_commands(reader.write_commands(army)).commands, 0) == army


LEADERS = ("Baba", "Kakizaki, the Vanguard", "馬場信春", "Ōtomo Sōrin")
UNITS = ("Mounted Samurai", "Ashigaru with Teppo", "Monks", "Ronin, the masterless", "Archers")
HEADS = ("{0} ({1}):", "Clan: {0} (rating {1})", "{0} - {1}:", "{0}, CR {1}: 40 pts", "{0}: {1}")
COUNTS = ("{1} {0}", "{1}x {0}", "{0} x{1}", "{1} units of {0}", "{0} (×{1})")
PRICES = ("", " - 56 pts", " (56 points)", " [56pts]", " @ 29 = 87", " (12 figures each)")
ROWS = st.tuples(*map(st.sampled_from, (UNITS, range(1, 6), ("- ", "  ", "• ", "\t* ", ""), COUNTS, PRICES)))
CLANS = st.tuples(*map(st.sampled_from, (LEADERS, range(6, 11), HEADS)), st.lists(ROWS, max_size=4))


@settings(derandomize=True, max_examples=150)
@given(st.lists(CLANS, min_size=2, max_size=4))
def test_any_mix_of_styles_reads_as_the_army_that_was_meant(clans):
    lines, meant = [], []
    for leader, rating, head, rows in clans:
        lines.append(head.format(leader, rating))
        lines += [bullet + style.format(name, count) + price for name, count, bullet, style, price in rows]
        meant.append((leader, rating, Counter((name, 4) for name, count, *_ in rows for _ in range(count))))
    assert read("\n".join(lines)) == meant


def test_the_host_frees_the_other_seat_and_its_army_goes():
    fight = Fight()
    fight.state = muster.new_battle(Terms(), alone=False)
    fight.do(1, force("Uesugi", "Kenshin", "Amakasu", *"ABCDE")).refuses(1, muster.Unseat(), "battle.not-now")
    fight.do(0, muster.Unseat())
    assert (fight.board.awaited, fight.state.secrets[1]) == ((0, 1), Secrets())

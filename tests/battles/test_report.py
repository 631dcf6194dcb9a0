"""The battle report."""

import re

import pytest

from battles.companion.rules.duels import Challenge
from battles.companion.rules.dues import RollDue
from battles.companion.rules.duty import ClanBreaks, LeaderKilled
from battles.companion.rules.forces import TypedCommand
from battles.companion.rules.game import BATTLE
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.muster import TypeForce
from battles.companion.rules.orders import RollCommand
from battles.companion.rules.stratagems import Play
from battles.companion.rules.turns import Begin, EndTurn
from battles.companion.rules.undo import AnswerUndo, AskToUndo
from core.engine import endings
from tests.battles.ways import Battle, deployed
from tests.pregame.rules import playing
from tests.pregame.table_talk import save_list


def text_of(client, url, format="text"):
    return client.get(f"{url}report/?format={format}&download").text


def roll_what_is_due(battle, dice, *faces):
    dice += faces
    battle.do(battle.board.dues[0].side, RollDue(battle.board.dues[0]))


def test_it_tells_the_story_without_the_routine_or_what_was_taken_back(owner, opponent, stranger, dice):
    def with_weapons(state):
        won = playing.after_table("weapons", 6, 1, 2)
        return playing.deploy(playing.set_makus(playing.seal_plans(playing.on_to_plans(won)), 6, 1)).state

    battle = Battle.after(deployed(owner, opponent, change=with_weapons), owner)
    assert owner.get(battle.url + "report/").url == "../"
    board = battle.board
    ours, theirs, units = board.clans(0), board.clans(1), board.units_of(board.clans(1)[0])
    battle.do(0, Begin(0))
    roll_what_is_due(battle, dice, 1, 1)
    dice += [2, 3, 5, 1]
    battle.do(0, RollCommand(ours[0].id))
    battle.do(0, Challenge(ours[0].id, theirs[1].id))
    roll_what_is_due(battle, dice, 1, 2)
    battle.do(0, SetCasualties(units[0].id, 2))
    for on in True, False:
        battle.do(0, SetMark(units[1].id, "destroyed", on))
    battle.do(1, ClanBreaks(theirs[2].id))
    battle.do(1, LeaderKilled(board.general(1).id))
    for number in 6, 5:
        battle.do(1, AskToUndo(number))
        battle.do(0, AnswerUndo(number, True))
    for seat in 0, 1:
        battle.do(seat, EndTurn())
        roll_what_is_due(battle, dice, 6, 5)
    battle.do(0, SetMark(units[0].id, "destroyed", True))
    assert "still being fought, in turn 2" in text_of(owner, battle.url)
    battle.end(1)

    text = text_of(owner, battle.url)
    assert text == text_of(opponent, battle.url) == text_of(stranger, battle.watch)
    assert "- A (rating 8): 2 × Ashigaru" in text
    assert "- Aiko had a war chest of 600 koku.\n- Aiko won Weapons, and rolled a 6: " in text
    lost = f"{units[0].name} (A)"
    assert text.split("\n\n")[1] == (
        "Turning points\n- Turn 1: A called out B, and cut him down.\n"
        f"- Turn 2: {lost} was destroyed. First blood to Aiko."
    )
    assert text[text.index("Turn 1\n") :] == (
        "Turn 1\n- A duels with B. B is killed.\n- Ben tests the duty of B's clan: 3 against 8, passed.\n\n"
        f"Turn 2\n- {lost} is destroyed.\n\n"
        f"Losses\n- Aiko lost no unit.\n- Ben lost 1 unit: {lost}. Dead: B.\n\n"
        "Heads\n- Aiko took the head of B.\n\n"
        "Result\n- Ben won the field in turn 2.\n- Aiko has a moral victory in heads, by 1 to 0.\n"
    )


@pytest.fixture
def odd_names(owner, opponent, dice):
    battle = Battle.hosted(owner, opponent)
    stratagems = ("flank-march", "guides")
    battle.play(
        0, "army", army=save_list(owner, name="[b]*x*</textarea>", stratagems=stratagems, limit=None).pk
    )
    dice += [1]
    battle.type_in(1, "# Kenshin:\n[url=x]y: _Monks_")
    first, second, _ = battle.board.clans(0)
    plans = {
        "troops0": first.id,
        "where0": "left",
        "troops1": second.id,
        "where1": "over the bog",
    }
    battle.play(0, "plans", **plans)
    battle.play(1, "plans")
    battle.do(0, Begin(0))
    return battle


def test_names_stay_text_in_every_format(odd_names, owner):
    url = odd_names.url
    assert text_of(owner, url).startswith("[b]*x*</textarea> against The army of # Kenshin\n")
    markdown = text_of(owner, url, "markdown")
    assert markdown.startswith(r"# \[b\]\*x\*\</textarea\> against The army of \# Kenshin")
    assert r"- \[url=x\]y (rating 8): \_Monks\_" in markdown
    assert "[*][\u200burl=x]y (rating 8)" in text_of(owner, url, "bbcode")
    page = owner.get(url + "report/?format=nonsense").text
    assert page.count("</textarea>") == 1
    assert 'data-copy="report"' in page


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode"])
def test_a_name_calls_nobody_in_a_chat(owner, opponent, format):
    battle = Battle.hosted(owner, opponent)
    for seat in 0, 1:
        battle.do(seat, TypeForce("@everyone", (TypedCommand("@here"), TypedCommand("<@123>"))))
    battle.do(0, Begin(0))
    text = text_of(owner, battle.url, format)
    assert "everyone" in text
    assert not re.search(r"@\w", text)


def test_a_stratagem_is_told_only_once_it_is_played(odd_names, owner, outsider, dice):
    battle = odd_names
    for seat in 0, 1:
        roll_what_is_due(battle, dice, 6, 5)
        battle.do(seat, EndTurn())
    roll_what_is_due(battle, dice, 6, 5)
    dice += [6, 5]
    battle.do(0, Play(0))
    assert "bog" not in text_of(owner, battle.url)
    battle.do(0, Play(1))
    endings.abandon(BATTLE, battle.id, 1)
    text = text_of(owner, battle.url)
    assert "Aiko plays Guides" in text
    assert "over the bog" in text
    assert "flank" not in text.lower()
    assert "was abandoned in turn 2" in text
    assert outsider.get(battle.url + "report/").status_code == 404

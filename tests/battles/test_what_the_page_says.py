"""What a battle's page offers and tells, by plain posts."""

import re

import pytest

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.rules.honour.signals import SendOrder
from battles.companion.rules.muster import Plan
from battles.companion.rules.turns import EndTurn
from tests.battles.honour.field import BABA, CARD, GUNS, RIDERS, Field
from tests.battles.rules.fighting import Fight
from tests.battles.test_page import post, stored
from tests.battles.ways import Battle


def test_seppuku_asks_nothing_more_of_a_command_whose_marks_show_its_losses(owner, opponent):
    field = Field().pips().mark("destroyed", GUNS).hurt(RIDERS, 1)
    url = stored(field, [owner.player, opponent.player, None])
    assert "lost 25%" in owner.get(url).text
    assert post(owner, url, "honour_seppuku", command=BABA).status_code == 302
    assert "A messenger is on his way: seppuku." in owner.get(url).text


@pytest.mark.parametrize("drawn", ["Yoke", "Half Moon"])
def test_a_misread_signal_is_called_one_whether_or_not_the_card_is_taken(owner, opponent, dice, drawn):
    battle = Battle(stored(Field().pips(), [owner.player, opponent.player, None]), owner, opponent)
    dice += [1, CARD[drawn] + 1]
    battle.do(0, SendOrder(BABA, "attack", by="drum", distance=5))
    assert battle.board.honour.leader(BABA).misread is None
    dock = owner.get(battle.url).text.partition('id="dock"')[2]
    assert f"Baba misreads the signal as {drawn}." in dock


def test_each_ambush_has_its_own_button(owner, opponent):
    fight = Fight(["ambush", "ambush"])
    fight.begin(Plan(fight.id("A"), "in the wood"), Plan(fight.id("B"), "in the village"))
    url = stored(fight, [owner.player, opponent.player, None])
    buttons = re.findall(
        r'(in the \w+)\.</p>.*?<button[^>]*name="stratagem" value="(\d)"', owner.get(url).text, re.S
    )
    assert [value for _, value in buttons] == ["0", "1"]
    post(owner, url, "ambush", stratagem="1")
    seen = opponent.get(url).text
    assert "in the village" in seen and "in the wood" not in seen


def test_a_deed_sent_after_the_turn_has_ended_is_kept_in_its_form(owner, opponent):
    battle = Battle(stored(Field(), [owner.player, opponent.player, None]), owner, opponent)
    form = battle.filled_in(1, "honour_award", side=1, points=1, deed="Held the bridge")
    battle.do(0, EndTurn())
    assert 'value="Held the bridge"' in opponent.post(battle.url, form).text


def test_a_host_on_one_device_is_not_numbered_as_their_own_namesake(owner):
    battle = Battle.hosted(owner, opponent="device")
    assert BATTLE_TYPE.present(battle.game, owner.player).names[:2] == ["Aiko", "Player 2"]

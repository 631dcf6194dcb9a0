"""Attacks, break tests and the dice tray in the dock, by plain requests as with scripts off."""

import html
import re
from fractions import Fraction

import pytest

from battles.companion.rules.combat.declared import EnterMelee, EnterVolley, Melee, Volley
from battles.companion.rules.combat_state import Fighter
from core.text.chances import chance
from tests.battles.attacking import Field
from tests.battles.test_page import post, stored
from tests.battles.ways import Battle, deployed

FIELD = Field()
TEPPO, SAMURAI, HORSE, YUMI = map(
    FIELD.ours, ("ashigaru-teppo", "samurai-yari", "mounted-samurai", "ashigaru-yumi")
)
SPEARS, GUNS, BOWS = map(FIELD.theirs, ("ashigaru-yari", "ashigaru-teppo", "ashigaru-yumi"))


class Dock:
    def __init__(self, battle, seat, *ids, **chips):
        query = {name.replace("_", "-"): value for name, value in chips.items()}
        page = battle.clients[seat].get(battle.url, {"selected": " ".join(map(str, ids))} | query).text
        self.battle, self.seat, self.html = battle, seat, page[page.index('id="dock"') :]
        self.text = " ".join(html.unescape(re.sub(r"<[^>]+>", "", self.html)).split())

    def taps(self, move):
        found = re.findall(f'form="tap-{move}" name="tap" value="([^"]*)"', self.html)
        return [html.unescape(each) for each in found]

    def send(self, move, which=0):
        return post(self.battle.clients[self.seat], self.battle.url, move, tap=self.taps(move)[which])


@pytest.fixture
def on(owner, opponent):
    def on(field, **manner):
        return Battle(stored(field, [owner.player, opponent.player, None], **manner), owner, opponent)

    return on


def test_each_chip_changes_what_is_rolled(on):
    battle = on(FIELD)
    for ids, chips, said in (
        ((TEPPO, SPEARS), {}, "A casualty 56% · disorder 31%"),
        ((TEPPO, SPEARS), {"range": "close", "cover": "light"}, "2 dice, 3+; saves on 4+"),
        ((TEPPO, SPEARS), {"enfilade": "on", "unclear": "on"}, "4 dice, 5+; saves on 5+"),
        ((TEPPO, SPEARS), {"cover": ["light", "building"], "cover_was": "light"}, "saves on 3+"),
        ((TEPPO, SPEARS), {"change": "on", "dice": 7, "need": 2, "save": 7}, "7 dice, 2+; no save"),
        ((TEPPO, SPEARS), {"change": "on", "dice": "²", "need": 9, "kind": "x"}, "2 dice, 4+; saves on 5+"),
        ((TEPPO, SPEARS), {"kind": "melee"}, "3 dice, 3+; saves on 5+"),
        ((YUMI, SPEARS), {}, "2 dice, 4+; saves on 4+"),
        ((HORSE, SPEARS), {}, "10 dice, 4+; saves on 4+"),
        ((HORSE, SPEARS), {f"{SPEARS}-flanked": "on"}, "5 dice, 5+; saves on 4+"),
        ((SAMURAI, SPEARS), {}, "6 dice, 3+, re-roll one; saves on 5+"),
        ((SAMURAI, SPEARS), {f"{SAMURAI}-charging-was": "on"}, "6 dice, 4+, re-roll one; saves on 5+"),
        ((TEPPO, SPEARS, SAMURAI), {"kind": "volley"}, "6 dice, 3+, re-roll one"),
    ):
        assert said in Dock(battle, 0, *ids, **chips).text, chips


def test_a_volley_from_a_stale_page_is_refused_and_a_second_is_asked_about(on, dice):
    battle = on(FIELD)
    dock = Dock(battle, 0, TEPPO, SPEARS, change="on", dice=1)
    dice += [4, 1]
    assert [dock.send("volley").status_code for _ in range(2)] == [302, 422]
    assert battle.board.unit(SPEARS).casualties == 1
    assert "1 casualty" in Dock(battle, 1).text
    assert Dock(battle, 0, TEPPO, SPEARS).taps("melee")
    assert "It has shot in this turn already." in Dock(battle, 0, TEPPO, SPEARS, kind="volley").text


def test_the_other_player_sees_the_odds_and_may_only_give_closing_fire(on, dice):
    battle = on(FIELD)
    watching = Dock(battle, 1, BOWS, HORSE)
    assert "9 dice, 3+" in watching.text
    assert not watching.taps("melee")
    assert "Closing fire" not in watching.text
    dice += [3, 2, 1]
    Dock(battle, 1, GUNS, HORSE).send("volley")
    assert battle.board.unit(HORSE).casualties == 1
    assert f'name="select" value="{HORSE} {GUNS}">Charge home' in Dock(battle, 0).html


def test_own_dice_take_each_units_casualties_the_swordsmen_and_the_row(on):
    battle = on(Field(own_dice=True))
    answers = {f"caused-{SAMURAI}": 1, f"caused-{SPEARS}": 2}
    assert not Dock(battle, 0, SAMURAI, SPEARS).taps("enter-melee")
    Dock(battle, 0, SAMURAI, SPEARS, **answers).send("enter-melee", 2)
    assert [battle.board.unit(id).casualties for id in (SAMURAI, SPEARS)] == [2, 1]
    test = Dock(battle, 1)
    assert "wins, 4 to 2." in test.text
    assert "2–4 Breaks5 Retires, disordered6 Retires7–12 Holds" in test.text
    test.send("enter-break-test", 0)
    assert battle.board.unit(SPEARS).destroyed


def test_units_of_one_name_say_whose_they_are(on):
    battle = on(Field(own_dice=True))
    ours, theirs = (f"{client.player}'s Ashigaru with Teppo" for client in battle.clients[:2])
    assert f"Casualties by {ours}" in Dock(battle, 0, TEPPO, GUNS, kind="melee").text
    Dock(battle, 0, TEPPO, GUNS, kind="melee", **{f"caused-{TEPPO}": 2}).send("enter-melee", 1)
    assert f"{theirs} takes 2 casualties {ours} takes 1 casualty" in Dock(battle, 1).text


def test_own_dice_in_a_large_melee_say_what_to_roll_beside_the_question(on):
    answers = {f"caused-{SAMURAI}": 1, f"caused-{HORSE}": 2}
    dock = Dock(on(Field(own_dice=True)), 0, HORSE, SPEARS, SAMURAI, **answers)
    assert "Casualties by Ashigaru with Yari 10 dice, 4+; saves on 4+" in dock.text


def test_a_break_test_gives_its_odds_and_can_be_changed(on, dice):
    field = Field().with_unit(BOWS, casualties=3, shaken=True)
    battle = on(field.do(0, EnterVolley(Volley(TEPPO, BOWS), 1, six=True)))
    assert "Breaks 42% · Retires, disordered 17% · Holds 42%" in Dock(battle, 1).text
    dice += [1, 1, 1]
    Dock(battle, 1, change="on", **{f"test-{BOWS}-modifier": 3, f"test-{BOWS}-dice": 3}).send("break-test")
    assert "+3 = 6 Holds" in Dock(battle, 0).text


def test_a_unit_that_joins_a_melee_brings_in_those_already_fighting(on):
    melee = Melee((Fighter(HORSE), Fighter(BOWS)))
    battle = on(Field().do(0, EnterMelee(melee, (0, 0))).pass_turns(2))
    dock = Dock(battle, 0, SAMURAI, BOWS)
    assert re.findall(r'id="striker-(\d+)"', dock.html) == [str(id) for id in (HORSE, SAMURAI, BOWS)]
    assert re.findall(r'id="chip-(\d+)-charging-on"[^>]* checked', dock.html) == [str(SAMURAI)]


def test_a_mark_made_by_hand_takes_the_sums_place(on):
    battle = on(FIELD)
    battle.do(0, EnterVolley(Volley(TEPPO, SPEARS), 1, six=True))
    assert 'id="sum"' in Dock(battle, 1).html
    battle.play(1, "mark", tap=f"{HORSE} disordered on")
    assert 'id="sum"' not in Dock(battle, 1).html


def test_the_tray_counts_by_score_for_either_player(on, dice):
    battle = on(FIELD)
    dice += [1, 6, 4, 3, 4]
    battle.play(1, "tray", tap=5)
    assert "a total of 18: 4 on 2+, 4 on 3+, 3 on 4+, 1 on 5+ and 1 on 6." in Dock(battle, 0).text
    assert battle.board == FIELD.board
    assert [battle.post(0, "tray", tap=count).status_code for count in (0, 31)] == [422, 422]


def test_a_game_of_real_dice_begins_with_the_players_own(owner, opponent):
    assert not Battle.hosted(owner).board.own_dice
    assert Battle.hosted(owner, dice="real").board.own_dice
    battle = Battle.after(deployed(owner, opponent, real_dice=True), owner, opponent)
    assert battle.board.own_dice
    battle.play(1, "own-dice", tap="no")
    assert not battle.board.own_dice


def test_rounding_makes_nothing_certain():
    odds = Fraction(1, 1000), Fraction(11, 36), Fraction(999, 1000), Fraction(1)
    assert [chance(each) for each in odds] == ["<1%", "31%", ">99%", "100%"]

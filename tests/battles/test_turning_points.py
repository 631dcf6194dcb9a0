"""The turning points of a battle (R158). Side 0 is Aiko's, with clans A to C, and Ben has X and Y."""

from battles.companion.presenters.turning_points import turning_points
from battles.companion.rules.combat.declared import EnterBreakTest, EnterMelee, EnterVolley, Melee, Volley
from battles.companion.rules.combat_state import Fighter, Support
from battles.companion.rules.duels import Challenge
from battles.companion.rules.duty import ClanBreaks, LeaderKilled
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.orders import RollCommand
from battles.companion.rules.undo import AskToUndo
from core.engine.log import Line
from core.text.messages import Message
from tests.battles.rules.fighting import PASS, Fight

NAMES = ["Aiko", "Ben"]


def told(fight, more=()):
    log = [
        Line(each.chapter, each.kind, each.side, "" if each.side is None else NAMES[each.side], each.message)
        for each in fight.events
    ]
    return [str(point.message) for point in turning_points(fight.board, NAMES, [*log, *more])]


def destroy(fight, *units):
    for unit in units:
        fight.do(0, SetMark(unit.id, "destroyed", True))


def test_the_volley_that_broke_a_unit_is_told_unless_it_is_taken_back():
    fight = Fight(alone=True).begin()
    bows, guns = fight.units("A")[2], fight.units("X")[1]
    fight.do(0, SetCasualties(guns.id, 3)).do(0, EnterVolley(Volley(bows.id, guns.id), 1))
    assert told(fight) == []
    fight.do(0, EnterBreakTest(guns.id, "breaks"))
    assert told(fight) == [
        "A volley from Samurai with Yumi (A) broke Ashigaru with Teppo (X). First blood to Aiko."
    ]
    assert told(fight.do(0, AskToUndo(fight.state.undo.count))) == []


def test_an_upset_is_told_with_what_it_led_to_and_a_likely_win_is_not():
    def fought(casualties):
        fight = Fight(alone=True).begin()
        samurai, (behind, guns) = fight.units("A")[1], fight.units("X")
        melee = Melee((Fighter(samurai.id), Fighter(guns.id)), (Support(1, "rear", behind.id),))
        return fight.do(0, EnterMelee(melee, casualties)), samurai, guns, behind

    fight, samurai, guns, behind = fought((3, 0))
    assert told(fight) == []
    fight.do(0, EnterBreakTest(guns.id, "breaks")).do(0, EnterBreakTest(behind.id, "breaks"))
    assert told(fight) == [
        "Samurai with Yari (A) broke Ashigaru with Teppo (X) in melee. First blood to Aiko.",
        "Mounted Samurai (X) saw its friends break, and ran too.",
    ]
    fight, samurai, *_ = fought((0, 2))
    (upset,) = told(fight)
    assert upset.endswith("%, Ashigaru with Teppo (X) beat Samurai with Yari (A) in melee, 3 to 0.")
    (upset,) = told(fight.do(0, EnterBreakTest(samurai.id, "breaks")))
    assert upset.endswith(
        "%, Ashigaru with Teppo (X) broke Samurai with Yari (A) in melee. First blood to Ben."
    )


def test_marks_by_hand_show_when_the_lead_changed_hands():
    fight = Fight(alone=True).begin()
    destroy(fight, fight.units("A")[0], fight.units("B")[0], *fight.units("Y"))
    fight.do(0, SetMark(fight.units("B")[0].id, "destroyed", False))
    assert told(fight) == [
        "Mounted Samurai (A) was destroyed. First blood to Ben.",
        "Ashigaru with Yari 1 (Y) was destroyed.",
        "Ashigaru with Yari 2 (Y) was destroyed. That turned the tide: Aiko was now ahead, by 2 units to 1.",
    ]


def test_a_long_battle_is_told_in_six_moments_of_several_kinds_in_their_order():
    fight = Fight(alone=True).begin()
    destroy(fight, *fight.units("A"))
    fight.do(0, RollCommand(fight.id("B")), 6, 6, 1)
    fight.do(0, Challenge(fight.id("C"), fight.id("X")), 5, 1).roll("leader-killed", *PASS)
    fight.do(0, ClanBreaks(fight.id("Y"))).roll("clan-broken", *PASS)
    fight.do(0, LeaderKilled(fight.board.general(1).id))
    assert told(fight) == [
        "Mounted Samurai (A) was destroyed. First blood to Ben.",
        "Samurai with Yari (A) was destroyed.",
        "B blundered.",
        "C called out X, and cut him down.",
        "The clan of Y broke.",
        "Ben's general fell.",
    ]


def test_a_line_from_the_first_release_is_told_in_its_own_words():
    words = "plays Ambush. The clan of Y is in the wood."
    old = Line(1, "stratagem", 1, "Ben", Message("engine.verbatim", text=words), stored_text=words)
    assert told(Fight().begin(), [old]) == [f"Ben {words}"]

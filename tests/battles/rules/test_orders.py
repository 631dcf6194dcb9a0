"""The command phase, by the orders, rallies and special rules of combat.md."""

from dataclasses import replace

import pytest

from armies.rules.combat.figures import STANDARD
from battles.companion.rules.combat_state import Engagement, Fighter
from battles.companion.rules.duels import Challenge
from battles.companion.rules.duty import ClanBreaks, LeaderKilled
from battles.companion.rules.maku import MoveGeneral, SendAndReRoll, SendDice
from battles.companion.rules.marks import SetCasualties, SetMark
from battles.companion.rules.orders import ReRollDie, RollCommand
from battles.companion.rules.owed_rolls import RollOwed, ThrowDue
from battles.companion.rules.rallies import BraveRally
from battles.companion.rules.result import AnswerReport
from battles.companion.rules.state import CommandRoll
from battles.companion.rules.turns import EndTurn
from battles.companion.rules.undo import AskToUndo
from battles.companion.rules.victory import AcceptVerdict, verdict
from tests.battles.rules.fighting import FAIL, PASS, TWO_DICE, Fight

# Places in the clan of A.
HORSE, SAMURAI, RONIN, MONKS, ASHIGARU = 0, 1, 3, 4, 5


@pytest.fixture
def fight():
    return Fight().begin()


def unit(fight, place):
    return fight.units("A")[place]


def order(fight, place=None, **parts):
    return RollCommand(fight.id("A"), unit=None if place is None else unit(fight, place).id, **parts)


def outcome(fight, action, *faces):
    return str(fight.after(0, action, *faces).command(action.command).order.outcome)


def remade(fight, place, **profile):
    changed = replace(unit(fight, place), profile=replace(unit(fight, place).profile, **profile))
    fight.state = replace(fight.state, board=fight.board.with_units(changed))


def hurt(fight, place, casualties):
    return fight.do(0, SetCasualties(unit(fight, place).id, casualties))


def test_every_roll_gives_the_moves_of_its_margin(fight):
    moves = {2: 3, 3: 3, 4: 3, 5: 3, 6: 2, 7: 1, 8: 1, 9: 0, 10: 0, 11: 0}
    for dice in TWO_DICE[:-1]:
        given = fight.after(0, order(fight, SAMURAI), *dice).command(fight.id("A")).order
        assert (given.moves, given.failed) == (moves[sum(dice)], sum(dice) > 8)


def test_an_order_says_how_far(fight):
    assert outcome(fight, order(fight, SAMURAI), 3, 3) == "Two moves: up to 12″."
    assert outcome(fight, order(fight, HORSE), 1, 1) == "Three moves: up to 27″."
    assert outcome(fight, order(fight), 4, 4) == "One move: up to 6″ (horse 9″)."


def test_a_clubs_figures_are_used(fight):
    figures = STANDARD.model_copy(update={"foot_move": 8, "order_enemy": -2})
    board = replace(fight.board, terms=replace(fight.board.terms, figures=figures))
    fight.state = replace(fight.state, board=board)
    assert outcome(fight, order(fight, SAMURAI, enemy_near=True), 2, 3) == "One move: up to 8″."


@pytest.mark.parametrize(
    ("parts", "rating"),
    [
        ({"twelves": 2}, 6),
        ({"enemy_near": True}, 7),
        ({"column": 1}, 9),
        ({"column": 2}, 10),
        ({"twelves": 1, "enemy_near": True, "column": 1, "modifier": 3}, 10),
    ],
)
def test_modifiers(fight, parts, rating):
    assert fight.do(0, order(fight, SAMURAI, **parts), *PASS).clan("A").roll.rating == rating


def test_distance_is_nothing_to_skirmishers_unless_others_share_the_order(fight):
    remade(fight, ASHIGARU, type="Skirmishers")
    assert fight.do(0, order(fight, ASHIGARU, twelves=2), *PASS).clan("A").roll.rating == 8
    assert fight.do(0, order(fight, twelves=2), *PASS).clan("A").roll.rating == 6


def test_a_failure_ends_one_leaders_orders_for_one_turn(fight):
    fight.do(0, order(fight, HORSE), *FAIL).refuses(0, order(fight, SAMURAI), "battle.order.over")
    fight.do(0, RollCommand(fight.id("B")), *PASS).pass_turns(2).do(0, order(fight), *PASS)


def test_the_maku_sends_a_die_that_rescues_a_failure():
    fight = Fight().begin(maku=PASS)
    rescue = SendAndReRoll(20, ReRollDie(fight.id("A"), 1, FAIL))
    fight.do(0, order(fight, SAMURAI), *FAIL).do(0, rescue, 1)
    assert (fight.clan("A").order.moves, fight.clan("A").maku_dice) == (2, 0)
    assert fight.board.sides[0].maku_dice == 4
    fight.refuses(0, rescue, "battle.re-rolled-twice")
    fight.do(0, order(fight, HORSE), *PASS)


def test_militia_fail_on_an_equal_score(fight):
    remade(fight, ASHIGARU, special=("Militia",))
    assert outcome(fight, order(fight, ASHIGARU), 4, 3) == "One move: up to 6″."
    assert outcome(fight, order(fight), 4, 4).endswith("Militia, so no move: Ashigaru with Yari.")
    assert fight.do(0, order(fight, ASHIGARU), 4, 4).clan("A").order.failed


def test_the_superbly_drilled_move_once_on_a_failure_but_not_on_a_blunder(fight):
    remade(fight, ASHIGARU, special=("Superbly Drilled",))
    assert "Drilled: Ashigaru with Yari. One move: up to 6″." in outcome(fight, order(fight), *FAIL)
    assert "Drilled" not in outcome(fight, order(fight, ASHIGARU), 6, 6, 6)
    given = fight.do(0, order(fight, ASHIGARU), *FAIL).clan("A").order
    assert (given.moves, given.failed) == (1, True)


def test_who_takes_no_order(fight):
    fight.do(0, SetMark(unit(fight, HORSE).id, "disordered", True))
    fight.refuses(0, order(fight, HORSE), "battle.order.disordered")
    assert (
        outcome(fight, order(fight), 4, 4) == "One move: up to 6″. Disordered, so no move: Mounted Samurai."
    )
    fight.refuses(0, RollCommand(fight.id("B"), unit=unit(fight, MONKS).id), "battle.order.not-his")
    fight.do(0, SetMark(unit(fight, MONKS).id, "destroyed", True))
    fight.refuses(0, order(fight, MONKS), "battle.order.destroyed")


@pytest.mark.parametrize(
    ("face", "words"),
    list(enumerate(["Two moves back: 12″", "One move back: 6″", "left", "right", "forward", "charges"], 1)),
)
def test_a_blunder_rolls_a_d6(fight, face, words):
    fight.do(0, order(fight, SAMURAI), 6, 6, face)
    assert words in str(fight.clan("A").order.outcome)
    fight.refuses(0, order(fight), "battle.order.over")
    fight.do(0, RollCommand(fight.id("B")), *PASS)


def test_the_generals_blunder_ends_all_orders_but_not_in_the_maku():
    fight = Fight().begin(maku=(6, 6))
    general = fight.board.general(0)
    guard = RollCommand(general.id, unit=fight.board.units_of(general)[0].id)
    fight.do(0, order(fight), *PASS).refuses(0, guard, "battle.order.in-maku")
    fight.do(0, MoveGeneral(0, False)).do(0, guard, 6, 6, 1).refuses(0, order(fight), "battle.order.all-over")


def test_a_rally_removes_one_casualty_once_a_turn_and_never_the_last(fight):
    rally = order(fight, SAMURAI, rally=True)
    hurt(fight, SAMURAI, 1).refuses(0, rally, "battle.order.last-casualty")
    stamina = unit(fight, SAMURAI).stamina
    assert hurt(fight, SAMURAI, stamina).after(0, rally, *FAIL).units == fight.board.units
    fight.do(0, rally, *PASS).refuses(0, rally, "battle.order.rallied")
    assert (unit(fight, SAMURAI).casualties, unit(fight, SAMURAI).shaken) == (stamina - 1, False)
    fight.refuses(0, ReRollDie(fight.id("A"), 0, PASS), "battle.nothing-to-re-roll")


def test_a_shaken_mercenary_leaves_if_a_rally_fails_unless_the_maku_rescues_it():
    fight = Fight().begin(maku=PASS)
    rally, ronin = order(fight, RONIN, rally=True), unit(fight, RONIN)
    assert not hurt(fight, RONIN, 2).after(0, rally, *FAIL).unit(ronin.id).destroyed
    hurt(fight, RONIN, ronin.stamina).do(0, rally, *FAIL).do(0, SendDice(fight.id("A"), 1, 2))
    assert unit(fight, RONIN).destroyed
    assert unit(fight.do(0, ReRollDie(fight.id("A"), 1, FAIL), 5), RONIN).destroyed
    fight.do(0, ReRollDie(fight.id("A"), 0, (5, 5)), 1)
    assert unit(fight, RONIN) == replace(ronin, casualties=ronin.stamina - 1)


def test_the_brave_rally_on_four_with_no_order(fight):
    brave = BraveRally(unit(fight, SAMURAI).id)
    hurt(fight, SAMURAI, 2).refuses(0, brave, "battle.order.not-brave")
    hurt(fight, ASHIGARU, 9).refuses(0, BraveRally(unit(fight, ASHIGARU).id), "battle.order.not-brave")
    hurt(fight, SAMURAI, unit(fight, SAMURAI).stamina).do(0, order(fight), *FAIL)
    steady = [face for face in range(1, 7) if not fight.after(0, brave, face).unit(brave.unit).shaken]
    assert steady == [4, 5, 6]
    fight.do(0, brave, 1).refuses(0, brave, "battle.order.rallied")


@pytest.mark.parametrize(("face", "disordered"), [(4, True), (5, False)])
def test_the_elite_shake_off_disorder_in_one_tap_with_the_maku(fight, face, disordered):
    fight.pass_turns()
    for place in (MONKS, ASHIGARU):
        fight.do(1, SetMark(unit(fight, place).id, "disordered", True))
    fight.do(1, EndTurn()).refuses(1, RollOwed(), "battle.roll-owed")
    fight.do(0, RollOwed(), *PASS, face)
    assert (unit(fight, MONKS).disordered, unit(fight, ASHIGARU).disordered) == (disordered, True)
    assert (fight.board.dues, fight.board.sides[0].maku_dice) == ((), 6)


def test_disorder_ends_with_its_own_turn_unless_in_melee(fight):
    free, held, foe = unit(fight, HORSE), unit(fight, SAMURAI), fight.units("X")[1]
    for each in (free, held, foe):
        fight.do(0, SetMark(each.id, "disordered", True))
    melee = Engagement((Fighter(held.id), Fighter(fight.units("X")[0].id)), (), None)
    fight.state = replace(fight.state, board=replace(fight.board, melees=(melee,)))
    assert [each.id for each in fight.pass_turns().board.units if each.disordered] == [held.id, foe.id]


def test_a_clan_breaks_as_its_own_turn_starts_with_over_half_lost(fight):
    for place, mark in enumerate(("destroyed", "shaken", "shaken")):
        fight.do(0, SetMark(unit(fight, place).id, mark, True))
    assert not fight.pass_turns(2).clan("A").broken
    assert not fight.do(0, SetMark(unit(fight, 3).id, "shaken", True)).pass_turns().clan("A").broken
    assert fight.do(1, EndTurn()).clan("A").broken and fight.due("clan-broken").command == fight.id("A")
    assert verdict(fight.board) is None


def test_cannon_count_only_where_they_are_most_of_a_clan(fight):
    def breaks(guns, lost):
        for place in range(6):
            remade(fight, place, type="Ordnance" if place >= 6 - guns else "Battle line")
        board = fight.board.with_units(*(replace(unit(fight, place), destroyed=True) for place in lost))
        ended = Fight().begin()
        ended.state = replace(fight.state, board=board)
        return ended.pass_turns().do(1, EndTurn()).clan("A").broken

    assert breaks(3, (0, 1)) and not breaks(3, (0, 3, 4, 5))
    assert breaks(4, (2, 3, 4, 5)) and not breaks(4, (0, 1))


def test_a_beaten_army_has_its_defeat_proposed(fight):
    for each in fight.units("X"):
        fight.do(0, SetMark(each.id, "destroyed", True))
    fight.refuses(0, AcceptVerdict(0), "battle.not-now")
    assert fight.do(0, EndTurn()).said.code == "battle.beaten"
    fight.refuses(0, AcceptVerdict(1), "battle.score-changed")
    fight.do(0, AcceptVerdict(0)).do(1, AnswerReport(fight.board.result, True))
    assert (fight.board.step, fight.board.result.winner) == ("over", 0)


def test_two_beaten_armies_draw(fight):
    for leader in "ABX":
        fight.do(0, ClanBreaks(fight.id(leader)))
    assert (verdict(fight.board).winner, verdict(fight.board).beaten) == (None, True)


def test_dice_and_score_can_be_changed(fight):
    assert fight.do(0, order(fight, dice=3), 3, 3, 2).clan("A").order.moves == 1
    fight.refuses(0, order(fight, dice=5), "battle.order.dice-range")
    fight.refuses(0, order(fight, modifier=7), "battle.modifier-range")
    fight.refuses(0, order(fight, twelves=-1), "battle.order.no-such-situation")
    fight.do(0, EndTurn()).do(1, ThrowDue(fight.due("maku"), -3), 1, fight.board.general(1).rating - 4)
    assert fight.board.sides[1].maku_dice == 2


def test_own_dice_roll_nothing_show_no_faces_and_can_be_taken_back():
    fight = Fight(alone=True).begin(maku=None).given(1, bribe="hold-back")
    start = len(fight.events)
    fight.do(2, ThrowDue(fight.due("maku"), told=PASS)).do(2, order(fight, SAMURAI, told=(4, 5)))
    fight.refuses(2, SendAndReRoll(1, ReRollDie(fight.id("A"), 1, (4, 5))), "battle.order.on-the-table")
    fight.do(2, SendAndReRoll(1, ReRollDie(fight.id("A"), 1, (4, 5), told=(3, 3))))
    assert (fight.clan("A").order.moves, fight.board.sides[0].maku_dice) == (2, 5)
    fight.do(2, order(fight, told=(6, 6)))
    assert "Roll a D6: 1 two moves back" in str(fight.clan("A").order.outcome)
    fight.do(2, ThrowDue(fight.due("subversion"), told=(6, 2)))
    assert fight.clan("A").idle_until == 3
    fight.refuses(2, Challenge(fight.id("B"), fight.id("X"), (3,)), "battle.order.no-such-outcome")
    fight.do(2, Challenge(fight.id("B"), fight.id("X"), (3, 1)))
    fight.do(2, ThrowDue(fight.due("leader-killed"), told=FAIL))
    assert fight.clan("X").dead and fight.units("X")[0].death_bound == "from-next-turn"
    assert not any(each.dice or "against" in each.message.worded(who="") for each in fight.events[start:])
    fight.do(2, AskToUndo(fight.state.undo.count))
    assert fight.units("X")[0].death_bound == "no" and fight.due("leader-killed")


def test_an_owed_roll_is_made_once_and_by_its_own_side(fight):
    throw = ThrowDue(fight.do(0, LeaderKilled(fight.id("X"))).due("leader-killed"), told=PASS)
    fight.do(0, LeaderKilled(fight.id("A"))).refuses(0, throw, "battle.not-your-roll")
    fight.do(1, throw).refuses(0, throw, "battle.roll-made")


def test_a_roll_stored_before_orders_were_kept_can_still_be_re_rolled():
    fight = Fight().begin(maku=PASS)
    fight.do(0, SendDice(fight.id("A"), 1, 1))
    old = replace(fight.clan("A"), roll=CommandRoll(FAIL, 8))
    fight.state = replace(fight.state, board=fight.board.with_commands(old))
    assert fight.do(0, ReRollDie(old.id, 1, FAIL), 1).clan("A").order.moves == 2

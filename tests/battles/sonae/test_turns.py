"""Activation, reactions, and the end of a turn and of a battle."""

from fractions import Fraction
from itertools import product

import pytest

from battles.sonae.rules.actions import (
    Activate,
    Concede,
    Decline,
    EndTurn,
    Finish,
    Move,
    React,
    Rearrange,
    SetAutomatic,
    Shoot,
)
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.odds import activation_odds
from battles.sonae.rules.state import Result, View
from core.engine.dice import GivenDice, RollNeeded
from tests.battles.sonae.playing import battle, east, row, west


@pytest.mark.parametrize(("quality", "dice"), list(product((3, 4), (1, 2, 3))))
def test_every_activation_roll_and_its_odds(quality, dice):
    won = []
    for faces in product(range(1, 7), repeat=dice):
        board = battle(east(quality=quality), west()).do(Activate(0, dice), *faces).board
        won.append(sum(face >= quality for face in faces))
        assert (board.activation.actions, board.offers) == (won[-1], dice - won[-1])
    odds, rolls = activation_odds(quality, dice), 6**dice
    assert odds.actions == tuple(Fraction(won.count(count), rolls) for count in range(dice + 1))
    assert odds.turn_ends == Fraction(sum(dice - count >= 2 for count in won), rolls)
    assert odds.any_action == Fraction(sum(count > 0 for count in won), rolls)
    assert odds.expected == Fraction(sum(won), rolls)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Activate(0, 0), "sonae.wrong-dice"),
        (Activate(0, 4), "sonae.wrong-dice"),
        (Activate(1, 1), "sonae.not-your-own"),
        (Activate(-1, 1), "sonae.no-such-sonae"),
        (Activate(99, 1), "sonae.no-such-sonae"),
        (Activate("0", 1), "engine.ill-formed"),
        (Move((20, 12)), "engine.not-now"),
        ("charge", "engine.not-now"),
    ],
)
def test_a_bad_activation_is_refused_before_any_roll(action, reason):
    battle().refuses(action, reason)


def test_only_the_awaited_seat_decides():
    game = battle()
    game.refuses(Activate(1, 1), "engine.not-now", side=1)
    assert (game.moves(1), game.moves(None), game.moves(2)) == ([SetAutomatic, Concede], [], [])


def test_real_dice_are_asked_for_together():
    with pytest.raises(RollNeeded) as needed:
        SONAE.apply(battle().board, 0, Activate(0, 3), GivenDice())
    assert (needed.value.roller, needed.value.count) == (0, 3)


def test_r73_a_sonae_activates_once_and_the_turn_ends_when_all_have():
    game = battle().acting(0, 1).do(Move((20, 11)))
    game.refuses(Activate(0, 1), "sonae.already-activated")
    game.acting(2).do(Finish()).acting(3).do(Finish())
    assert (game.board.turn, game.board.active, game[0].activated) == (1, 1, False)


def test_r73_a_player_may_pass_and_the_log_is_in_chapters_by_turn():
    game = battle().do(EndTurn()).do(EndTurn())
    assert (game.board.turn, game.board.active) == (2, 0)
    assert [(event.kind, event.chapter) for event in game.events] == [("pass", 1), ("turn", 2)]


def test_r73_a_reaction_comes_first_and_is_one_action_on_a_four():
    game = battle(east(), west(quality=4)).do(Activate(0, 2), 6, 1)
    assert (game.board.step, game.board.awaited) == ("react", 1)
    game.refuses(Move((20, 11)), "engine.not-now", side=0)
    game.do(React(1), 4).refuses(Shoot(0, aimed=True), "sonae.too-few-actions")
    game.do(Shoot(0), 1, 6)
    assert game[1].front.count("arquebus") == 2
    assert (game.board.awaited, game.board.acting.sonae, game.board.acting.actions) == (0, 0, 1)


def test_r73_a_failed_try_uses_the_reaction_until_the_next_turn():
    game = battle().do(Activate(0, 1), 1).do(React(1), 3)
    assert (game.board.step, game.board.active) == ("activate", 0)
    game.do(Activate(2, 1), 2).refuses(React(1), "sonae.already-reacted")
    game.do(Decline()).do(EndTurn()).acting(1).do(Finish()).do(EndTurn()).do(Activate(0, 1), 1).do(
        React(1), 6
    )
    assert game.board.acting.sonae == 1


def test_r73_two_failures_offer_two_reactions_and_end_the_turn_after_the_action_won():
    game = battle().do(Activate(0, 3), 1, 2, 3).do(React(1), 1).do(React(4), 1)
    assert (game.board.step, game.board.active) == ("act", 0)
    assert game.do(Move((20, 12))).board.active == 1


def test_no_reaction_is_offered_when_nobody_is_left_to_take_it():
    game = battle().do(Activate(0, 1), 1).do(React(1), 1).do(Activate(2, 1), 1).do(React(4), 1)
    game.do(Activate(3, 3), 1, 1, 6).do(React(5), 1)
    assert (game.board.step, game.board.awaited) == ("act", 0)


def test_r73a_declined_reactions_are_gone():
    game = battle().do(Activate(0, 3), 1, 1, 6).do(Decline())
    assert (game.board.offers, game.board.awaited, game[1].reacted) == (0, 0, False)


def test_r73a_a_sonae_eliminated_by_a_reaction_loses_its_actions():
    game = battle(east(bases="SAA"), west()).do(Activate(0, 3), 6, 6, 1).do(React(1), 4).do(Shoot(0), 6, 1)
    assert (game[0].eliminated, game.board.step, game.board.active) == (True, "activate", 0)


def test_r74_rearranging_is_free_and_once_a_turn():
    game = battle().acting(0, 1).do(Rearrange(row("BQQ")))
    assert (game[0].rows, game.board.acting.actions) == ((row("QQB"), row("SSA"), row("AA")), 1)
    assert Rearrange not in game.moves(0)
    game.refuses(Rearrange(row("SSA")), "sonae.front-settled")
    game.do(Finish()).do(EndTurn()).do(EndTurn()).acting().do(Rearrange(row("SSA")))
    assert game[0].front == row("SSA")


@pytest.mark.parametrize("front", [row("SSS"), row("SA"), row("SAAA"), ("horse", "bow", "samurai")])
def test_a_front_row_is_three_of_the_sonae_s_own_bases(front):
    battle().acting().refuses(Rearrange(front), "sonae.not-a-row")


def test_r74a_neither_a_reaction_nor_a_failed_activation_rearranges():
    game = battle().do(Activate(0, 1), 1)
    game.refuses(Rearrange(row("QQB")), "engine.not-now", side=0)
    game.do(React(1), 6).refuses(Rearrange(row("QQB")), "sonae.rearranging-in-reaction")
    assert Rearrange not in game.moves(1)


def test_automatic_reactions_are_rolled_and_taken_inside_the_activation():
    game = battle().do(SetAutomatic(True, True), side=1).do(Activate(0, 2), 6, 1, 4, 6, 1)
    assert [event.side for event in game.events if event.kind in ("reaction", "shoot", "assault")] == [1, 1]
    assert (len(game[0].lost), game.board.step, game.board.awaited) == (1, "act", 0)


def test_a_switch_answers_the_question_that_is_waiting():
    game = battle().do(Activate(0, 2), 6, 1).do(SetAutomatic(True, True), 3)
    assert (game[1].reacted, game.board.awaited) == (True, 0)


def test_a_switch_leaves_the_opponent_s_form_good():
    game = battle()
    before = SONAE.moment(View(0, game.board))
    assert SONAE.moment(View(0, game.do(SetAutomatic(False, True), side=1).board)) == before


def test_r79_an_army_loses_with_its_commander():
    game = battle(east(), west(bases="SAA", commander=True)).acting().do(Shoot(1), 6, 1)
    assert (game.board.result, game.board.awaited, game.moves(0)) == (Result(0, "commander"), None, [])
    game.refuses(Concede(), "sonae.over", side=0)


@pytest.mark.parametrize(("others", "result"), [(0, Result(0, "half")), (1, None)])
def test_r79_two_sonae_are_half_of_four_but_not_of_five(others, result):
    game = battle(east(), west(bases="SAA"), west(25, bases="SAA"), *[west(60, 60)] * others).acting()
    assert game.do(Shoot(1), 6, 1).board.result is None
    assert game.do(Shoot(2), 6, 1).board.result == result


def test_r80_a_waverer_counts_neither_as_a_loss_nor_as_part_of_the_army():
    game = battle(east(), west(bases="SAA", waverer=True), west(25, bases="SAA"), last_turn=1).acting()
    assert game.do(Shoot(1), 6, 1).do(Shoot(2), 6, 1).board.result is None
    game = battle(east(), west(bases="SAA", waverer=True), last_turn=1).acting(0, 1).do(Shoot(1), 6, 1)
    assert game.do(EndTurn()).do(EndTurn()).board.result == Result(None, "nightfall")


@pytest.mark.parametrize(
    ("ours", "theirs", "winner"),
    [
        (east(), west(), None),
        (east(bases="SAA SAQQ", lost=row("B")), west(), 1),
        (east(bases="SAA SAQQ", lost=row("B")), west(bases="SAA", lost=row("B")), 0),
        (east(bases="SAA", lost=row("SAQQB")), west(bases="AA AQQB", lost=row("SS"), eliminated=True), 0),
    ],
)
def test_r79a_night_falls_on_the_smaller_share_of_bases_lost(ours, theirs, winner):
    game = battle(ours, theirs, last_turn=2).do(EndTurn()).do(EndTurn()).do(EndTurn())
    assert not SONAE.last_die_rolled(View(None, game.board))
    assert game.do(EndTurn()).board.result == Result(winner, "nightfall")
    assert SONAE.last_die_rolled(View(None, game.board))


def test_r79a_either_side_may_concede_at_any_time():
    assert battle().acting().do(Concede(), side=1).board.result == Result(0, "conceded")

"""How the computer moves and fights."""

import random
from collections import Counter

from battles.sonae.rules import computer, geometry
from battles.sonae.rules.actions import Assault, Finish, Move, Shoot
from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.scenario import sekigahara
from battles.sonae.rules.state import RANGE
from battles.sonae.simulation import fought
from tests.battles.sonae.playing import battle, east, row, west


def test_it_closes_on_a_row_of_arquebuses_and_assaults_it():
    # 9 inches apart. A shot wins 21 throws of 36, and an assault of 5 against 1 wins 33.
    game = battle(east(), west(20, 23, bases="AQQ SSAAB")).acting(0, 3)
    move = computer.decide(game.board)
    assert isinstance(move, Move)
    assert isinstance(computer.decide(game.do(move).board), Assault)


def test_it_shoots_at_a_row_that_is_ready_for_an_assault_and_does_not_waste_an_action_on_aiming():
    game = battle(east(), west(20, 23, bases="SSA AAQQB")).acting(0, 2)
    action = computer.decide(game.board)
    assert isinstance(action, Shoot) and not action.aimed


def test_it_walks_into_range_only_with_an_action_left_for_the_first_shot():
    game = battle(east(), west(20, 30)).acting(0, 1)  # 16 inches apart.
    game.do(computer.decide(game.board))
    assert RANGE < geometry.distance(game[0].spot, game[1].spot) < RANGE + 2

    game = battle(east(), west(20, 27)).acting(0, 2)
    game.do(computer.decide(game.board))
    assert isinstance(computer.decide(game.board), Shoot | Assault)


def test_it_leads_an_assault_with_samurai_but_never_with_its_last():
    game = battle(east(bases="AAQ SSAB"), west(20, 14)).acting(0, 1)
    assert computer.decide(game.board).front == row("SSA")
    game = battle(east(bases="SAA AQQB"), west(20, 14)).acting(0, 1)
    assert computer.decide(game.board).front == row("AAA")


def test_a_commander_waits_until_his_army_has_lost_a_base():
    game = battle(east(commander=True), west(20, 60)).acting(0, 2)
    assert computer.decide(game.board) == Finish()
    assert isinstance(computer.decide(game.board.with_sonae(2, lost=row("B"))), Move)


def test_as_the_west_it_does_more_than_stand_and_shoot():
    done = Counter(
        type(step.action)
        for seed in range(8)
        for step in fought(new_battle(sekigahara()), random.Random(seed), [computer.choose] * 2)
        if step.side == 1
    )
    assert done[Assault] > done[Shoot] / 4

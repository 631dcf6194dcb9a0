"""Moves."""

import math
import random

import pytest

from battles.sonae.rules import geometry, ground
from battles.sonae.rules.actions import Activate, Assault, EndTurn, Finish, Move, React, Shoot
from battles.sonae.rules.state import Piece, Spot
from pregame.rules.figures import PIECES
from pregame.rules.shapes import Ellipse, River
from tests.battles.sonae.playing import battle, east, west


def test_a_move_costs_one_action_goes_six_and_turns_freely():
    game = battle().acting().do(Move((14, 10), 200))
    assert (game[0].spot, game.board.acting.actions) == (Spot(14, 10, 200), 2)
    game.refuses(Move((7.9, 10)), "sonae.too-far", move=6)
    assert game.do(Move((14, 10), -90))[0].spot == Spot(14, 10, 270)


def test_a_move_ends_facing_the_nearest_enemy_or_as_near_that_as_fits():
    assert battle(east(), west(30, 20)).acting().do(Move((20, 10)))[0].spot.facing == 45
    assert battle(east(2, 10), west(6, 20)).acting().do(Move((2, 11)))[0].spot.facing == 90


@pytest.mark.parametrize("kind", PIECES)
def test_r78_rivers_forests_marshes_and_steep_hills_halve_a_move(kind):
    shape = River(((18, 0), (18, 30))) if kind == "river" else Ellipse(18, 10, 8, 2, 90)
    game = battle(terrain=(Piece(kind, shape),))
    slow = kind in ("river", "forest", "marsh", "steep-hill")
    assert ground.snap(game.board, game[0], (10, 10)).centre == ((17, 10) if slow else (14, 10))
    if slow:
        game.acting().refuses(Move((16.9, 10)), "sonae.too-far-across", move=3)


@pytest.mark.parametrize(("x", "furthest"), [(20, 23), (26.5, 24.5), (29, 26)])
def test_r78a_a_move_may_go_up_to_difficult_ground_and_is_slow_out_of_it(x, furthest):
    game = battle(terrain=(Piece("marsh", Ellipse(x, 10, 4, 8)),))
    assert ground.reach(game.board, game[0])[0] == pytest.approx((furthest, 10))


@pytest.mark.parametrize(("width", "passes"), [(4, True), (3.9, False)])
def test_r78a_a_sonae_needs_a_lane_as_wide_as_itself(width, passes):
    game = battle(east(), west(60, 60), east(18 - width / 2, 14), east(22 + width / 2, 14)).acting()
    if passes:
        assert game.do(Move((20, 16)))[0].spot == Spot(20, 16, 90)
    else:
        game.refuses(Move((20, 16)), "sonae.in-the-way")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move((1.9, 10)), "sonae.off-the-table"),
        (Move((2, 10), 45), "sonae.off-the-table"),
        (Move((4, 15.9), 90), "sonae.too-close"),  # R78b
        (Move((4, 10), 45), "sonae.taken"),
        (Move(), "sonae.no-destination"),
        (Move((math.nan, 10)), "sonae.not-a-place"),
        (Move((4, 11), math.inf), "sonae.not-a-place"),
        (Move((10**400, 10)), "engine.ill-formed"),
    ],
)
def test_a_bad_move_is_refused(move, reason):
    battle(east(4, 10), west(4, 20), east(8, 10)).acting().refuses(move, reason)


def test_r78b_a_sonae_that_leaves_a_melee_cannot_attack_until_the_next_turn():
    game = battle(east(), west(y=14)).acting()
    game.refuses(Move((21, 10)), "sonae.too-close")
    game.do(Move((20, 8)))
    game.refuses(Shoot(1), "sonae.disengaged")
    game.refuses(Assault(1), "sonae.disengaged")
    game.do(Move((20, 7))).do(Finish()).do(EndTurn()).do(Activate(1, 1), 1).do(React(0), 4)
    assert Assault in game.moves(0)


def test_any_tap_snaps_to_a_move_that_is_accepted():
    rng = random.Random(1)
    for _ in range(40):
        forest = Piece("forest", Ellipse(8, 5, 6, 3, 30))
        game = battle(east(4, 10), west(4, 14), east(9, 11, 30), terrain=(forest,)).acting()
        spot = ground.snap(game.board, game[0], (rng.uniform(-5, 20), rng.uniform(-5, 25)))
        assert game.do(Move(spot.centre, spot.facing))[0].spot == spot


def test_corners_begin_at_the_front_left():
    flat = [number for corner in geometry.corners(Spot(10, 10, 90)) for number in corner]
    assert flat == pytest.approx([8, 12, 12, 12, 12, 8, 8, 8])

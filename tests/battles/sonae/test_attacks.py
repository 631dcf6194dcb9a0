"""Shots, assaults, and the picks that follow them."""

import json
from fractions import Fraction
from itertools import product

import pytest

from battles.sonae.rules.actions import Assault, Concede, Finish, Move, Pick, Rearrange, SetAutomatic, Shoot
from battles.sonae.rules.attacks import attacks, why_not
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.state import Piece, Spot
from core.text.messages import Message
from pregame.rules.shapes import Ellipse, River
from tests.battles.sonae.playing import battle, east, row, west


def offered(game, kind, target=1):
    found = attacks(game.board, game[0])
    return next((each for each in found if (each.kind, each.target) == (kind, target)), None)


@pytest.mark.parametrize("lower_loses", [False, True])
@pytest.mark.parametrize(
    ("action", "target", "bonus"),
    [
        (Shoot, west(), (2, 1)),
        (Shoot, west(bases="SAB SBB"), (2, 3)),  # R76
        (Shoot, west(bases="SAA S"), (2, 0)),
        (Assault, west(), (5, 4)),  # R75
        (Assault, west(bases="QQB SS"), (5, 0)),
        (Assault, west(facing=0, bases="SSA AQ"), (5, 1)),
    ],
)
def test_r75_r75a_every_roll_of_an_attack_and_its_odds(action, target, bonus, lower_loses):
    hits = repulses = 0
    for ours, theirs in product(range(1, 7), repeat=2):
        game = battle(east(), target, lower_loses=lower_loses).acting()
        shown = offered(game, action.__name__.lower())
        game.do(action(1), ours, theirs)
        margin = ours + bonus[0] - theirs - bonus[1]
        assert len(game[1].lost) == (margin > 0)
        assert len(game[0].lost) == (margin < 0 and lower_loses and action is Assault)
        assert game.board.acting.actions == 2
        hits, repulses = hits + len(game[1].lost), repulses + len(game[0].lost)
    assert (shown.bonus, shown.chance, shown.risk) == (bonus, Fraction(hits, 36), Fraction(repulses, 36))


@pytest.mark.parametrize("action", [Shoot, Assault])
@pytest.mark.parametrize(("aimed", "picker", "left"), [(False, 1, 2), (True, 0, 1)])
def test_r72_who_picks_the_loss_and_the_owner_fills_the_gap(action, aimed, picker, left):
    game = battle(picks=False).acting().do(action(1, aimed), 6, 1)
    assert (game.board.awaited, game.board.choice.options) == (picker, (row("S"), row("A")))
    game.refuses(Pick(row("B")), "sonae.not-an-option")
    game.do(Pick(row("S")))
    assert (game.board.awaited, game.board.choice.kind) == (1, "gap")
    game.do(Pick(row("B")))
    assert (game[1].rows, game[1].lost, game.board.acting.actions) == (
        (row("AAB"), row("SAQ"), row("Q")),
        row("S"),
        left,
    )


@pytest.mark.parametrize(("aimed", "lost"), [(False, "A"), (True, "S")])
def test_automatic_picks_suit_whoever_makes_them(aimed, lost):
    game = battle().acting().do(Shoot(1, aimed), 6, 1)
    assert (game[1].lost, game.board.step) == (row(lost), "act")
    assert "samurai" in game[1].behind


@pytest.mark.parametrize("bases", ["AAA SS", "SAQ"])
def test_a_pick_with_one_answer_or_one_outcome_is_made_by_the_rules(bases):
    game = battle(east(), west(bases=bases), picks=False).acting().do(Shoot(1), 6, 1)
    assert (len(game[1].lost), game.board.step) == (1, "act")


@pytest.mark.parametrize(
    ("bases", "aimed", "gone"),
    [("SAA", False, True), ("SAA Q", False, False), ("SAA AQQB", True, True), ("SAA S", True, False)],
)
def test_a_sonae_is_eliminated_below_three_bases_or_with_no_samurai(bases, aimed, gone):
    game = battle(east(), west(bases=bases)).acting().do(Shoot(1, aimed), 6, 1)
    assert (game[1].eliminated, game[1].spot is None) == (gone, gone)


def test_r75a_a_beaten_attacker_picks_from_its_own_front_row_even_after_a_targeted_flank_assault():
    game = battle(east(), west(facing=0, bases="SAA S"), picks=False, lower_loses=True).acting()
    game.do(Assault(1, True, front=row("QQB")), 1, 1)
    assert (game.board.awaited, game.board.choice.options) == (0, (row("Q"), row("B")))
    assert game.do(Pick(row("B"))).do(Pick(row("S")))[0].front == row("SQQ")


def test_r74_a_sonae_that_shoots_and_assaults_does_both_with_one_front_row():
    game = battle().acting().do(Shoot(1), 1, 6)
    assert game[0].front == row("SQQ")
    game.refuses(Assault(1, front=row("SSA")), "sonae.front-settled")
    game.refuses(Rearrange(row("SSA")), "sonae.front-settled")
    assert game.do(Assault(1), 1, 6).bonus == (2, 4)


def test_r76_shooting_needs_a_missile_base_in_front():
    game = battle().acting().do(Rearrange(row("SSA")))
    game.refuses(Shoot(1), "sonae.no-missiles-in-front")
    assert game.moves(0) == [Move, Assault, Finish, SetAutomatic, Concede]
    battle(east(bases="SAA A"), west()).acting().refuses(Shoot(1), "sonae.no-missiles")
    assert offered(battle(east(bases="SAA AB"), west()), "shoot").bonus == (0, 1)


@pytest.mark.parametrize(
    ("others", "reason"),
    [
        ([west(y=26)], None),
        ([west(y=26.01)], Message("sonae.out-of-range", target="L1", inches=12.1, range=12)),
        ([west(y=26.8, facing=225)], None),  # Its corner is in range.
        ([west(30, 20)], None),
        ([west(30.1, 20)], Message("sonae.not-ahead", lord="L0", target="L1")),
        ([west(y=2)], Message("sonae.not-ahead", lord="L0", target="L1")),
        ([west(y=14)], Message("sonae.in-melee", lord="L0")),
        ([west(), west(16, 10)], Message("sonae.in-melee", lord="L0")),
        ([west(), east(24, 20)], Message("sonae.in-melee", lord="L1")),
        ([west(), east(21.9, 15)], Message("sonae.hidden", screen="L2", lord="L0", target="L1")),
        ([west(), west(21.9, 15)], Message("sonae.hidden", screen="L2", lord="L0", target="L1")),
        ([west(), east(22.1, 15)], None),
        ([east(y=20)], Message("sonae.not-an-enemy")),
    ],
)
def test_r76_r76b_range_arc_melee_and_sight(others, reason):
    game = battle(east(), *others).acting()
    assert why_not(game.board, game[0], "shoot", game[1]) == reason
    assert bool(offered(game, "shoot")) == (not reason)
    if reason:
        game.refuses(Shoot(1), reason.code)


@pytest.mark.parametrize(
    "kind", ["steep-hill", "gentle-hill", "forest", "built-up", "marsh", "field", "rice-paddy"]
)
@pytest.mark.parametrize("y", [11, 15, 19])
def test_r76b_tall_terrain_hides_only_what_is_beyond_it(kind, y):
    game = battle(terrain=(Piece(kind, Ellipse(20, y, 8, 4)),))
    assert bool(offered(game, "shoot")) == (y != 15 or kind in ("marsh", "field", "rice-paddy"))


@pytest.mark.parametrize(
    ("y", "river", "reaches"), [(20, 0, True), (20.1, 0, False), (17, 1, True), (17.1, 1, False)]
)
def test_r76_an_assault_reaches_six_or_three_across_difficult_ground(y, river, reaches):
    game = battle(east(), west(y=y), terrain=(Piece("river", River(((0, 12), (96, 12)))),) * river).acting()
    if reaches:
        assert game.do(Assault(1), 1, 6)[0].spot.centre == pytest.approx((20, y - 4))
    else:
        game.refuses(Assault(1), "sonae.no-way-to-contact")


def test_r76a_an_assault_squares_up_to_its_target_which_does_not_turn():
    game = battle(east(13, 14, 200), west(facing=0)).acting().do(Assault(1), 1, 6)
    assert (*game[0].spot.centre, game[0].spot.facing) == pytest.approx((16, 17, 0))
    assert game[1].spot == Spot(20, 20, 0)


def test_r76a_an_assault_edges_past_a_friend_but_not_through_one():
    assert offered(battle(east(20, 11), west(), east(18, 16)), "assault") is None
    assert offered(battle(east(21, 11), west(), east(18, 16)), "assault").to.centre == pytest.approx((23, 16))
    assert offered(battle(east(), west(), east(20, 15)), "assault") is None


def test_r76c_a_sonae_in_contact_assaults_where_it_stands_and_only_those_it_touches():
    game = battle(east(), west(24, 10, 180), west(20, 16)).acting()
    game.refuses(Assault(2), "sonae.held-in-melee")
    assert game.do(Assault(1), 1, 6)[0].spot == Spot(20, 10, 90)
    assert game.bonus == (5, 4)


@pytest.mark.parametrize(
    ("facing", "face"),
    [
        (270, "front"),
        (315, "front"),
        (316, "flank"),
        (45, "flank"),
        (46, "rear"),
        (90, "rear"),
        (180, "flank"),
    ],
)
def test_r78_r78c_lines_through_the_corners_divide_the_faces(facing, face):
    assert offered(battle(east(), west(facing=facing)), "shoot").face == face


@pytest.mark.parametrize("action", [Assault, Shoot])
@pytest.mark.parametrize("facing", [0, 90])
def test_the_defender_picks_three_to_meet_a_flank_or_rear_attack_and_loses_one_of_them(action, facing):
    game = battle(east(), west(facing=facing), picks=False).acting().do(action(1))
    assert (game.board.awaited, game.board.choice.kind) == (1, "meet")
    game.refuses(Pick(row("SAA")), "sonae.not-an-option")
    game.do(Pick(row("QAQ")), 6, 1)
    assert (game.bonus[1], game.board.choice.options) == (1, (row("A"), row("Q")))
    game.do(Pick(row("Q")))
    assert (game[1].front, game[1].behind, game.board.step) == (row("SAA"), row("SAQB"), "act")


@pytest.mark.parametrize("action", [Shoot, Assault])
@pytest.mark.parametrize("facing", [0, 90])
def test_r77_a_lone_front_row_cannot_be_taken_in_flank_or_rear(action, facing):
    battle(east(), west(facing=facing, bases="SAA")).acting().refuses(action(1), "sonae.only-a-front-row")


def test_with_no_map_players_name_the_face_and_we_keep_the_roster():
    game = battle(east(), west(bases="SSA AQ"), west(bases="SAA"), mapped=False).acting()
    assert {each.face for each in attacks(game.board, game[0]) if each.target == 2} == {"front"}
    game.refuses(Assault(2, face="rear"), "sonae.only-a-front-row")
    game.refuses(Assault(1, face="above"), "sonae.no-such-face")
    game.do(Move()).do(Assault(1, face="flank"), 1, 4)
    assert (game[1].rows, game[0].spot) == ((row("SSA"), row("A")), None)


def test_with_no_map_players_say_when_a_move_leaves_a_melee_and_take_their_own_reactions():
    game = battle(mapped=False).acting().do(Move(leaves_melee=True))
    game.refuses(Shoot(1), "sonae.disengaged")
    game.refuses(SetAutomatic(True, True), "sonae.automatic-needs-map")


def test_a_battle_stored_in_format_1_opens_in_the_middle_of_a_pick():
    board = battle(picks=False).acting().do(Shoot(1), 6, 1).board
    stored = json.dumps({"board": json.loads(SONAE.dump(board))}).replace('"side":', '"seat":')
    assert board.choice and SONAE.load(stored, 1) == board

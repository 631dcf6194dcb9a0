"""Placing a piece, the reply, and discards, on the 72 x 48 table where side 0's long edge is y = 0."""

from dataclasses import replace

import pytest

from core.text.messages import Message
from pregame.rules.placement import (
    AgreeToDiscard,
    AskToDiscard,
    LeavePiece,
    MovePiece,
    Place,
    RemovePiece,
    RollForPiece,
)
from pregame.rules.shapes import Ellipse, River
from pregame.rules.sites import first_site
from tests.pregame.rules.playing import FACES, NOT_PLACES, at_placement, at_reply


def circle(x, y, across=4):
    return Ellipse(x, y, across, across)


# Each site, with the roll that sends a piece of side 0's there, and the roll for side 1's.
SITES = [
    (circle(36, 2), 1, 4),
    (circle(36, 46), 4, 1),
    (circle(2, 12), 5, 2),
    (circle(70, 12), 5, 2),
    (circle(2, 36), 2, 5),
    (circle(70, 36), 2, 5),
    (circle(36, 16), 3, 6),
    (circle(36, 32), 6, 3),
]
MIDDLE = circle(36, 16)


def placed(shape, roll=3):
    return at_reply(1, shape, roll).board.pieces[0].final


def why_not(shape, roll=3):
    return at_placement(roll).refusal(0, Place(shape))


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("roll", FACES)
def test_r23_each_face_allows_its_zone_and_no_other(side, roll):
    game = at_placement(roll, side)
    for site, *rolls in SITES:
        if rolls[side] == roll:
            assert game.fork().do(side, Place(site), 1).board.pieces[0].final == site
        else:
            assert "where" in game.refusal(side, Place(site)).message.params


@pytest.mark.parametrize("kind", ["forest", "river"])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("roll", FACES)
def test_the_site_offered_on_an_empty_table_is_legal(kind, side, roll):
    game = at_placement(roll, side, kind)
    assert game.do(side, Place(first_site(game.board, side)), 1).board.pieces[0].fate == "standing"


@pytest.mark.parametrize("axis", ["width", "height"])
def test_r24_two_to_twelve_on_each_axis(axis):
    for size in (2, 12):
        assert placed(replace(MIDDLE, **{axis: size})) == replace(MIDDLE, **{axis: size})
    assert {why_not(replace(MIDDLE, **{axis: size})).part for size in (1.99, 12.01, 0, -4)} == {axis}


@pytest.mark.parametrize(("x", "y", "dx", "dy"), [(36, 10, 0, -0.01), (10, 16, -0.01, 0), (62, 16, 0.01, 0)])
def test_r25_the_eight_is_measured_from_the_outline(x, y, dx, dy):
    assert placed(circle(x, y)) == circle(x, y)
    assert why_not(circle(x + dx, y + dy)).code == "pregame.too-near-edge"


def test_r25_a_turned_piece_is_judged_by_its_turned_outline():
    assert placed(Ellipse(36, 9, 12, 2)).y == 9
    assert why_not(Ellipse(36, 13.9, 12, 2, 90)).code == "pregame.too-near-edge"
    # At 45 degrees, half axes of 4 and 3 reach out by the root of (16 + 9) / 2.
    assert placed(Ellipse(36, 3.5, 8, 6, 45), roll=1).y == pytest.approx(12.5**0.5)


@pytest.mark.parametrize(
    ("roll", "x", "beyond"), [(3, 36, 24.01), (6, 36, 23.99), (5, 2, 24.01), (2, 2, 23.99)]
)
def test_r25_r25a_the_centre_decides_the_half_and_the_line_is_in_both(roll, x, beyond):
    assert placed(circle(x, 24), roll) == circle(x, 24)
    assert why_not(circle(x, beyond), roll).code == "pregame.wrong-half"


def test_r25a_a_near_miss_is_set_on_the_edge():
    assert [placed(circle(36, y), roll=1).y for y in (1.95, 2.05)] == pytest.approx([2, 2])
    assert why_not(circle(36, 2.07), roll=1).code == "pregame.short-of-edge"
    assert why_not(circle(36, 1.93), roll=1).code == "pregame.overhangs"


def test_r25_a_piece_on_one_edge_may_not_hang_over_another():
    assert placed(circle(2, 2), roll=1) == circle(2, 2)
    assert why_not(circle(1.9, 2), roll=1).code == "pregame.overhangs"


def test_r25_r25a_pieces_may_touch_but_not_overlap():
    game = at_reply(1, MIDDLE).do(1, RollForPiece("field"), 6)
    for shape in (circle(39.95, 16), circle(36, 16, 2), circle(36, 16, 12)):
        assert game.refusal(1, Place(shape)).message == Message(
            "pregame.overlaps", piece=game.board.pieces[0].label
        )
    assert len(game.do(1, Place(circle(40, 16)), 1).board.standing) == 2


def test_the_ground_that_a_piece_has_left_is_free():
    for face, reply in ((6, RemovePiece()), (5, MovePiece(circle(46, 16)))):
        game = at_reply(face, MIDDLE).do(1, reply).do(1, RollForPiece("field"), 6)
        assert game.do(1, Place(MIDDLE), 1).board.pieces[1].final == MIDDLE


@pytest.mark.parametrize("field", ["x", "y", "width", "height", "angle"])
def test_a_position_must_be_a_number_on_the_table(field):
    placing, moving = at_placement(3), at_reply(5, MIDDLE)
    for shape in (replace(MIDDLE, **{field: number}) for number in NOT_PLACES):
        assert placing.refusal(0, Place(shape)).code == "pregame.bad-position"
        assert moving.refusal(1, MovePiece(shape)).code == "pregame.bad-position"


@pytest.mark.parametrize("shape", [None, River(((30, 0), (30, 48)))])
def test_a_piece_needs_an_ellipse(shape):
    assert why_not(shape).code == "pregame.needs-position"


@pytest.mark.parametrize("face", [1, 2])
def test_on_a_reply_of_1_or_2_it_stays(face):
    game = at_reply(face, MIDDLE)
    assert (game.turn, game.board.pieces[0].final) == (("piece", (1,)), MIDDLE)


@pytest.mark.parametrize(("face", "reach"), [(3, 6), (4, 6), (5, 12)])
def test_r26_a_move_is_measured_at_the_centre(face, reach):
    game, there = at_reply(face, MIDDLE), circle(36 + reach * 0.6, 16 + reach * 0.8)
    assert game.turn == ("reply", (1,))
    assert game.refusal(1, MovePiece(replace(there, y=there.y + 0.01))).code == "pregame.moved-too-far"
    assert game.refusal(1, RemovePiece()).code == "engine.not-now"
    piece = game.do(1, MovePiece(there)).board.pieces[0]
    assert (piece.placed, piece.final, piece.reply) == (MIDDLE, there, face)


def test_on_a_reply_of_6_it_may_be_removed_but_not_moved():
    game = at_reply(6, MIDDLE)
    assert game.refusal(1, MovePiece(MIDDLE)).code == "engine.not-now"
    assert game.refusal(0, RemovePiece()).code == "pregame.not-your-move"
    piece = game.do(1, RemovePiece()).board.pieces[0]
    assert (piece.fate, piece.placed, piece.final) == ("removed", MIDDLE, None)


@pytest.mark.parametrize("face", [3, 4, 5, 6])
def test_the_opponent_may_always_leave_it(face):
    assert [piece.final for piece in at_reply(face, MIDDLE).do(1, LeavePiece()).board.standing] == [MIDDLE]


def test_r26_a_move_may_turn_it_and_leave_the_zone_but_not_resize_it_or_leave_the_table():
    game = at_reply(3, Ellipse(36, 2, 8, 4), roll=1)
    assert game.refusal(1, MovePiece(Ellipse(36, 5, 8, 5))).code == "pregame.move-changes-size"
    assert game.refusal(1, MovePiece(Ellipse(36, 2, 8, 4, 90))).code == "pregame.overhangs"
    assert game.do(1, MovePiece(Ellipse(36, 7, 8, 4, 90))).board.pieces[0].final == Ellipse(36, 7, 8, 4, 90)


def test_r26_a_move_may_not_overlap_another_piece():
    game = at_reply(1, MIDDLE).do(1, RollForPiece("field"), 6).do(1, Place(circle(42, 16)), 3)
    assert game.refusal(0, MovePiece(circle(39, 16))).message == Message(
        "pregame.overlaps", piece=game.board.pieces[0].label
    )


def test_r28_a_discard_needs_the_opponents_consent():
    game = at_placement(3)
    assert game.refusal(0, AgreeToDiscard()).code == "engine.not-now"
    assert game.do(0, AskToDiscard()).refusal(0, AgreeToDiscard()).code == "pregame.not-your-move"
    piece = game.do(1, AgreeToDiscard()).board.pieces[0]
    assert (piece.fate, piece.placed, piece.reply, game.turn) == ("discarded", None, None, ("piece", (1,)))


def test_r28_r28a_an_opponent_who_refuses_places_it_in_the_owners_zone_and_replies():
    game = at_placement(3).do(0, AskToDiscard())
    assert (
        game.refusal(1, Place(circle(36, 32))).message.params["where"].code
        == "pregame.zone.your-opponent.middle"
    )
    piece = game.do(1, Place(MIDDLE), 6).board.pieces[0]
    assert (piece.owner, piece.final, game.turn) == (0, MIDDLE, ("reply", (1,)))


def test_on_the_real_table_the_dice_are_rolled_and_no_shape_is_kept():
    piece = at_reply(5, MIDDLE, real_table=True).do(1, MovePiece(None)).board.pieces[0]
    assert (piece.fate, piece.roll, piece.reply, piece.placed, piece.final) == ("standing", 3, 5, None, None)

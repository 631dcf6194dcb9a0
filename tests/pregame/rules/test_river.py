"""R27 and R27a, on the 72 x 48 table."""

import pytest

from core.text.messages import Message
from pregame.rules.placement import MovePiece, Place, RollForPiece
from pregame.rules.shapes import Ellipse, River
from tests.pregame.rules.playing import FACES, NOT_PLACES, at_placement, at_reply

ACROSS = River(((30, 0), (30, 24), (30, 48)))
# Each course, with the rolls on which side 0 may lay it, and those for side 1.
COURSES = [
    (((4, 0), (4, 48)), {1, 4}, {1, 4}),
    (((0, 4), (72, 4)), {5}, {2}),
    (((0, 44), (72, 44)), {2}, {5}),
    (((0, 7.9), (72, 7.9)), {5}, {2}),
    (((0, 8), (72, 8)), {3, 5}, {6, 2}),
    (((72, 30), (40, 30), (40, 48)), {2, 4, 6}, {5, 1, 3}),
    (((68, 0), (72, 24.1)), {1, 2}, {4, 5}),
]


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("roll", FACES)
def test_each_face(side, roll):
    game = at_placement(roll, side, "river")
    for points, *rolls in COURSES:
        for river in (River(points), River(points[::-1])):
            if roll in rolls[side]:
                assert game.fork().do(side, Place(river), 1).board.pieces[0].final == river
            else:
                assert game.refusal(side, Place(river)).ruling == "R27"


@pytest.mark.parametrize(
    "points",
    [
        ((30, 0), (34, 10), (28, 20), (34, 30), (30, 48)),
        ((1.5, 0), (1.5, 20), (30, 48)),
        ((30, 0), (30, 20), (30, 21), (30, 48)),
    ],
)
def test_a_course_at_the_limits(points):
    assert at_reply(1, River(points), roll=1, kind="river").board.pieces[0].final == River(points)


@pytest.mark.parametrize(
    ("points", "reason"),
    [
        ((), "river-bends"),
        (((30, 0),), "river-bends"),
        (((30, 0), (34, 10), (28, 20), (34, 30), (28, 40), (30, 48)), "river-bends"),
        (((30, 0), (35, 10), (40, 0)), "river-one-edge"),
        (((30, 0), (30, 47.9)), "river-end-off-edge"),
        (((30, 0), (30, 48.1)), "river-end-off-edge"),
        (((30, 0), (80, 48)), "river-end-off-edge"),
        (((1.4, 0), (30, 48)), "river-end-near-corner"),
        (((30, 0), (1.4, 20), (30, 48)), "bend-near-edge"),
        (((30, 0), (30, 20), (30, 20.9), (30, 48)), "bends-too-close"),
        (((30, 0), (30, 20), (40, 10), (0, 10)), "river-crosses-itself"),
        *((((30, 0), (number, 20), (30, 48)), "bad-position") for number in NOT_PLACES),
    ],
)
def test_a_course_that_is_refused(points, reason):
    assert at_placement(1, kind="river").refusal(0, Place(River(points))).code == f"pregame.{reason}"


@pytest.mark.parametrize("shape", [None, Ellipse(36, 2, 4, 4)])
def test_a_river_needs_its_points(shape):
    assert at_placement(1, kind="river").refusal(0, Place(shape)).code == "pregame.needs-course"


def test_it_is_three_wide():
    game = at_reply(1, ACROSS, roll=1, kind="river").do(1, RollForPiece("field"), 6)
    assert game.refusal(1, Place(Ellipse(33.45, 16, 4, 4))).message == Message(
        "pregame.overlaps", piece=game.board.pieces[0].label
    )
    assert len(game.do(1, Place(Ellipse(33.5, 16, 4, 4)), 1).board.standing) == 2


@pytest.mark.parametrize(("face", "reach"), [(3, 6), (4, 6), (5, 12)])
def test_a_move_shifts_each_point_by_at_most_the_distance(face, reach):
    game = at_reply(face, ACROSS, roll=1, kind="river")
    for far in range(3):
        points = tuple((x + (reach + 0.01) * (n == far), y) for n, (x, y) in enumerate(ACROSS.points))
        assert game.refusal(1, MovePiece(River(points))).code == "pregame.moved-too-far"
    moved = River(((30 + reach, 0), (30 - reach, 24), (30 + reach, 48)))
    assert game.do(1, MovePiece(moved)).board.pieces[0].final == moved


def test_a_move_keeps_the_bends_and_keeps_the_ends_on_edges():
    game = at_reply(3, ACROSS, roll=1, kind="river")
    assert game.refusal(1, MovePiece(River(((30, 0), (30, 48))))).code == "pregame.move-changes-bends"
    assert (
        game.refusal(1, MovePiece(River(((30, 2), (30, 24), (30, 48))))).code == "pregame.river-end-off-edge"
    )

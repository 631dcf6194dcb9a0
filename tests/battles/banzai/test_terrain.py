import pytest

from battles.banzai.presenters import drawing
from battles.banzai.rules import board, river, terrain
from battles.banzai.rules.board import Hex
from battles.banzai.rules.tables import term
from tests.battles.banzai.given import BOARD, NEIGHBOURS, on_a_seam, rolling, steps_between, turn_at

ODD, EVEN = 1, 2


def test_r82_the_board_has_127_hexes_in_six_panels_of_18_and_19_on_the_seams():
    assert list(board.HEXES) == BOARD and len(BOARD) == 127
    assert [len(panel) for panel in board.PANELS.values()] == [18] * 6
    seams = set(BOARD).difference(*board.PANELS.values())
    assert seams == set(filter(on_a_seam, BOARD)) and len(seams) == 19


def test_neighbours_and_distances_agree_with_a_ruler():
    for at in board.HEXES:
        assert set(filter(board.on_board, (board.step(at, way) for way in range(6)))) == NEIGHBOURS[at]
    for start in (Hex(1, 1), Hex(8, 7)):
        assert [board.distance(start, at) for at in board.HEXES] == [steps_between(start, at) for at in BOARD]


@pytest.mark.parametrize(
    ("faces", "at"),
    [
        ((1, 1), (1, 1)),
        ((2, 5), (2, 9)),
        ((3, 7), (2, 7)),
        ((4, 8), (9, 5)),
        ((5, 18), (11, 4)),
        ((6, 19, 20, 18), (11, 12)),
    ],
)
def test_a_d6_picks_the_panel_and_a_d20_the_hex(faces, at):
    with rolling(*faces) as context:
        assert terrain.free_hex((), context) == at


def test_r86_a_taken_hex_is_rolled_again_and_r86a_the_panel_only_if_full():
    with rolling(1, 1, 2) as context:
        assert terrain.free_hex({(1, 1)}, context) == (1, 2)
    with rolling(1, 2, 1) as context:
        assert terrain.free_hex(board.PANELS["top left"], context) == (1, 9)


@pytest.mark.parametrize(
    ("faces", "types"),
    [
        ((1, 6, 5), ["ravine"] * 5),
        ((3, 4), ["building"] * 2),
        ((3, 5), ["building"]),
        ((4, 12), ["forest"] * 12),
        ((5, 11), ["hill"] * 11),
        ((6, 3), ["rice field"] * 3),
    ],
)
def test_each_type_rolls_its_number(faces, types):
    with rolling(*faces, 4, 1) as context:
        assert terrain.roll_types(len(types) + 1, context) == ((), [*types, "forest"])


def test_there_are_d20_plus_6_tiles_and_r83_the_last_batch_is_cut():
    with rolling(1, 5, 12, *(face for hex in range(1, 8) for face in (1, hex))) as context:
        made = terrain.roll(context)
    assert made.tiles_rolled == 7 and [tile.type for tile in made.tiles] == ["hill"] * 7


def test_r84_a_once_only_type_is_rolled_again_but_forests_and_hills_recur():
    with rolling(1, 1, 3, 1, 6, 1, 1, 3, 6, 4, 1, 4, 1, 5, 1, 5, 1) as context:
        _, types = terrain.roll_types(7, context)
    assert types == ["ravine", "building", "rice field", "forest", "forest", "hill", "hill"]


def course(corner, hex, diagonal, tiles):
    """The faces that draw these tiles: straight, left, right, ford, bridge. A capital is put back."""
    bag, faces = list("sssssbbbbffx"), [corner, hex, diagonal]
    for letter in tiles:
        tile = "b" if letter in "lr" else letter.lower()
        faces += [bag.index(tile) + 1] * (len(bag) > 1) + {"l": [ODD], "r": [EVEN]}.get(letter, [])
        if letter.islower():
            bag.remove(tile)
    return faces


# From row 1, hex 3, south-west to the left edge.
SHORT = course(1, 3, EVEN, "ssfss")


@pytest.mark.parametrize(
    ("start", "tiles", "first", "second"),
    [
        ((1, 3, EVEN), "ssfss", (1, 3), (2, 2)),
        ((2, 2, ODD), "ssfss", (1, 10), (2, 10)),
        ((3, 3, ODD), "ssfss", (11, 3), (10, 2)),
        ((4, 2, EVEN), "ssfss", (11, 10), (10, 10)),
    ],
)
def test_r85_a_d4_picks_the_corner_and_a_d6_the_diagonal(start, tiles, first, second):
    with rolling(*course(*start, tiles)) as context:
        laid = river.draw(context)
    assert [reach.at for reach in laid[:2]] == [first, second] and len(laid) == 5


def test_a_bend_turns_60_degrees_right_on_even_and_left_on_odd():
    with rolling(*course(1, 3, EVEN, "flrrs")) as context:
        hexes = [reach.at for reach in river.draw(context)[:6]]
    assert hexes == [(1, 3), (2, 2), (3, 3), (4, 2), (4, 1)]
    assert [turn_at(*hexes[n : n + 3]) for n in range(3)] == [60, -60, -60]


def test_a_crossing_within_four_hexes_of_another_goes_back():
    with rolling(*course(1, 3, EVEN, "fssXFsx")) as context:
        laid = river.draw(context)
    assert [reach.type[6:] for reach in laid] == ["ford", "straight", "straight", "straight", "bridge"]


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        (course(1, 3, EVEN, "sssss"), "no-crossing"),
        (course(1, 4, ODD, "flls"), "one-edge"),
        (course(1, 1, ODD, "frs"), "one-edge"),  # R85a: a corner is on the left edge too.
        (course(1, 4, ODD, "ssssllll" + "s"), "loop"),
        (course(1, 1, ODD, "ssssslrlrf"), "too-long"),
    ],
)
def test_r85_a_spoilt_river_is_drawn_afresh(faces, why):
    with rolling(*faces, *SHORT) as context:
        assert len(river.lay(context)) == 5
    assert f"banzai.terrain.river-{why}" in [event.message.code for event in context.events]


def test_the_river_is_laid_first_comes_once_and_counts_towards_the_total():
    # The forest is rolled before it, but its first hex is the river's.
    with rolling(1, 4, 1, 2, *SHORT, 2, 5, 1, 1, 3, 4, 1, 1) as context:
        made = terrain.roll(context)
    assert [(tile.type, tile.at) for tile in made.land] == [("forest", (1, 4)), ("hill", (1, 1))]


@pytest.mark.parametrize(
    ("total", "left", "cut"),
    [
        (9, ["forest", "forest", "hill", "hill"], {}),
        (8, ["forest", "forest", "hill"], {"hill": 1}),
        (6, ["forest"], {"forest": 1, "hill": 2}),
    ],
)
def test_r85a_tiles_rolled_before_the_river_are_cut_to_fit_the_latest_first(total, left, cut):
    with rolling(4, 2, 5, 2, 2, *SHORT) as context:
        water, types = terrain.roll_types(total, context)
    assert (len(water), types) == (5, left)
    cuts = [each.params for event in context.events for each in event.message.params.get("cuts", ())]
    assert cuts == [{"type": term(type), "tiles": tiles} for type, tiles in cut.items()]


def test_the_river_may_exceed_the_total():
    with rolling(4, 3, 2, *SHORT) as context:
        water, types = terrain.roll_types(4, context)
    assert (len(water), types) == (5, [])


def test_the_river_is_drawn_from_edge_to_edge_through_each_of_its_hexes():
    laid = [river.Reach("river bend", Hex(1, 1), board.SOUTH_WEST, board.WEST)]
    assert drawing.river_path(laid) == "M39 7.5Q26 30 0 30"

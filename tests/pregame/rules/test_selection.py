import pytest

from pregame.rules.placement import Place, RemovePiece, RollForPiece
from pregame.rules.selection import GoFirst, PickReplacements, SelectTerrain
from pregame.rules.shapes import River
from pregame.rules.tables import RollTables
from tests.pregame.rules.playing import after_bids, after_table, at_selection, discard_next, select, won_by

CAPS = {
    "steep-hill": 2,
    "gentle-hill": 2,
    "forest": 3,
    "river": 1,
    "built-up": 1,
    "rice-paddy": 4,
    "field": 4,
    "marsh": 2,
}
SHARED = ("caps-per-table",)
either_side = pytest.mark.parametrize("side", [0, 1])


def owners(game):
    while game.board.step == "piece":
        discard_next(game)
    return [piece.owner for piece in game.board.pieces]


def gone_first(kinds, side=0, **terms):
    game = after_table("terrain", 2, side=side, **terms)
    return game.do(side, GoFirst(True)).do(side, SelectTerrain(kinds))


@pytest.mark.parametrize(("kind", "most"), CAPS.items())
def test_each_cap(kind, most):
    game, other = at_selection(), "field" if kind == "marsh" else "marsh"
    assert game.refusal(0, SelectTerrain((kind,) * (most + 1))).part == kind
    assert game.do(0, SelectTerrain((kind,) * most + (other,))).turn == ("selection", (1,))


def test_two_to_five_pieces():
    game, kinds = at_selection(), tuple(CAPS)
    assert {game.refusal(0, SelectTerrain(kinds[:count])).part for count in (0, 1, 6)} == {"total"}
    select(game, kinds[:2], kinds[:5], *won_by(0))
    assert [len(force.to_place) for force in game.sides] == [2, 5]


def test_unknown_terrain_is_refused():
    assert at_selection().refusal(0, SelectTerrain(("field", "volcano"))).code == "pregame.unknown-terrain"


def test_r19_caps_are_per_player():
    kinds = ("forest", "forest", "forest", "built-up")
    assert [force.to_place for force in select(at_selection(), kinds, kinds, *won_by(0)).sides] == [kinds] * 2


@either_side
def test_r20_the_loser_of_the_river_must_replace_it_if_left_with_one_piece(side):
    game = select(at_selection(), ["river", "field"], ["river", "field"], *won_by(1 - side))
    assert game.turn == ("replacement", (side,))
    assert game.refusal(side, PickReplacements(())).part == "total"
    assert game.refusal(side, PickReplacements(("marsh", "marsh"))).part == "total"
    assert game.refusal(side, PickReplacements(("river",))).part == "river"
    game.do(side, PickReplacements(("marsh",)), *won_by(0))
    assert set(game.sides[side].to_place) == {"field", "marsh"}
    assert set(game.sides[1 - side].to_place) == {"field", "river"}


def test_r20_with_two_left_a_replacement_is_optional_and_keeps_to_the_caps():
    game = select(at_selection(), ["river", "field"], ["river", "marsh", "marsh"], *won_by(0))
    assert game.refusal(1, PickReplacements(("marsh",))).part == "marsh"
    assert game.do(1, PickReplacements(()), *won_by(0)).sides[1].to_place == ("marsh", "marsh")


def test_r19_option_a_shared_cap_may_be_met():
    game = select(at_selection(house_rules=SHARED), ["field"] * 2, ["field"] * 2, *won_by(0))
    assert game.turn == ("piece", (0,))


def test_r19a_the_loser_gives_up_only_the_excess():
    game = select(at_selection(house_rules=SHARED), ["field"] * 3, ["field"] * 3, *won_by(0))
    assert [len(force.to_place) for force in game.sides] == [3, 1]
    for bad in ((), ("field",), ("forest",) * 3):
        assert game.refusal(1, PickReplacements(bad)).part in ("total", "field")
    assert len(game.do(1, PickReplacements(("forest",) * 2), *won_by(0)).sides[1].to_place) == 3


def test_r19a_each_kind_has_its_roll_off_and_the_host_replaces_first():
    kinds = ["river", "built-up"]
    game = select(at_selection(house_rules=SHARED), kinds, kinds, *won_by(0), *won_by(1))
    assert game.turn == ("replacement", (0,))
    assert game.do(0, PickReplacements(("marsh",))).turn == ("replacement", (1,))
    game.do(1, PickReplacements(("marsh",)), *won_by(0))
    assert [set(force.to_place) for force in game.sides] == [{"river", "marsh"}, {"built-up", "marsh"}]


@either_side
def test_each_face_of_the_terrain_table(side):
    turns = [after_table("terrain", face, side=side).turn for face in range(1, 7)]
    assert turns == [("selection", (0, 1))] + [("going-first", (side,))] * 5


@either_side
def test_r21_going_first_is_in_the_open_places_everything_and_keeps_the_river(side):
    game, other = gone_first(("forest", "river", "field"), side), 1 - side
    assert game.sides[side].selection == ("forest", "river", "field")
    assert game.refusal(other, SelectTerrain(("field", "field"))).code == "pregame.not-your-move"
    assert (owners(game), game.turn) == ([side] * 3, ("selection", (other,)))
    assert game.refusal(side, SelectTerrain(("field", "field"))).code == "pregame.not-your-move"
    assert game.refusal(other, SelectTerrain(("river", "field"))).part == "river"
    game.do(other, SelectTerrain(("field", "field")))
    assert (owners(game), game.board.step) == ([side] * 3 + [other] * 2, "plans")


def test_r21_going_first_may_be_declined():
    assert after_table("terrain", 6).do(0, GoFirst(False)).turn == ("selection", (0, 1))


def test_r21_option_r21a_the_bid_is_enough_and_is_not_one_of_the_three():
    bids = dict.fromkeys(["terrain", "ninja", "weapons", "shinobi"], 100)
    game = after_bids({}, bids, house_rules=("bid-goes-first",)).do(1, RollTables(), 1, 1, 1)
    assert (game.turn, set(game.sides[1].tables)) == (("going-first", (1,)), {"ninja", "weapons", "shinobi"})


def test_r21_option_a_tied_bid_is_not_enough():
    game = after_bids({"terrain": 100}, {"terrain": 100}, house_rules=("bid-goes-first",))
    assert game.turn == ("selection", (0, 1))


def test_r21b_a_removed_or_discarded_piece_still_counts_against_a_shared_cap():
    game = gone_first(("river", "built-up"), house_rules=SHARED).do(0, RollForPiece("river"), 1)
    discard_next(game.do(0, Place(River(((30, 0), (30, 48)))), 6).do(1, RemovePiece()))
    for kind in ("river", "built-up"):
        assert game.refusal(1, SelectTerrain((kind, "field"))).part == kind


@pytest.mark.parametrize(("winner", "order"), [(0, [0, 1, 0, 1, 1, 1]), (1, [1, 0, 1, 0, 1, 1])])
def test_r22_they_alternate_and_whoever_has_pieces_left_finishes(winner, order):
    game = select(at_selection(), ["field"] * 2, ["field"] * 4, *won_by(winner))
    assert (owners(game), game.board.step) == (order, "plans")


def test_r22_a_tied_roll_off_is_rolled_again():
    assert select(at_selection(), ["field"] * 2, ["field"] * 2, 3, 3, 6, 6, 1, 2).turn == ("piece", (1,))


def test_only_a_piece_that_is_left_can_be_rolled_for():
    game = select(at_selection(), ["field"] * 2, ["marsh"] * 2, *won_by(0))
    assert {game.refusal(0, RollForPiece(kind)).part for kind in ("marsh", "volcano")} == {"kind"}

import pytest

from pregame.rules.allocation import SealBids
from pregame.rules.tables import ChooseTables, RollTables
from tests.pregame.rules.playing import after_bids, at_allocation

AREAS = ["shinobi", "logistics", "subversion", "weapons", "ninja", "dirty-tricks", "terrain"]
FOUR = dict.fromkeys(AREAS[:4], 100)


@pytest.mark.parametrize("koku", [0, 100, 101, 599, 600])
def test_r12_any_whole_bid_from_100_to_the_chest(koku):
    game = after_bids({"ninja": koku}, {})
    assert game.sides[0].bids == dict.fromkeys(AREAS, 0) | {"ninja": koku}


@pytest.mark.parametrize("koku", [1, 99, -1, -100])
def test_a_bad_bid_is_refused_beside_its_area(koku):
    assert at_allocation().refusal(0, SealBids({"terrain": 100, "ninja": koku})).part == "ninja"


@pytest.mark.parametrize("koku", [100.5, 100.0, True, False, float("nan"), "100", None])
def test_a_bid_is_a_whole_number(koku):
    assert at_allocation().refusal(0, SealBids({"ninja": koku})).code == "engine.ill-formed"


def test_bids_too_long_to_print_are_refused():
    assert (
        at_allocation().refusal(0, SealBids(dict.fromkeys(AREAS, 10**4300 - 1))).code == "pregame.bid-absurd"
    )


def test_an_unknown_area_is_refused():
    assert at_allocation().refusal(0, SealBids({"magic": 100})).code == "pregame.unknown-area"


def test_the_sum_is_held_to_ones_own_chest():
    game = at_allocation(chests=(2, 6))
    assert game.refusal(0, SealBids({"ninja": 100, "terrain": 101})).part == "total"
    assert game.do(0, SealBids({"ninja": 100, "terrain": 100})).turn == ("allocation", (1,))


def test_the_option_of_steps_of_25():
    game = at_allocation(house_rules=("steps-of-25",))
    assert {game.refusal(0, SealBids({"ninja": koku})).part for koku in (75, 101, 110, 124, 126)} == {"ninja"}
    assert game.do(0, SealBids({"ninja": 125})).turn == ("allocation", (1,))


def test_a_sealed_allocation_may_change_until_the_other_seals():
    game = at_allocation().do(0, SealBids({"ninja": 100})).do(0, SealBids({"weapons": 200}))
    game.do(1, SealBids({}))
    assert game.sides[0].bids == dict.fromkeys(AREAS, 0) | {"weapons": 200}
    assert game.refusal(0, SealBids({})).code == "engine.not-now"


def test_the_higher_bid_wins_and_a_tie_wins_for_nobody():
    game = after_bids(
        {"ninja": 101, "weapons": 100, "terrain": 100}, {"ninja": 100, "weapons": 101, "terrain": 100}
    )
    assert [force.to_roll for force in game.sides] == [("ninja",), ("weapons",)]


def test_r13_three_areas_need_no_choice():
    assert after_bids(dict.fromkeys(AREAS[:3], 100), {}).turn == ("tables", (0,))


def test_r13_nobody_rolls_before_the_choice_and_the_rest_lapse():
    game = after_bids(FOUR | {"logistics": 200}, {"logistics": 100, "ninja": 100})
    assert game.refusal(1, RollTables()).code == "pregame.not-your-move"
    assert game.refusal(0, RollTables()).code == "engine.not-now"
    game.do(0, ChooseTables(("weapons", "shinobi", "subversion")))
    game.do(1, RollTables(), 1).do(0, RollTables(), 1, 2, 3)
    assert [force.tables for force in game.sides] == [
        {"shinobi": 1, "subversion": 2, "weapons": 3},
        {"ninja": 1},
    ]


@pytest.mark.parametrize(
    "areas",
    [[], AREAS[:2], AREAS[:4], [*AREAS[:2], "ninja"], [*AREAS[:3], "magic"], [*AREAS[:2], "shinobi"]],
)
def test_r13_exactly_three_of_the_areas_won(areas):
    assert after_bids(FOUR, {}).refusal(0, ChooseTables(tuple(areas))).part == "areas"

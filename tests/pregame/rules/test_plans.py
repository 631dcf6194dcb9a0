"""R31 and R32."""

import itertools

import pytest

from pregame.rules import cover
from pregame.rules.dirty_tricks import SendToGarrison
from pregame.rules.plans import SealPlans, troops_for
from pregame.rules.shapes import Ellipse, River
from pregame.rules.state import Ambush, FlankMarch, Guides, Woodpecker
from tests.pregame.rules.playing import (
    NOT_PLACES,
    after_table,
    army,
    at_plans,
    deploy,
    on_to_plans,
    seal_plans,
    set_makus,
    won_by,
)

# Every army of three clans of two is numbered alike.
HATAMOTO, A, A1, A2, B, B1, B2, C, C1, C2 = range(1, 11)
WOOD = [("forest", Ellipse(36, 24, 8, 8))]


def seals(game, *plans, side=0):
    return game.fork().do(side, SealPlans(plans)).state.secrets[side].plans == plans


def refusal(game, *plans, side=0):
    return game.refusal(side, SealPlans(plans))


def test_both_players_pass_through_the_step_with_no_stratagem():
    assert at_plans().turn == ("plans", (0, 1))


def test_there_is_one_plan_for_each_stratagem_brought():
    game = at_plans(["flank-march", "feigned-flight"], terrain=WOOD)
    march = FlankMarch(A, "left")
    assert seals(game, march, None)
    assert refusal(game, march).code == "pregame.plans-miscounted"
    assert refusal(game, Guides(A, 1), None).code == "pregame.plan-not-brought"
    assert refusal(game, None, march).code == "pregame.plan-not-brought"
    assert refusal(game, FlankMarch(A, "rear"), None).part == "where0"


def test_r31b_a_stratagem_may_be_given_up():
    assert seals(at_plans(["ambush", "flank-march"], terrain=WOOD), None, None)


@pytest.mark.parametrize("kind", ["forest", "built-up", "steep-hill", "gentle-hill"])
def test_what_can_hide_troops(kind):
    game = at_plans(["ambush", "woodpecker"], terrain=[(kind, WOOD[0][1])])
    assert seals(game, Ambush(A, 1, "in", (36, 22)), Woodpecker(B, 1))


@pytest.mark.parametrize(
    "piece",
    [
        *((kind, WOOD[0][1]) for kind in ("field", "marsh", "rice-paddy")),
        ("river", River(((36, 0), (36, 48)))),
    ],
)
def test_what_cannot_hide_troops_can_still_have_guides(piece):
    game = at_plans(["ambush", "woodpecker"], ["guides"], [piece])
    assert refusal(game, Ambush(A, 1, "in", (36, 22)), None).code == "pregame.no-cover"
    assert refusal(game, None, Woodpecker(A, 1)).code == "pregame.no-cover"
    assert seals(game, Guides(A, 1), side=1)


@pytest.mark.parametrize("number", [0, 2, -1])
def test_a_plan_needs_a_piece_on_the_table(number):
    assert refusal(at_plans(["guides"], terrain=WOOD), Guides(A, number)).code == "pregame.piece-not-on-table"


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("how", "good", "bad"),
    [("in", [24, 20], [24.05, 26, 19.9]), ("behind", [19.9, 14], [13.9, 22, 30])],
)
def test_r31_r31a_an_ambush_is_in_its_own_half_in_the_piece_or_up_to_six_behind(side, how, good, bad):
    def ambush(y):
        return Ambush(A, 1, how, (36, 48 - y if side else y))

    game = at_plans(["ambush"], ["ambush"], WOOD)
    assert all(seals(game, ambush(y), side=side) for y in good)
    assert {refusal(game, ambush(y), side=side).part for y in bad} == {"x0"}


def test_r31a_a_spot_in_one_piece_is_not_behind_another():
    game = at_plans(["ambush"], terrain=[*WOOD, ("forest", Ellipse(36, 17, 4, 4))])
    assert refusal(game, Ambush(A, 1, "behind", (36, 17))).part == "x0"
    assert seals(game, Ambush(A, 2, "in", (36, 17)))


def test_a_piece_that_only_touches_ones_half_cannot_be_ambushed_in():
    for angle, across in itertools.product(range(0, 180, 12), (12, 7.3, 5.1)):
        board = at_plans(terrain=[("forest", Ellipse(30, 24 + across / 2, across, across, angle))]).board
        assert [how for _, how in cover.ambush_places(board, 0)] == ["behind"]


def test_a_spot_is_still_good_when_rounded_to_tenths():
    # (37.45, 17.45) is just inside the piece, and rounds outwards on both axes.
    game = at_plans(["ambush"], terrain=[("forest", Ellipse(36, 16, 4.11, 4.11))])
    assert seals(game, Ambush(A, 1, "in", (37.5, 17.5)))


@pytest.mark.parametrize("spot", [None, *((number, 22) for number in NOT_PLACES)])
def test_an_ambush_needs_a_real_spot(spot):
    assert refusal(at_plans(["ambush"], terrain=WOOD), Ambush(A, 1, "in", spot)).part == "x0"


def test_r31a_woodpecker_keeps_wholly_out_of_the_enemys_zone():
    shapes = [Ellipse(20, 34, 4, 4), Ellipse(40, 34.1, 4, 4), Ellipse(3, 44, 6, 6), Ellipse(68.9, 44, 6, 6)]
    game = at_plans(["woodpecker"], ["woodpecker"], [("forest", shape) for shape in shapes])
    assert all(seals(game, Woodpecker(A, number)) for number in (1, 3))
    assert {refusal(game, Woodpecker(A, number)).ruling for number in (2, 4)} == {"R31a"}
    assert seals(game, Woodpecker(A, 2), side=1)


def test_r31b_only_an_ambush_takes_a_unit_and_never_the_hatamoto():
    game = at_plans(["ambush", "flank-march"], terrain=WOOD)
    assert seals(game, Ambush(A1, 1, "in", (36, 22)), None)
    assert refusal(game, None, FlankMarch(A1, "left")).part == "troops1"
    assert {refusal(game, Ambush(id, 1, "in", (36, 22)), None).part for id in (HATAMOTO, 0, 99)} == {
        "troops0"
    }


@pytest.mark.parametrize(("first", "second"), [(A, A), (A1, A), (A, A1), (A1, A1)])
def test_no_unit_is_held_back_by_two_plans(first, second):
    plans = (Ambush(id, 1, "in", (36, 22)) for id in (first, second))
    assert refusal(at_plans(["ambush"] * 2, terrain=WOOD), *plans).code == "pregame.troops-held"


def test_guides_hold_nobody_back():
    assert seals(at_plans(["flank-march", "guides"], terrain=WOOD), FlankMarch(A, "left"), Guides(A, 1))
    assert seals(at_plans(["guides"], terrain=WOOD, clans=[1]), Guides(A, 1))


def test_one_clan_must_start_on_the_table():
    marches = (FlankMarch(A, "left"), FlankMarch(B, "right"))
    assert seals(at_plans(["flank-march"] * 2), *marches)
    assert refusal(at_plans(["flank-march"] * 2, clans=[2, 2]), *marches).code == "pregame.no-clan-on-table"


def test_r31b_one_unit_keeps_its_clan_on_the_table():
    game = at_plans(["ambush"] * 2, terrain=WOOD, clans=[2])
    first, second = (Ambush(id, 1, "in", (36, 22)) for id in (A1, A2))
    assert seals(game, first, None)
    assert refusal(game, first, second).code == "pregame.no-clan-on-table"
    assert (troops_for(game.sides[0], "ambush"), troops_for(game.sides[0], "flank-march")) == ([A1, A2], [])


def test_r32_a_delayed_clan_is_in_no_plan_and_is_not_on_the_table():
    rival = army(clans=[2, 2], stratagems=["ambush", "guides"])
    game = on_to_plans(after_table("dirty-tricks", 6, 1, rival=rival), WOOD)
    assert refusal(game, Ambush(A1, 1, "in", (36, 26)), None, side=1).ruling == "R32"
    assert refusal(game, None, Guides(A, 1), side=1).ruling == "R32"
    assert refusal(game, Ambush(B, 1, "in", (36, 26)), None, side=1).code == "pregame.no-clan-on-table"


def test_r17a_an_emptied_clan_is_in_no_plan_and_is_not_on_the_table():
    game = after_table("dirty-tricks", 4, rival=army(clans=[1, 1], stratagems=["flank-march"]))
    on_to_plans(game.do(1, SendToGarrison(A1)))
    assert refusal(game, FlankMarch(A, "left"), side=1).ruling == "R17a"
    assert refusal(game, FlankMarch(game.clan(1, "B").id, "left"), side=1).code == "pregame.no-clan-on-table"


def test_r31c_on_the_real_table_a_plan_names_only_its_piece():
    game = at_plans(["ambush", "woodpecker"], terrain=[("forest", None)], real_table=True)
    assert seals(game, Ambush(A, 1, "behind"), Woodpecker(B, 1))
    assert refusal(game, Ambush(A, 1, "in", (36, 22)), None).part == "where0"


def test_r32_units_held_back_are_plainly_absent():
    game = at_plans(["flank-march", "ambush"], ["guides"], WOOD)
    seal_plans(game, [FlankMarch(C, "left"), Ambush(A2, 1, "in", (36, 22))], [Guides(A, 1)])
    assert [force.held_back for force in set_makus(game, *won_by(0)).sides] == [(A2, C1, C2), ()]


@pytest.mark.parametrize(
    ("first", "second", "revealed"),
    [
        (Ambush(A, 1, "in", (36, 22)), Woodpecker(B, 1), True),
        (Ambush(A, 1, "in", (36, 22)), Ambush(B1, 1, "in", (36, 26)), True),
        (Woodpecker(A, 1), Woodpecker(B, 1), True),
        (Woodpecker(A, 1), Woodpecker(B, 2), False),
        (Woodpecker(A, 1), Guides(B, 1), False),
        (Ambush(A, 1, "behind", (36, 18)), Woodpecker(B, 1), False),
    ],
)
def test_r31_r31a_rival_plans_in_one_piece_are_revealed_after_deployment(first, second, revealed):
    terrain = [*WOOD, ("forest", Ellipse(12, 24, 4, 4))]
    game = at_plans([first.stratagem, "flank-march"], [second.stratagem], terrain)
    set_makus(seal_plans(game, [first, FlankMarch(C, "left")], [second]), *won_by(0))
    assert [force.revealed for force in game.sides] == [(), ()]
    assert [force.revealed for force in deploy(game).sides] == [(first,) * revealed, (second,) * revealed]

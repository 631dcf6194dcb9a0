"""The computer standing in for a player (R115 to R117). The soak checks its terrain as it does a player's."""

import random
from dataclasses import asdict, replace

import pytest

from core.engine.dice import GivenDice, RandomDice, RollNeeded
from pregame.rules import cover
from pregame.rules.delegation import Delegate, StandIn, duties_left
from pregame.rules.deployment import SetMaku
from pregame.rules.game import PREGAME
from pregame.rules.placement import AskToDiscard
from pregame.rules.plans import SealPlans
from pregame.rules.selection import SelectTerrain
from pregame.rules.shapes import Ellipse
from pregame.rules.state import DUTIES, FlankMarch
from tests.pregame.rules import soak
from tests.pregame.rules.geometry import check_terrain
from tests.pregame.rules.playing import (
    after_table,
    army,
    at_allocation,
    at_placement,
    at_plans,
    at_reply,
    at_selection,
    seal_plans,
)

EVERYTHING = Delegate(DUTIES)
HORSE = [["mounted-samurai"] * 2] * 2


def play_on(game, *faces, seed=0):
    """Makes the unasked moves, as the engine does: with exactly these dice, or else with any."""
    rng = random.Random(seed)
    dice = GivenDice(faces) if faces else RandomDice(rng)
    while due := [(side, move) for side in (0, 1) if (move := PREGAME.unasked(seen(game, side), rng))]:
        game.state, events = PREGAME.apply(game.state, *due[0], dice)
        game.events = [*game.events, *events]
    assert not faces or dice.left == []
    return game


def seen(game, viewer):
    return PREGAME.view(game.state, viewer)


def laid_out(game, seed=0):
    return play_on(game.do(0, EVERYTHING).do(1, EVERYTHING), seed=seed)


@pytest.mark.parametrize("number", range(14))
def test_it_lays_a_legal_table_and_leaves_only_the_plans_to_the_players(number):
    terms = soak.terms_for(number)
    game = at_selection(army(clans=HORSE), table=terms.table, house_rules=terms.house_rules)
    laid_out(game, number)
    assert game.turn == ("plans", (0, 1))
    assert all(2 <= sum(piece.owner == side for piece in game.board.pieces) <= 5 for side in (0, 1))
    check_terrain((terms.table.width, terms.table.depth), [asdict(piece) for piece in game.board.pieces])
    play_on(seal_plans(game))
    assert game.board.step == "deployment" and all(force.maku for force in game.sides)


def test_it_nearly_always_leaves_both_sides_an_ambush():
    games = [laid_out(at_selection(army(clans=HORSE)), seed) for seed in range(25)]
    assert sum(bool(cover.ambush_places(game.board, side)) for game in games for side in (0, 1)) >= 48


@pytest.mark.parametrize("roll", [1, 2, 3, 5, 6])
@pytest.mark.parametrize("side", [0, 1])
def test_r116_it_finds_cover_in_every_zone_but_the_far_edge(side, roll):
    game = play_on(at_placement(roll, side).do(side, Delegate(("terrain",))), 1)
    assert (game.board.pieces[0], "in") in cover.ambush_places(game.board, side)


def test_r116_horse_spare_the_only_cover_in_their_half_and_no_other():
    for y, fate in (18, "standing"), (29, "removed"):
        game = at_reply(6, Ellipse(36, y, 8, 6), roll=6 if y < 24 else 3, side=1)
        horse = replace(game.sides[0], army=army(clans=HORSE))
        game.state = game.state.with_force(0, horse)
        assert play_on(game.do(0, Delegate(("replies",)))).board.pieces[0].fate == fate


@pytest.mark.parametrize("side", [0, 1])
def test_r116_neither_stratagems_nor_plans_make_any_difference(side):
    outside = []
    for stratagems in (), ("ambush", "woodpecker"), ("flank-march",):
        armies = [army(stratagems=stratagems), army()]
        game = laid_out(at_selection(*(armies[::-1] if side else armies)))
        plans = (FlankMarch(game.clan(side, "A").id, "left"),) if "flank-march" in stratagems else None
        game.do(side, SealPlans(plans or (None,) * len(stratagems))).do(1 - side, SealPlans(()))
        outside.append((game.events, seen(game, 1 - side), play_on(game).sides[side].maku))
    assert outside[0] == outside[1] == outside[2]


def test_its_selection_is_sealed_like_a_players():
    games = [play_on(at_selection().do(0, EVERYTHING), seed=seed) for seed in (1, 2)]
    assert games[0].state.secrets[0].selection != games[1].state.secrets[0].selection
    assert (games[0].events, seen(games[0], 1)) == (games[1].events, seen(games[1], 1))


def test_r115_a_sealed_selection_stands():
    game = laid_out(at_selection().do(0, SelectTerrain(("field", "marsh"))))
    assert sorted(piece.kind for piece in game.board.pieces if piece.owner == 0) == ["field", "marsh"]


def test_it_goes_first_and_stops_at_a_reply_that_was_kept():
    game = after_table("terrain", 2).do(0, Delegate(("terrain",)))
    play_on(game, 3, 1, 1, 5)
    assert (game.board.goes_first, game.turn, len(game.board.pieces)) == (0, ("reply", (1,)), 2)


def test_replies_cover_a_request_to_discard():
    game = at_placement(3, real_table=True).do(1, Delegate(("replies",))).do(0, AskToDiscard())
    assert play_on(game).board.pieces[0].fate == "discarded"


def test_r117_on_the_real_table_it_names_no_position_and_moves_nothing():
    for seed in range(5):
        game = play_on(seal_plans(laid_out(at_selection(real_table=True), seed)))
        assert game.board.step == "deployment" and "moved" not in {event.kind for event in game.events}
        assert not any(piece.placed for piece in game.board.pieces)


def test_what_is_not_yet_done_can_be_taken_back():
    game = laid_out(at_selection()).do(1, Delegate(take_back=DUTIES))
    assert str(game.events[-1].message.worded(who="B")) == "B takes their maku back from the computer."
    assert play_on(seal_plans(game)).turn == ("maku", (1,))
    assert game.refusal(0, Delegate(take_back=DUTIES)).code == "pregame.not-your-move"


def test_handing_over_twice_says_so_once():
    game = at_selection().do(0, Delegate(("maku",))).do(0, Delegate(("maku",)))
    assert [event.kind for event in game.events].count("delegated") == 1


def test_the_duties_that_are_left():
    assert duties_left(at_allocation().board, 0) == ()
    assert duties_left(at_selection().board, 0) == DUTIES
    assert duties_left(at_plans().board, 0) == ("maku",)
    board = seal_plans(at_plans()).do(0, SetMaku((36, 6))).board
    assert [duties_left(board, side) for side in (0, 1)] == [(), ("maku",)]


def test_a_move_that_waits_for_a_real_die_is_the_same_after_its_duty_is_taken_back():
    game = at_placement(3).do(0, EVERYTHING)
    with pytest.raises(RollNeeded):
        PREGAME.apply(game.state, 0, StandIn(7), GivenDice())
    regretted = game.fork().do(0, Delegate(take_back=DUTIES))
    assert regretted.do(0, StandIn(7), 1).board.pieces == game.do(0, StandIn(7), 1).board.pieces

"""Games that differ in one player's secret look the same to everyone else, up to the reveal point."""

import pytest

from pregame.rules.allocation import SealBids
from pregame.rules.game import PREGAME
from pregame.rules.plans import SealPlans
from pregame.rules.selection import SelectTerrain
from pregame.rules.shapes import Ellipse
from pregame.rules.state import Ambush, FlankMarch, Guides, Secrets, Woodpecker
from tests.pregame.rules.playing import (
    Game,
    army,
    at_allocation,
    at_selection,
    bring,
    deploy,
    on_to_plans,
    set_makus,
    won_by,
)

A, B = 2, 5
TERRAIN = [("forest", Ellipse(36, 24, 8, 8)), ("forest", Ellipse(12, 24, 8, 8))]
pytestmark = pytest.mark.parametrize("side", [0, 1])


def outside(game, side):
    """All that the opponent and a spectator get."""
    views = [PREGAME.view(game.state, viewer) for viewer in (1 - side, None)]
    return game.events, [(view, PREGAME.moves(view), PREGAME.moment(view)) for view in views]


def assert_alike(games, side):
    assert len({repr(game.state.secrets[side]) for game in games}) == len(games)
    assert [outside(game, side) for game in games[1:]] == [outside(games[0], side)] * (len(games) - 1)


def assert_same_refusals(games, side, actions):
    for action in actions:
        refusals = (game.refusal(1 - side, action) for game in games)
        assert len({(each.message, each.part, each.ruling) for each in refusals}) == 1


def sealing(game, side, *runs):
    games = [game.fork() for _ in runs]
    for each, actions in zip(games, runs, strict=True):
        for action in actions:
            each.do(side, action)
    return games


def planning(side, stratagems, rivals=()):
    armies = [army(stratagems=stratagems), army(stratagems=rivals)]
    return on_to_plans(at_selection(*(armies[::-1] if side else armies)), TERRAIN)


def test_a_player_sees_their_own_secrets_and_a_spectator_none(side):
    state = at_allocation().do(side, SealBids({"ninja": 123})).state
    assert PREGAME.view(state, side).secrets.bids["ninja"] == 123
    assert PREGAME.view(state, None).secrets == Secrets()


def test_a_list_until_both_are_in(side):
    oda, mori, hojo = bring(army("oda")), bring(army("mori", [1])), bring(army("hojo"))
    games = sealing(Game(), side, [oda], [mori], [oda, mori, hojo])
    assert_alike(games, side)
    assert_same_refusals(games, side, [bring(army(clans=[])), SealBids({})])


def test_r9_stratagems_notes_and_the_lists_own_limit_after_the_muster(side):
    lists = [army(), army(stratagems=["ambush", "guides"]), army(notes="Left hook"), army(limit=500)]
    games = sealing(Game(), side, *([bring(each)] for each in lists))
    assert_alike([game.do(1 - side, bring(army()), 1, 2, 3, 4) for game in games], side)


def test_bids_until_both_are_sealed(side):
    none, ninja, weapons = SealBids({}), SealBids({"ninja": 600}), SealBids({"weapons": 100})
    games = sealing(at_allocation(), side, [none], [ninja], [ninja, none, weapons])
    assert_alike(games, side)
    assert_same_refusals(games, side, [SealBids({"ninja": 99}), SealBids({"ninja": 601}), SealPlans(())])
    assert games[1].do(1 - side, none).sides[side].bids["ninja"] == 600


@pytest.mark.parametrize("house_rules", [(), ("caps-per-table",)])
def test_r22_terrain_until_both_have_selected(side, house_rules):
    wet, dry, mixed = map(SelectTerrain, [("river", "marsh"), ("field",) * 4, ("field", "forest")])
    games = sealing(at_selection(house_rules=house_rules), side, [wet], [dry], [wet, dry, mixed])
    assert_alike(games, side)
    assert_same_refusals(games, side, map(SelectTerrain, [("river",), ("river",) * 2, ("field",) * 5]))
    assert games[0].do(1 - side, wet, *won_by(side)).turn == ("replacement", (1 - side,))


def test_who_is_held_back_until_deployment_begins(side):
    first, second, none = (SealPlans((plan,)) for plan in (Woodpecker(A, 1), Woodpecker(B, 2), None))
    games = sealing(planning(side, ["woodpecker"], ["woodpecker"]), side, [first], [second], [first, none])
    games.append(planning(side, [], ["woodpecker"]).do(side, SealPlans(())))
    assert_alike(games, side)
    assert_same_refusals(games, side, [SealPlans(()), SealPlans((Woodpecker(A, 3),))])
    assert_alike([game.do(1 - side, first) for game in games], side)
    assert_alike([set_makus(game, *won_by(0)) for game in games[2:]], side)


@pytest.mark.parametrize(
    "plans",
    [
        [
            [FlankMarch(A, "left")],
            [FlankMarch(A, "right")],
            [Woodpecker(A, 1)],
            [Ambush(A, 1, "in", (36, 24))],
            [Ambush(A + 2, 1, "in", (36, 24)), Ambush(A + 1, 1, "in", (37, 24))],
            [Guides(B, 2), Woodpecker(A, 1)],
        ],
        [[], [None], [Guides(A, 1)], [Guides(B, 2), None]],
    ],
)
def test_r32_why_and_where_stay_secret_into_the_battle(side, plans):
    games = []
    for own in plans:
        game = planning(side, [plan.stratagem if plan else "feigned-flight" for plan in own], ["woodpecker"])
        game.do(side, SealPlans(tuple(own))).do(1 - side, SealPlans((Woodpecker(B, 2),)))
        games.append(deploy(set_makus(game, *won_by(0))))
    assert_alike(games, side)


def test_r31_a_clash_shows_only_after_deployment(side):
    runs = ([SealPlans((Woodpecker(A, piece),))] for piece in (1, 2))
    games = sealing(planning(side, ["woodpecker"], ["woodpecker"]), side, *runs)
    for game in games:
        set_makus(game.do(1 - side, SealPlans((Woodpecker(A, 1),))), *won_by(0))
    assert_alike(games, side)
    assert [deploy(game).sides[side].revealed for game in games] == [(Woodpecker(A, 1),), ()]

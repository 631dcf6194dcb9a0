import pytest

from core.text.messages import Message
from pregame.rules.deployment import Deployed, SetMaku, order_of_deployment
from pregame.rules.plans import SealPlans
from pregame.rules.shapes import Box, Table
from pregame.rules.state import FlankMarch
from pregame.rules.tables import RollTables
from pregame.rules.zones import deployment_zone
from tests.pregame.rules.playing import (
    IKKO_IKKI,
    NOT_PLACES,
    after_bids,
    after_table,
    army,
    at_plans,
    at_selection,
    on_to_plans,
    seal_plans,
    set_makus,
    won_by,
)

A_CLAN = Message("pregame.deploy-clan")


def order(game):
    return order_of_deployment(game.board)


def test_each_zone_is_12_deep_and_stops_6_short_of_the_sides():
    zones = [deployment_zone(Table(72, 48), side) for side in (0, 1)]
    assert zones == [Box(6, 0, 66, 12), Box(6, 36, 66, 48)]


@pytest.mark.parametrize(("side", "near", "far"), [(0, 1.5, 12), (1, 36, 46.5)])
def test_r29_the_maku_is_in_the_middle_third_and_ikko_ikki_set_one(side, near, far):
    game = seal_plans(on_to_plans(at_selection(IKKO_IKKI, IKKO_IKKI)))
    for spot in ((26, near), (46, far)):
        assert game.fork().do(side, SetMaku(spot)).sides[side].maku == spot
    outside = [(25.9, near), (46.1, near), (36, near - 0.1), (36, far + 0.1), None]
    for spot in (*outside, *((number, near) for number in NOT_PLACES)):
        assert game.refusal(side, SetMaku(spot)).ruling == "R29"


def test_r30_plans_then_the_maku_then_deployment():
    game = at_plans().do(0, SealPlans(()))
    assert game.refusal(0, SetMaku((36, 6))).code == "pregame.not-your-move"
    assert game.do(1, SealPlans(())).refusal(0, Deployed()).code == "engine.not-now"
    assert set_makus(game, *won_by(0)).turn == ("deployment", (0, 1))


@pytest.mark.parametrize("loser", [0, 1])
def test_r30_the_loser_of_the_roll_off_deploys_a_clan_first_and_they_alternate(loser):
    game = set_makus(seal_plans(at_plans()), 4, 4, *won_by(1 - loser))
    assert order(game) == [(loser, A_CLAN), (1 - loser, A_CLAN)] * 3


def test_r30_whoever_has_clans_left_finishes():
    game = set_makus(seal_plans(on_to_plans(at_selection(army(clans=[1])))), *won_by(0))
    assert order(game) == [(1, A_CLAN), (0, A_CLAN), (1, Message("pregame.deploy-last", count=2))]


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("face", "message"),
    [
        *((face, A_CLAN) for face in (1, 2)),
        *((face, Message("pregame.deploy-half", half=4, count=7)) for face in (3, 4, 5)),
        (6, Message("pregame.deploy-all", count=7)),
    ],
)
def test_each_face_of_the_shinobi_table(side, face, message):
    game = seal_plans(on_to_plans(after_table("shinobi", face, side=side)))
    first, second, *_ = order(set_makus(game, *(won_by(side) if face <= 2 else ())))
    assert (first, second[0]) == ((1 - side, message), side)


def test_r18_r30a_half_counts_the_hatamoto_but_nobody_held_back_or_delayed():
    rival = army(clans=[2, 3, 4], stratagems=["flank-march"])
    game = after_bids({"shinobi": 100, "dirty-tricks": 100}, {}, None, rival).do(0, RollTables(), 3, 6, 1)
    seal_plans(on_to_plans(game), [], [FlankMarch(game.clan(1, "C").id, "left")])
    assert order(set_makus(game))[0] == (1, Message("pregame.deploy-half", half=2, count=4))

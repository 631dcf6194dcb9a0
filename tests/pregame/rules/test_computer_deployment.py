"""The computer's deployment (R156, R157). It plays side 1, so its edge is the far one."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from battles.companion.rules.from_pregame import battle_after
from pregame.rules.computer import choose, planning, raising
from pregame.rules.computer.ranks import formations
from pregame.rules.computer.unveiling import turns
from pregame.rules.forces import starts_on_table
from pregame.rules.muster import ChangeTerms
from pregame.rules.ready import ready_for
from pregame.rules.scenarios import scenarios
from pregame.rules.shapes import Box, Ellipse, Table, overlap
from pregame.rules.staging import opening_board, staged
from pregame.rules.state import Ambush, FlankMarch, Guides, view
from pregame.rules.temperament import TEMPERAMENTS
from pregame.rules.terms import Terms
from tests.pregame.rules import playing
from tests.pregame.rules.playing import CATALOGUE, army, won_by

# A is horse, B is shot with spears, and C is samurai.
CLANS = [
    ["mounted-samurai"] * 2,
    ["ashigaru-yari", "ashigaru-teppo", "ashigaru-teppo"] * 2,
    ["samurai-yari"] * 2,
]
HILL = ("gentle-hill", Ellipse(46, 40, 12, 8))


def with_temperament(game, temperament):
    game.state = game.state.with_board(replace(game.board, temperament=temperament))
    return game


def deploying(temperament, terrain=(), first=1, stratagems=(), plans=(), **terms):
    game = with_temperament(playing.at_plans((), stratagems, terrain, CLANS, **terms), temperament)
    plans = [plan(game) for plan in plans]
    return playing.set_makus(playing.seal_plans(game, (), plans), *won_by(1 - first))


def by_leader(board, side=1):
    return {each.clan.leader: each for each in formations(board, side) if each.clan}


def with_force(board, side, **changes):
    sides = [replace(force, **changes) if n == side else force for n, force in enumerate(board.sides)]
    return replace(board, sides=tuple(sides))


def test_the_temperaments_deploy_differently():
    fire, mountain, wind = (by_leader(deploying(each, [HILL]).board) for each in TEMPERAMENTS)
    assert {(each.aim, each.front[1]) for each in fire.values()} == {("attack", 12)}
    assert abs(fire["A"].front[0] - 36) < 5
    assert [mountain[name].aim for name in "ABC"] == ["reserve", "hold", "hold"]
    assert mountain["A"].front[1] < 12
    assert [each.piece.kind for each in mountain.values() if each.piece] == ["gentle-hill"]
    assert [stand.unit.type for stand in mountain["B"].ranks[0]] == ["ashigaru-teppo"] * 3
    assert [wind[name].aim for name in "ABC"] == ["flank", "hold", "flank"]
    assert abs(wind["A"].front[0] - wind["C"].front[0]) > 45


@pytest.mark.parametrize("x", [8, 64])
def test_its_horse_take_the_clearer_flank(x):
    horse = by_leader(deploying("wind", [("forest", Ellipse(x, 24, 10, 10))]).board)["A"]
    assert abs(72 - horse.front[0] - x) > 45


def test_it_keeps_out_of_a_marsh():
    marsh = Ellipse(36, 37, 10, 4)
    stands = [s for each in formations(deploying("fire", [("marsh", marsh)]).board, 1) for s in each.stands]
    assert not any(overlap(stand.box.area, Box(33, 10, 39, 12).area) for stand in stands)


@pytest.mark.parametrize(("points", "table"), [(105, Table()), (800, Table(36, 24)), (4000, Table())])
@pytest.mark.parametrize("temperament", [*TEMPERAMENTS, None])
def test_every_unit_stands_in_the_zone_clear_of_the_rest_and_of_the_maku(points, table, temperament):
    game = with_temperament(playing.Game(limits=(800, points), table=table), temperament)
    game.do(1, choose(view(game.state, 1), random.Random(points))).do(0, playing.bring(army()), 1, 1, 6, 6)
    board = with_force(game.board, 1, maku=(table.width / 2, table.depth - 6))
    stands = [stand for each in formations(board, 1) for stand in each.stands]
    assert sorted(s.unit.id for s in stands) == sorted(u.id for u in starts_on_table(board.sides[1], ()))
    boxes = [stand.box for stand in stands]
    assert all(6 <= b.left < b.right <= table.width - 6 and 0 <= b.near < b.far <= 12 for b in boxes)
    boxes.append(Box(table.width / 2 - 2, 4.5, table.width / 2 + 2, 7.5))
    for one, other in combinations(boxes, 2):
        assert min(one.right, other.right) <= max(one.left, other.left) or min(one.far, other.far) <= max(
            one.near, other.near
        )


def in_scenario(id, side, temperament):
    scenario = scenarios()[id]
    board = replace(opening_board(staged(Terms(), scenario), CATALOGUE), temperament=temperament)
    game = playing.Game()
    game.state = game.state.with_board(board)
    for each in 0, 1:
        brought = ready_for(board, each, scenario.sides[each].factions[0])
        game.do(each, playing.bring(brought), *([1, 1, 6, 6] if each else []))
    return {(each.aim, each.piece and each.piece.kind) for each in by_leader(game.board, side).values()}


def test_a_scenarios_goals_come_before_its_temperament():
    assert ("attack", "palisade") in in_scenario("nagashino", 1, "mountain")
    assert ("hold", "palisade") in in_scenario("nagashino", 0, "fire")
    assert ("attack", "ford") in in_scenario("anegawa", 0, "mountain")


def test_troops_that_are_held_back_are_absent_and_their_plan_makes_no_difference():
    forest = [("forest", Ellipse(20, 30, 10, 8))]
    plans = {
        "flank-march": lambda game: FlankMarch(game.clan(1, "A").id, "left"),
        "ambush": lambda game: Ambush(game.clan(1, "A").id, 1, "in", (20, 30)),
    }
    one, other = (deploying("wind", forest, stratagems=[id], plans=[plan]) for id, plan in plans.items())
    assert set(by_leader(one.board)) == {"B", "C"}
    assert formations(one.board, 1) == formations(other.board, 1)


@pytest.mark.parametrize(
    ("first", "face", "expected"),
    [
        # The hatamoto and A, then C, then B: eleven units.
        (1, None, [("nothing", 3), ("clan", 2), ("clan", 6)]),
        (0, None, [("clan", 3), ("clan", 2), ("clan", 6)]),
        (1, 3, [("nothing", 6), ("clan", 5)]),
        (0, 3, [("half", 3), ("clan", 2), ("clan", 6)]),
        (1, 6, [("nothing", 11)]),
        (0, 6, [("all", 11)]),
    ],
)
def test_it_deploys_in_turn_and_as_the_shinobi_make_it(first, face, expected):
    board = with_force(
        deploying("fire", first=first).board, 1 - first, tables={"shinobi": face} if face else {}
    )
    assert [(turn.after, len(turn.units)) for turn in turns(board, 1, formations(board, 1))] == expected


def test_the_battle_remembers_each_clans_place_and_aim_and_the_ground():
    game = playing.deploy(deploying("mountain", [HILL]))
    views = [view(game.state, side) for side in (0, 1)]
    board = battle_after(views, computer=True).board
    plan, drawn = board.terms.plan, by_leader(game.board)
    assert plan.temperament == "mountain"
    assert [(each.kind, each.x, each.y) for each in plan.pieces] == [("gentle-hill", 26, 8)]
    for clan, name in zip(board.clans(1), "ABC", strict=True):
        post = plan.post(clan.id)
        assert ((post.x, post.y), post.aim) == (drawn[name].front, drawn[name].aim)
    assert [post.piece for post in plan.posts if post.piece] == [*board.pieces]
    assert battle_after(views).board.terms.plan is None


def test_its_temperament_outlasts_a_change_of_terms():
    game = with_temperament(playing.Game(), "wind").do(0, ChangeTerms(Terms((600, 600))))
    assert game.board.temperament == "wind"


def test_it_buys_all_five_stratagems_within_the_cap():
    board = playing.Game(limits=(1000, 1000)).board
    bought = {next(raising._stratagems(board, 1, random.Random(seed))) for seed in range(60)}
    assert {id for each in bought for id in each} == set(CATALOGUE.stratagem)
    assert {len(each) for each in bought} == {0, 1, 2}


def test_its_guides_lead_a_clan_on_the_table_through_what_lies_in_its_way():
    terrain = [("marsh", Ellipse(4, 46, 6, 3)), ("forest", Ellipse(36, 26, 10, 8))]
    game = with_temperament(playing.at_plans(terrain=terrain, clans=CLANS), "fire")
    assert planning.plan(game.board, 1, ("guides",), random.Random(1)) == (Guides(game.clan(1, "A").id, 2),)
    march, guides = planning.plan(game.board, 1, ("flank-march", "guides"), random.Random(1))
    assert march.clan != guides.clan

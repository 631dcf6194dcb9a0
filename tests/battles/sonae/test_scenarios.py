"""Sekigahara, battles of the players' own, and deployment."""

import math
import random
from collections import Counter
from dataclasses import replace
from importlib.resources import files

import pytest
from pydantic import ValidationError

from battles.sonae.rules.actions import Activate, EndTurn, Place, Ready, ShiftTerrain
from battles.sonae.rules.deployment import new_battle, snap_place
from battles.sonae.rules.scenario import Army, Lord, Scenario, read, sekigahara
from battles.sonae.rules.state import Piece, Spot
from core.engine.game import Refused
from pregame.rules.shapes import Ellipse, River, Table
from tests.battles.sonae.playing import Game, row
from tests.battles.sonae.soak import check_table, some_terrain

KOBAYAKAWA = 12
CHIEF = Lord("Chief", commander=True)


def own(*lords, **more):
    return replace(Scenario("Ours", (Army("Red", (CHIEF, *lords)), Army("Blue", (CHIEF,)))), **more)


def test_r80_sekigahara_is_set_out_as_the_rules_say():
    board = new_battle(sekigahara())
    assert [[each.lord for each in board.army(side)] for side in (0, 1)] == [
        ["Tokugawa", "Fukushima", "Kuroda", "Hosokawa", "Ii", "Matsudaira"],
        ["Ishida", "Ukita", "Konishi", "Shimazu", "Otani", "Mori"],
    ]
    assert (board.table, board.sides[board.awaited].name) == (Table(48, 36), "East")
    for each in board.sonae:
        assert each.commander == (each.lord in ("Tokugawa", "Ishida"))
        assert Counter(each.bases) == Counter(row("SSAAAQQB" + "S" * each.commander))
        assert each.quality == (4 if each.id == KOBAYAKAWA else 3)
    assert max(each.spot.y for each in board.army(0)) <= 6
    assert min(each.spot.y for each in board.army(1)) >= 30
    assert (board.sonae[KOBAYAKAWA].side, board.sonae[KOBAYAKAWA].spot) == (None, None)
    # The West looks down the table, so its right is the low x.
    mounts = {each.name: (each.kind, each.shape.x < 24) for each in board.terrain}
    assert mounts == {
        f"Mount {name}": ("steep-hill", name == "Matsuo") for name in ("Matsuo", "Sasao", "Tengu")
    }


def before_turn_three(**terms):
    return Game(new_battle(sekigahara(), **terms)).do(EndTurn()).do(EndTurn()).do(EndTurn())


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(("face", "side"), [(1, 0), (2, 0), (3, 1), (4, None), (5, None), (6, None)])
def test_r80_kobayakawa_is_rolled_for_from_the_east_s_third_turn_until_he_joins(face, side, mapped):
    game = before_turn_three(mapped=mapped).do(EndTurn(), face)
    assert game[KOBAYAKAWA].side == side
    assert game[KOBAYAKAWA].spot == (Spot(4, 18, 0) if mapped and side is not None else None)
    game.do(EndTurn()).do(EndTurn(), *[3] * (side is None))
    assert game[KOBAYAKAWA].side == (1 if side is None else side)


def test_r80a_kobayakawa_enters_at_the_nearest_free_spot_and_may_act_at_once():
    game = before_turn_three()
    game.refuses(Activate(KOBAYAKAWA, 1), "sonae.not-your-own")
    game.board = game.board.with_sonae(7, spot=Spot(4, 18, 270))
    game.do(EndTurn(), 1).do(Activate(KOBAYAKAWA, 2), 3, 4)
    assert math.dist(game[KOBAYAKAWA].spot.centre, (4, 18)) == 4.5
    assert (game.board.activation.actions, game.board.offers) == (1, 1)


@pytest.mark.parametrize(("right", "wrong"), [("quality = 4", "qualty = 4"), ("x = 28", 'x = "left"')])
def test_a_slip_in_the_data_file_is_caught(right, wrong):
    text = files("battles.sonae.rules").joinpath("sekigahara.toml").read_text("utf-8")
    with pytest.raises(ValidationError):
        read(text.replace(right, wrong))


def test_r71_three_to_nine_bases_stand_in_rows_of_three():
    board = new_battle(own(Lord("Few", 1, 0, 0, 2), Lord("Many", 9, 0, 0, 0)))
    assert [[len(row) for row in each.rows] for each in board.army(0)] == [[3, 3, 2], [3], [3, 3, 3]]


@pytest.mark.parametrize(
    ("scenario", "reason", "part"),
    [
        (own(Lord("A", 1, 1, 0, 0)), "sonae.sonae-size", "lord-0-1"),
        (own(Lord("A", 4)), "sonae.sonae-size", "lord-0-1"),
        (own(Lord("A", 10**12)), "sonae.sonae-size", "lord-0-1"),
        (own(Lord("A", 0)), "sonae.needs-samurai", "lord-0-1"),
        (own(Lord("A", bow=-1)), "sonae.negative-bases", "lord-0-1"),
        (own(Lord("A", quality=2)), "sonae.bad-quality", "lord-0-1"),
        (own(Lord(" ")), "sonae.no-name", "lord-0-1"),
        (own(Lord("A\0")), "sonae.bad-name", "lord-0-1"),
        (own(Lord("chief")), "sonae.lord-twice", "lord-0-1"),
        (own(Lord("A", spot=Spot(10, 6.1, 90))), "sonae.outside-zone", "lord-0-1"),
        (own(Lord("A", commander=True)), "sonae.one-commander", "army-0"),
        (own(*(Lord(f"{n}") for n in range(12))), "sonae.army-size", "army-0"),
        (own(armies=(Army("Red", (CHIEF,)),) * 2), "sonae.same-names", "army-1"),
        (own(title="x" * 61), "sonae.bad-name", "title"),
        (own(table=Table(23, 36)), "sonae.table-size", "table"),
        (own(last_turn=0), "sonae.last-turn", "last_turn"),
        (own(terrain=(Piece("lava", Ellipse(9, 9, 4, 4)),)), "sonae.no-such-terrain", "terrain"),
        (own(terrain=(Piece("river", Ellipse(9, 9, 4, 4)),)), "sonae.wrong-shape", "terrain"),
        (own(terrain=(Piece("river", River(((0, 0),))),)), "sonae.river-points", "terrain"),
        (own(terrain=(Piece("forest", Ellipse(9, 9, 0, 4)),)), "sonae.piece-size", "terrain"),
        (own(terrain=(Piece("forest", Ellipse(9, 9, 4, 4, math.nan)),)), "sonae.piece-angle", "terrain"),
        (own(terrain=(Piece("forest", Ellipse(49, 9, 4, 4)),)), "sonae.piece-off-table", "terrain"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_part_at_fault(scenario, reason, part):
    with pytest.raises(Refused) as refusal:
        new_battle(scenario)
    assert (refusal.value.code, refusal.value.part) == (reason, part)


@pytest.mark.parametrize("table", [Table(24, 24), Table(31, 25), Table(96, 72)])
def test_any_army_deploys_by_itself_on_any_table_with_random_terrain(table):
    for count in range(12):
        army = Army("Red", (CHIEF, *(Lord(f"{n}") for n in range(count))))
        terrain = some_terrain(table, random.Random(count))
        board = new_battle(Scenario("Ours", (army, replace(army, name="Blue")), table, terrain))
        check_table(board)
        assert len(board.terrain) >= 3
        assert all(each.spot.y <= 6 and each.spot.facing == 90 for each in board.army(0))
        assert all(each.spot.y >= table.depth - 6 and each.spot.facing == 270 for each in board.army(1))


def test_both_sides_shift_their_own_sonae_and_agree_to_the_terrain():
    game = Game(new_battle(sekigahara(), deploying=True))
    game.refuses(Place(6, (4, 4)), "sonae.not-your-own")
    game.refuses(Place(0, (4, 7)), "sonae.outside-zone")
    game.refuses(Place(0, (11, 5)), "sonae.taken", lord="Fukushima")
    game.refuses(ShiftTerrain(3, Ellipse(9, 9, 8, 8)), "sonae.no-such-piece")
    game.refuses(ShiftTerrain(0, Ellipse(99, 9, 8, 8)), "sonae.piece-off-table")
    spot = snap_place(game.board, game[0], (8, 20))
    game.do(Place(6, (4, 33)), side=1).do(Place(0, spot.centre)).do(Ready())
    assert (game[0].spot, game[6].spot) == (Spot(6, 6, 90), Spot(4, 33, 270))
    game.refuses(Place(0, (4, 4)), "engine.not-now", side=0)
    game.do(ShiftTerrain(0, Ellipse(9, 18, 8, 8))).do(Ready(), side=1)
    assert (game.board.step, game.board.awaited, game.board.terrain[0].shape.x) == ("deploy", 0, 9)
    assert game.do(Ready()).board.step == "activate"

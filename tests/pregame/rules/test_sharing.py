"""Sharing a chest among the areas that are backed (R113), and results that leave no choice (R114)."""

from dataclasses import replace

import pytest

from pregame.rules.allocation import shared
from pregame.rules.figures import AREAS
from pregame.rules.tables import RollTables
from tests.pregame.rules.playing import after_bids, after_table, army, at_allocation

THREE = ["terrain", "ninja", "shinobi"]


@pytest.mark.parametrize(
    ("backed", "exact", "house_rules", "bids"),
    [
        ([], {}, (), {}),
        (["ninja"], {}, (), {"ninja": 500}),
        (THREE, {}, (), {"shinobi": 167, "ninja": 167, "terrain": 166}),
        (THREE, {}, ("steps-of-25",), {"shinobi": 175, "ninja": 175, "terrain": 150}),
        (THREE, {"ninja": 101}, (), {"shinobi": 200, "ninja": 101, "terrain": 199}),
        (THREE, {"ninja": 0}, (), {"shinobi": 250, "terrain": 250}),
        (["ninja"], {"weapons": 120}, (), {"weapons": 120, "ninja": 380}),
        # Too much, for the rules to refuse. No area is dropped unsaid.
        (THREE, {"ninja": 350}, (), {"shinobi": 100, "ninja": 350, "terrain": 100}),
    ],
)
def test_r113_a_chest_of_500(backed, exact, house_rules, bids):
    board = at_allocation(chests=(5, 1), house_rules=house_rules).board
    assert shared(board, 0, backed, exact) == dict.fromkeys(AREAS, 0) | bids


@pytest.mark.parametrize(
    ("clans", "step", "left"),
    [([3], "selection", 2), ([["ashigaru-yari", "ronin"]], "garrison", 2), ([1, 1], "garrison", 1)],
)
def test_r114_garrison_asks_only_if_the_units_or_their_clans_differ(clans, step, left):
    game = after_table("dirty-tricks", 4, rival=army(clans=clans))
    assert (game.board.step, len(game.clan(1, "A").units)) == (step, left)


def test_r114_a_catalogue_with_no_free_unit_to_offer_asks_nothing():
    samurai = army(clans=[["ronin"]])
    game = after_bids({"logistics": 100}, {}, samurai, samurai)
    units = tuple(unit for unit in game.board.catalogue.units if unit.troops != "ashigaru")
    catalogue = game.board.catalogue.model_copy(update={"units": units})
    game.state = game.state.with_board(replace(game.board, catalogue=catalogue))
    assert game.do(0, RollTables(), 6).turn == ("selection", (0, 1))
    assert game.events[-1].message.code == "pregame.free-unit.none"

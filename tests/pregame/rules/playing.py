"""Builds a pregame at any step, by playing it there with given dice."""

import copy
from dataclasses import replace

import pytest

from armies.rules.army import Army, Clan, General, Unit
from armies.rules.catalogue import standard_catalogue
from core.engine.dice import GivenDice
from core.engine.game import Refused
from pregame.rules.allocation import SealBids
from pregame.rules.deployment import Deployed, SetMaku
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.placement import AgreeToDiscard, AskToDiscard, Place, RollForPiece
from pregame.rules.plans import SealPlans
from pregame.rules.selection import SelectTerrain
from pregame.rules.state import Piece
from pregame.rules.tables import RollTables
from pregame.rules.terms import Terms

CATALOGUE = standard_catalogue()
FACES = range(1, 7)
NOT_PLACES = [float("nan"), float("inf"), float("-inf"), 1e308, 10**300]


def army(faction="takeda", clans=(2, 2, 2), stratagems=(), **rest):
    """Each clan is a number of ashigaru units, or a list of unit types. Leaders are A, B, C..."""
    rolls = [["ashigaru-yari"] * clan if isinstance(clan, int) else clan for clan in clans]
    return Army(
        f"{faction} army",
        faction,
        general=General("", () if faction == "ikko-ikki" else (Unit(1, "hatamoto-foot"),)),
        clans=tuple(
            Clan(100 * n, "ABCDEF"[n - 1], 8, tuple(map(Unit, range(100 * n + 1, 999), roll)))
            for n, roll in enumerate(rolls, 1)
        ),
        stratagems=tuple(stratagems),
        **rest,
    )


IKKO_IKKI = army("ikko-ikki", [["peasants"] * 2, ["peasants-teppo"] * 2])


def bring(brought):
    return BringArmy(brought, CATALOGUE)


def won_by(side):
    """The two faces of a roll-off."""
    return (1, 6) if side else (6, 1)


class Game:
    def __init__(self, **terms):
        self.state = new_pregame(Terms(**terms), CATALOGUE)
        self.events = []

    @property
    def board(self):
        return self.state.board

    @property
    def sides(self):
        return self.board.sides

    @property
    def turn(self):
        return self.board.step, self.board.awaited

    def clan(self, side, leader):
        return next(clan for clan in self.sides[side].army.clans if clan.leader == leader)

    def do(self, side, action, *faces):
        """The action must roll exactly these dice."""
        dice = GivenDice(faces)
        self.state, events = PREGAME.apply(self.state, side, action, dice)
        assert dice.left == []
        self.events = [*self.events, *events]
        return self

    def refusal(self, side, action):
        """The action must be refused before any die is rolled."""
        with pytest.raises(Refused) as caught:
            PREGAME.apply(self.state, side, action, GivenDice())
        return caught.value

    def fork(self):
        return copy.copy(self)


def at_allocation(first=None, second=None, generals=(1, 1), chests=(6, 6), **terms):
    game = Game(**terms).do(0, bring(first or army()))
    return game.do(1, bring(second or army()), *generals, *chests)


def after_bids(first_bids, second_bids, *armies, **terms):
    return at_allocation(*armies, **terms).do(0, SealBids(first_bids)).do(1, SealBids(second_bids))


def after_table(area, *faces, side=0, own=None, rival=None, **terms):
    """`side` won only this area, and has rolled its table."""
    sides = [({area: 100}, own), ({}, rival)]
    bids, armies = zip(*(sides[::-1] if side else sides), strict=True)
    return after_bids(*bids, *armies, **terms).do(side, RollTables(), *faces)


def at_selection(*armies, **terms):
    return after_bids({}, {}, *armies, **terms)


def select(game, first, second, *faces):
    return game.do(0, SelectTerrain(tuple(first))).do(1, SelectTerrain(tuple(second)), *faces)


def at_placement(roll, side=0, kind="forest", **terms):
    """`side` has rolled for the first piece. Every other piece is a field."""
    kinds = [(kind, "field"), ("field", "field")]
    game = select(at_selection(**terms), *(kinds[::-1] if side else kinds), *won_by(side))
    return game.do(side, RollForPiece(kind), roll)


def at_reply(face, shape, roll=3, **rest):
    game = at_placement(roll, **rest)
    return game.do(game.board.awaited[0], Place(shape), face)


def discard_next(game):
    (side,) = game.board.awaited
    game.do(side, RollForPiece(game.sides[side].to_place[0]), 1)
    return game.do(side, AskToDiscard()).do(1 - side, AgreeToDiscard())


def on_to_plans(game, terrain=()):
    """From the selection step. The table then holds just `terrain`: kinds with their shapes."""
    select(game, ["field"] * 2, ["field"] * 2, *won_by(0))
    while game.board.step == "piece":
        discard_next(game)
    pieces = tuple(
        Piece(number, 0, kind, 3, "standing", 1, shape, shape)
        for number, (kind, shape) in enumerate(terrain, 1)
    )
    game.state = game.state.with_board(replace(game.board, pieces=pieces))
    return game


def at_plans(first=(), second=(), terrain=(), clans=(2, 2, 2), **terms):
    """Each side has brought the stratagems given."""
    armies = (army(clans=clans, stratagems=stratagems) for stratagems in (first, second))
    return on_to_plans(at_selection(*armies, **terms), terrain)


def seal_plans(game, first=(), second=()):
    return game.do(0, SealPlans(tuple(first))).do(1, SealPlans(tuple(second)))


def set_makus(game, *faces):
    return game.do(0, SetMaku((36, 6))).do(1, SetMaku((36, 42)), *faces)


def deploy(game):
    return game.do(0, Deployed()).do(1, Deployed())


def at_battle():
    return deploy(set_makus(seal_plans(at_plans()), *won_by(0)))

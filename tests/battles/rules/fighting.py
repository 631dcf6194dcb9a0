"""Builds a battle, and fights it with given dice."""

from dataclasses import replace
from itertools import product

import pytest

from battles.companion.rules.dues import RollDue
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import BringList, SealPlans, new_battle
from battles.companion.rules.state import Terms
from battles.companion.rules.turns import Begin, EndTurn
from core.engine.dice import GivenDice
from core.engine.game import Refused
from tests.pregame.rules.playing import CATALOGUE, army

TWO_DICE = list(product(range(1, 7), repeat=2))
FAIL, PASS = (5, 6), (1, 1)
MIXED = ["mounted-samurai", "samurai-yari", "samurai-yumi", "ronin", "monks", "ashigaru-yari"]


class Fight:
    """Side 0 has the clans A, B and C, and side 1 has X and Y. Every leader is of rating 8."""

    def __init__(self, stratagems=(), alone=False, **terms):
        theirs = army("oda", (["mounted-samurai", "ashigaru-teppo"], 2))
        clans = tuple(replace(clan, leader=name) for clan, name in zip(theirs.clans, "XY", strict=True))
        self.state, self.events = new_battle(Terms(**terms), alone), []
        self.do(0, BringList(army("takeda", (MIXED, 2, 2), stratagems), CATALOGUE))
        self.do(1, BringList(replace(theirs, clans=clans), CATALOGUE), 1, 1)

    def plan(self, *plans):
        self.do(0, SealPlans(plans))
        self.do(1, SealPlans(()))
        return self

    def begin(self, *plans, maku=FAIL, first=0):
        if self.board.step == "plans":
            self.plan(*plans)
        self.do(0, Begin(first))
        return self.roll("maku", *maku) if maku else self

    @property
    def board(self):
        return self.state.board

    @property
    def said(self):
        return self.events[-1].message

    def clan(self, leader):
        return next(each for each in self.board.commands if each.leader == leader)

    def id(self, leader):
        return self.clan(leader).id

    def units(self, leader):
        return self.board.units_of(self.clan(leader))

    def given(self, side, **changes):
        """What a pregame would have left."""
        board = self.board.with_side(side, **changes)
        self.state = replace(self.state, board=board)
        return self

    def do(self, side, action, *faces):
        """The action must roll exactly these dice."""
        dice = GivenDice(faces)
        self.state, events = BATTLE.apply(self.state, side, action, dice)
        assert dice.left == []
        self.events += events
        return self

    def after(self, side, action, *faces):
        """The board that an action would leave."""
        return BATTLE.apply(self.state, side, action, GivenDice(faces))[0].board

    def due(self, kind):
        return next(due for due in self.board.dues if due.kind == kind)

    def roll(self, kind, *faces):
        return self.do(self.due(kind).side, RollDue(self.due(kind)), *faces)

    def pass_turns(self, count=1):
        for _ in range(count):
            self.do(self.board.active, EndTurn())
            if any(due.kind == "maku" for due in self.board.dues):
                self.roll("maku", *FAIL)
        return self

    def refuses(self, side, action, code, **params):
        """The action is refused before any die is rolled, with a message that has at least these fields."""
        with pytest.raises(Refused) as caught:
            BATTLE.apply(self.state, side, action, GivenDice())
        assert caught.value.code == code
        assert params.items() <= caught.value.message.params.items()

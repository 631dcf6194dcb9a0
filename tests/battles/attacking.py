"""A battle whose units are easy to name, for the tests of attacks on the screen."""

from dataclasses import replace

from battles.companion.rules.muster import BringList, new_battle
from battles.companion.rules.state import Terms
from tests.battles.rules.fighting import Fight
from tests.pregame.rules.playing import CATALOGUE, army

OURS = ["ashigaru-teppo", "samurai-yari", "mounted-samurai", "ashigaru-yumi"]
THEIRS = ["ashigaru-yari", "ashigaru-teppo", "samurai-yari", "ashigaru-yumi"]


class Field(Fight):
    """Side 0 is to move, and has made its roll for the maku."""

    def __init__(self, alone=False, **board):
        self.state, self.events = new_battle(Terms(), alone), []
        self.do(0, BringList(army("takeda", (OURS, 2)), CATALOGUE))
        self.do(1, BringList(army("oda", (THEIRS, 2)), CATALOGUE), 1, 1)
        self.begin()
        self.state = replace(self.state, board=replace(self.board, **board))

    def ours(self, type):
        return self.board.units_of(self.board.clans(0)[0])[OURS.index(type)].id

    def theirs(self, type):
        return self.board.units_of(self.board.clans(1)[0])[THEIRS.index(type)].id

    def with_unit(self, id, **changes):
        self.state = replace(self.state, board=self.board.with_units(replace(self.board.unit(id), **changes)))
        return self

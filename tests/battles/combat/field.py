"""A battle of chosen units, each known by its place in its side's line."""

from dataclasses import replace

from armies.rules.catalogue import standard_catalogue
from armies.rules.profiles import Profile
from battles.companion.rules.combat.declared import Melee
from battles.companion.rules.combat_state import Fighter
from battles.companion.rules.state import Board, Command, State, Unit
from tests.battles.rules.fighting import Fight

A, B, C, X, Y, Z = 1, 2, 3, 11, 12, 13
YARI, TEPPO, YUMI, CANNON = "ashigaru-yari", "ashigaru-teppo", "ashigaru-yumi", "cannon"
HORSE, SAMURAI = "mounted-samurai", "samurai-yari"


class Field(Fight):
    """Side 0 is to move, with the units A, B and C. Side 1 has X, Y and Z."""

    def __init__(self, ours, theirs, alone=False):
        commands = (
            Command(100, 0, "Ours", 8, general=True),
            Command(101, 0, "Baba", 8),
            Command(110, 1, "Theirs", 8, general=True),
            Command(111, 1, "Niwa", 8),
        )
        units = [_unit(A + n, 101, id) for n, id in enumerate(ours)]
        units += [_unit(X + n, 111, id) for n, id in enumerate(theirs)]
        board = Board(alone=alone, step="battle", turn=1, awaited=(), commands=commands, units=tuple(units))
        self.state, self.events = State(board), []
        self.given(0, in_maku=False).given(1, in_maku=False)

    def unit(self, id):
        return self.board.unit(id)

    def marked(self, id, **changes):
        self.state = replace(self.state, board=self.board.with_units(replace(self.unit(id), **changes)))
        return self

    def gains(self, id, rule):
        profile = self.unit(id).profile
        return self.marked(id, profile=replace(profile, special=(*profile.special, rule)))

    @property
    def tests(self):
        return [(d.test.unit, d.test.cause, d.test.excess) for d in self.board.dues if d.test]

    def logged(self, kind):
        return [event.message.params for event in self.events if event.kind == kind]


def melee(*fighters, **rest):
    return Melee(tuple(Fighter(each) if isinstance(each, int) else each for each in fighters), **rest)


def _unit(id, command, entry):
    e = standard_catalogue().unit[entry]
    profile = Profile(e.name, e.type, e.weapons, e.melee, e.shoot, e.morale, e.stamina, e.special)
    return Unit(id, command, f"{e.name} {id}", e.troops, e.stamina, e.type == "Horse", profile)

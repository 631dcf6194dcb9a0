"""Small battles set out for a test, and played with scripted dice."""

from dataclasses import replace

import pytest

from battles.sonae.rules.actions import Activate
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.state import Board, Side, Sonae, Spot, View
from core.engine.dice import GivenDice
from core.engine.game import Refused
from pregame.rules.shapes import Table

LETTERS = {"S": "samurai", "A": "ashigaru", "Q": "arquebus", "B": "bow"}


def row(letters):
    return tuple(LETTERS[letter] for letter in letters)


def east(x=20, y=10, facing=90, bases="SAA SAQQB", **more):
    front, _, behind = bases.partition(" ")
    return Sonae(0, "", 0, row(front), row(behind), spot=Spot(x, y, facing), **more)


def west(x=20, y=20, facing=270, bases="SAA SAQQB", **more):
    return replace(east(x, y, facing, bases, **more), side=1)


class Game:
    def __init__(self, board):
        self.board, self.events = board, []

    def do(self, action, *faces, side=None):
        dice = GivenDice(faces)
        self.board, self.events = SONAE.apply(
            self.board, self.board.awaited if side is None else side, action, dice
        )
        assert not dice.left
        assert [die.face for event in self.events for die in event.dice] == list(faces)
        return self

    def acting(self, sonae=0, actions=3):
        return self.do(Activate(sonae, actions), *[6] * actions)

    def refuses(self, action, code, side=None, **fields):
        """With no dice, so that a refusal after a roll fails the test."""
        with pytest.raises(Refused) as refusal:
            self.do(action, side=side)
        assert refusal.value.code == code
        assert fields.items() <= refusal.value.message.params.items()

    @property
    def bonus(self):
        """The attacker's and the defender's bonus in the latest attack."""
        [fields] = [event.message.params for event in self.events if event.kind in ("shoot", "assault")]
        return fields["bonus"], fields["defence_bonus"]

    def moves(self, side):
        return SONAE.moves(View(side, self.board))

    def __getitem__(self, id):
        return self.board.sonae[id]


def battle(*sonae, picks=True, terrain=(), last_turn=20, **terms):
    """Lords are L0, L1 and so on. Two more of each side stand far off, so that one loss ends nothing."""
    spare = (east(80, 3), east(90, 3), west(80, 69), west(90, 69))
    everyone = [
        replace(each, id=id, lord=f"L{id}") for id, each in enumerate((*(sonae or (east(), west())), *spare))
    ]
    if not terms.get("mapped", True):
        everyone = [replace(each, spot=None) for each in everyone]
    sides = (Side("East", picks), Side("West", picks))
    return Game(Board("Test", Table(96, 72), sides, tuple(everyone), terrain, last_turn, **terms))

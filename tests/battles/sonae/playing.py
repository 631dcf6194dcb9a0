"""Small battles set out for a test, and played with scripted dice."""

from dataclasses import replace

import pytest

from battles.sonae.rules.actions import Activate
from battles.sonae.rules.game import apply, moves
from battles.sonae.rules.state import Board, Side, Sonae, Spot, State, view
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
    return replace(east(x, y, facing, bases, **more), seat=1)


class Game:
    def __init__(self, state):
        self.board, self.events = state.board, []

    def do(self, action, *faces, seat=None):
        dice = GivenDice(faces)
        state, self.events = apply(
            State(self.board), self.board.awaited if seat is None else seat, action, dice
        )
        assert not dice.left
        assert [die.face for event in self.events for die in event.dice] == list(faces)
        self.board = state.board
        return self

    def acting(self, sonae=0, actions=3):
        return self.do(Activate(sonae, actions), *[6] * actions)

    def refuses(self, action, reason, seat=None):
        """With no dice, so that a refusal after a roll fails the test."""
        with pytest.raises(Refused, match=reason):
            self.do(action, seat=seat)

    def moves(self, seat):
        return moves(view(State(self.board), seat))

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
    return Game(State(Board("Test", Table(96, 72), sides, tuple(everyone), terrain, last_turn, **terms)))

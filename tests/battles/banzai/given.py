"""Given dice, small armies, and hex geometry worked out apart from the product's."""

import math
from contextlib import contextmanager

from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import Clash, Force
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.troops import Unit
from core.engine.dice import GivenDice

BOARD = [(row, col) for row in range(1, 12) for col in range(1, (12 if row % 2 else 11) + 1)]


@contextmanager
def rolling(*faces):
    """Every face must be used, and shown in the log if anything is."""
    dice = GivenDice(faces)
    context = TableContext(dice)
    yield context
    assert dice.left == []
    assert [die.face for line in context.events for die in line.dice] + [
        die.face for die in context.unshown
    ] == list(faces)


def clash(oda=4, anti=4, leaders=(), **terms):
    return Clash((Force(oda, tuple(leaders)), Force(anti)), **terms)


def army(*types, side=0):
    return [Unit(side, "left", type, Hex(9, number)) for number, type in enumerate(types, 1)]


def point(at):
    """A hex's centre on paper, in hex widths, with y upward."""
    row, col = at
    return complex(col + (0 if row % 2 else 0.5), -row * math.sqrt(3) / 2)


NEIGHBOURS = {at: {to for to in BOARD if math.isclose(abs(point(at) - point(to)), 1)} for at in BOARD}


def steps_between(one, other):
    reached, steps = {one}, 0
    while other not in reached:
        reached, steps = reached.union(*(NEIGHBOURS[at] for at in reached)), steps + 1
    return steps


def turn_at(before, here, after):
    """In degrees, with left positive."""
    change = (point(after) - point(here)) / (point(here) - point(before))
    return round(math.degrees(math.atan2(change.imag, change.real)))


def on_a_seam(at):
    return at[0] == 6 or (at[0] in (2, 4, 8, 10) and at[1] in (4, 8))

"""What every game shares, tried on a game of one number."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from core.engine import running
from core.engine.dice import GivenDice, RandomDice
from core.engine.game import Refused, Rules, old_event
from core.engine.log import read_log


def add_a_die(total, seat, action, dice):
    die = dice.roll(seat, "the total")
    if total + die.face > 10:
        raise Refused("Bust.")
    return total + die.face, [old_event("roll", seat, "rolls.", (die,))]


COUNTING = Rules("counting", TypeAdapter(int), add_a_die, lambda total, viewer: total, lambda seen: [], str)


def test_the_servers_dice_come_from_the_operating_system():
    assert isinstance(running.server_dice().source, random.SystemRandom)


def test_every_face_comes_up_about_equally():
    dice = RandomDice(random.Random(1))
    faces = Counter(dice.roll(0, "a test").face for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


def test_state_and_log_are_saved_together_or_not_at_all(owner):
    game = running.start(COUNTING, 0, [owner.player])
    running.act(COUNTING, game.pk, 0, None, dice=GivenDice([6]))
    with pytest.raises(Refused):
        running.act(COUNTING, game.pk, 0, None, dice=GivenDice([5]))
    game.refresh_from_db()
    assert running.view_of(COUNTING, game, 0) == 6
    assert [(line.who, line.dice[0].face) for line in read_log(game, ["Aiko"])] == [("Aiko", 6)]


def test_an_older_format_is_upgraded_and_a_later_one_refused(owner):
    game = running.start(COUNTING, 1, [owner.player])
    later = replace(COUNTING, format=3, upgrades={1: lambda total: total + 1, 2: lambda total: total * 3})
    running.act(later, game.pk, 0, None, dice=GivenDice([1]))
    game.refresh_from_db()
    assert (game.format, game.state) == (3, 7)
    with pytest.raises(ValueError, match="later version"):
        running.view_of(COUNTING, game, 0)

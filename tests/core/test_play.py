"""What every game shares, tried on a game of one number."""

import random
from collections import Counter
from dataclasses import dataclass, replace

import pytest
from pydantic import TypeAdapter

from core.engine import services
from core.engine.dice import GivenDice, RandomDice
from core.engine.game import ActionType, Refused, Rules
from core.engine.log import read_log
from core.text.messages import Message


@dataclass(frozen=True)
class Add:
    limit: int = 10


def add_a_die(total, side, action, context):
    die = context.roll(side, Message("engine.the-die"))
    if total + die.face > action.limit:
        raise Refused("engine.no-longer-possible")
    context.log("engine.roll", side, die, purpose=Message("engine.the-die"))
    return total + die.face


COUNTING = Rules(
    kind="counting",
    state_type=TypeAdapter(int),
    actions={"add": ActionType(Add, add_a_die, is_open=lambda total: total < 10)},
    view=lambda total, viewer: total,
    moment=str,
)


@pytest.mark.parametrize(
    ("total", "action", "code"), [(10, Add(), "not-now"), (0, "add", "not-now"), (0, Add("10"), "ill-formed")]
)
def test_an_action_must_be_in_the_table_open_and_well_formed(total, action, code):
    with pytest.raises(Refused) as refusal:
        COUNTING.apply(total, 0, action, GivenDice([1]))
    assert refusal.value.code == f"engine.{code}"


def test_the_servers_dice_come_from_the_operating_system():
    assert isinstance(services.server_dice().source, random.SystemRandom)


def test_every_face_comes_up_about_equally():
    dice = RandomDice(random.Random(1))
    faces = Counter(dice.roll(0, "a test").face for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


def test_state_and_log_are_saved_together_or_not_at_all(owner):
    game = services.start(COUNTING, 0, [owner.player])
    services.act(COUNTING, game.pk, 0, Add(), dice=GivenDice([6]))
    with pytest.raises(Refused):
        services.act(COUNTING, game.pk, 0, Add(), dice=GivenDice([5]))
    game.refresh_from_db()
    assert services.view_of(COUNTING, game, 0) == 6
    assert [(line.who, line.dice[0].face) for line in read_log(game, ["Aiko"])] == [("Aiko", 6)]


def test_an_older_format_is_upgraded_and_a_later_one_refused(owner):
    game = services.start(COUNTING, 1, [owner.player])
    later = replace(COUNTING, format=3, upgrades={1: lambda total: total + 1, 2: lambda total: total * 3})
    services.act(later, game.pk, 0, Add(), dice=GivenDice([1]))
    game.refresh_from_db()
    assert (game.format, game.state) == (3, "7")
    with pytest.raises(ValueError, match="later version"):
        services.view_of(COUNTING, game, 0)

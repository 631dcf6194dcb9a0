"""A battle against the solo general with no pregame, by plain posts."""

import random

import pytest

from battles.companion.forms.solo import POINTS
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import SealPlans
from battles.companion.rules.solo.raising import solo_battle
from battles.companion.rules.state import Terms
from battles.companion.rules.turns import Begin
from core.engine import services
from tests.battles.ways import Battle

pytestmark = pytest.mark.django_db


def begun(owner, **manner):
    battle = Battle.hosted(owner, opponent="computer", temperament="fire", computer_points=400, **manner)
    battle.type_in(0, "Takeda:\nBaba:\n2 Samurai\nNaito:\nMonks")
    battle.do(0, SealPlans(()))
    assert "Its temperament is Fire." in owner.get(battle.url).text
    battle.do(0, Begin(1))
    return battle


def test_it_brings_an_army_gives_orders_and_is_there_for_a_rematch(owner):
    battle = begun(owner)
    assert 350 <= battle.board.sides[1].points <= 400
    for clan in battle.board.clans_in_play(1):
        assert "How near are your troops" in owner.get(battle.url).text
        battle.play(0, "tell", tap=f"gap {clan.id} 30")
    assert 'class="clan-orders"' in owner.get(battle.url).text
    assert battle.post(0, "tell", tap=f"gap {clan.id} 6").status_code != 302
    assert battle.post(0, "tell", tap="nonsense 1").status_code != 302

    battle.end(1)
    again = Battle(owner.post(f"{battle.url}rematch/").url, owner)
    assert (again.board.computer, again.board.terms.plan) == (True, battle.board.terms.plan)
    assert again.board.awaited == (0,)


def test_with_real_dice_the_player_is_asked_for_its_rolls(owner):
    battle = Battle.hosted(owner, opponent="computer", dice="real")
    battle.type_in(0, "Takeda:\nBaba:\n2 Samurai")
    assert battle.game.roll_awaited_from == 0
    assert not services.view_of(BATTLE, battle.game, 0).secrets.stratagems


def test_it_can_raise_an_army_of_the_least_and_most_points():
    for seed, points in enumerate((POINTS[0], POINTS[0], POINTS[-1])):
        force = solo_battle(Terms(), points, "wind", random.Random(seed)).secrets[1].force
        assert 0.8 * points <= force.side.points <= points

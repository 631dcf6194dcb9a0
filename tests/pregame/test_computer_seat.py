import pytest

from armies.rules.catalogue import standard_catalogue
from core.engine import services
from core.engine.game import Refused
from core.engine.models import Game, Seat
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.terms import Terms


def start(player, limit):
    state = new_pregame(Terms((limit, limit)), standard_catalogue())
    return services.start(PREGAME, state, [player, Seat(computer=True)])


def test_the_computer_brings_its_army_as_the_game_starts(owner):
    assert services.view_of(PREGAME, start(owner.player, 800), 0).board.awaited == (0,)


def test_no_game_is_left_behind_when_it_can_raise_no_army(owner):
    with pytest.raises(Refused, match="Raise the limit"):
        start(owner.player, 50)
    assert not Game.objects.exists()

import pytest

from armies.rules.catalogue import standard_catalogue
from core.engine import services
from core.engine.game import Refused
from core.engine.models import Game, Seat
from pregame.rules.delegation import Delegate
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.state import DUTIES
from pregame.rules.terms import Terms
from tests.pregame.rules.playing import at_selection


def start(player, limit):
    state = new_pregame(Terms((limit, limit)), standard_catalogue())
    return services.start(PREGAME, state, [player, Seat(computer=True)])


def test_the_computer_brings_its_army_as_the_game_starts(owner):
    assert services.view_of(PREGAME, start(owner.player, 800), 0).board.awaited == (0,)


def test_no_game_is_left_behind_when_it_can_raise_no_army(owner):
    with pytest.raises(Refused, match="Raise the limit"):
        start(owner.player, 50)
    assert not Game.objects.exists()


def test_against_it_one_tap_lays_the_whole_table(owner):
    state = at_selection().state
    game = services.start(PREGAME, state, [owner.player, Seat(computer=True)])
    board = services.view_of(PREGAME, services.act(PREGAME, game.pk, 0, Delegate(DUTIES)), 0).board
    assert (board.step, board.awaited) == ("plans", (0,))
    assert [bool(force.stood_in) for force in board.sides] == [True, False]

from pregame.rules.game import PREGAME
from pregame.rules.muster import Unseat
from pregame.rules.state import Secrets
from tests.pregame.rules.playing import Game, army, at_allocation, bring


def test_the_next_player_in_a_freed_seat_finds_nothing_of_the_last():
    game = Game().do(1, bring(army(stratagems=["ambush"]))).do(0, Unseat())
    assert PREGAME.view(game.state, 1).secrets == Secrets()
    assert game.turn == ("muster", (0, 1))
    assert (game.events[-1].side, game.events[-1].kind) == (0, "unseated")


def test_the_hosts_list_stays_in():
    game = Game().do(0, bring(army())).do(0, Unseat())
    assert game.turn == ("muster", (1,))
    assert game.do(1, bring(army("oda")), 1, 1, 6, 6).sides[0].army.faction == "takeda"


def test_only_the_host_frees_a_seat_and_only_before_the_first_roll():
    assert Game().refusal(1, Unseat()).code == "engine.not-now"
    assert at_allocation().refusal(0, Unseat()).code == "engine.not-now"

"""Partners at the muster, and their clans afterwards (R120-R123).

The usual army costs 362 points: 68 for the general and his hatamoto, and 98 for each of three clans.
"""

import random
from dataclasses import replace

import pytest

from armies.rules.army import Clan, Unit
from armies.rules.ready import ready_army
from armies.rules.restrictions import judge
from battles.companion.rules.from_pregame import battle_after
from core.engine.handing_over import HandOver
from core.engine.lineup import Lineup
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, ChangeTerms
from pregame.rules.partners import BringClans, StartWithout, TakeShare
from tests.pregame.rules.playing import CATALOGUE, IKKO_IKKI, Game, army, at_battle, bring

HOST, GUEST, PARTNER, THIRD = range(4)
DICE = 1, 1, 6, 6


def clan(*types, leader="P", options=()):
    return Clan(1, leader, 8, tuple(Unit(n, type, options=options) for n, type in enumerate(types, 2)))


SPEARS = clan("ashigaru-yari", "ashigaru-yari")


def seat(game, *players, spare=0, rolling=False):
    game.state = PREGAME.reseat(game.state, [Lineup(players, spare), Lineup((GUEST,))], rolling)
    return game


def waiting(own=None, list_id="", players=(HOST, PARTNER), spare=0, limit=500):
    """Both armies are in."""
    game = seat(Game(limits=(limit, 500)), *players, spare=spare)
    return game.do(1, bring(army())).do(0, BringArmy(own or army(), CATALOGUE, list_id))


def commanders(game):
    names = {0: "General"} | {each.id: each.leader for each in game.sides[0].army.clans}
    return {names[id]: player for id, player in game.board.teams[0].commanders.items()}


def strengths(game):
    return {each.leader: each.unit_count for each in game.state.secrets[0].army.clans}


def test_the_muster_waits_for_a_partner_to_sit_down_and_then_to_choose():
    game = waiting(players=(HOST,), spare=1)
    assert game.turn == seat(game, HOST, PARTNER).turn == ("muster", (0,))
    game.do(0, TakeShare(PARTNER), *DICE)
    assert commanders(game) == {"General": HOST, "A": HOST, "B": PARTNER, "C": PARTNER}


def test_a_side_may_start_without_and_the_latecomer_is_dealt_in():
    game = waiting(players=(HOST,), spare=1).do(0, StartWithout(), *DICE)
    assert commanders(seat(game, HOST, PARTNER)) == {"General": HOST, "A": HOST, "B": PARTNER, "C": PARTNER}
    assert game.turn == ("allocation", (0, 1))


def test_a_seat_that_is_added_reopens_the_muster_and_one_that_is_closed_ends_it_unasked():
    game = seat(Game().do(0, bring(army())), HOST, spare=1).do(1, bring(army()))
    assert PREGAME.unasked(PREGAME.view(game.state, 0), random.Random()) is None
    move = PREGAME.unasked(PREGAME.view(seat(game, HOST).state, 0), random.Random())
    assert game.do(0, move, *DICE).board.step == "allocation"


def test_a_seat_that_is_added_while_real_dice_fall_does_not_have_them_thrown_again():
    game = seat(Game().do(1, bring(army())), HOST, spare=1, rolling=True)
    assert game.do(0, bring(army()), *DICE).board.step == "allocation"


def test_brought_clans_are_their_players_and_the_rest_is_shared_by_those_who_brought_none():
    game = waiting(list_id="own", players=(HOST, PARTNER, THIRD)).do(0, BringClans(PARTNER, (SPEARS,)))
    game.do(0, TakeShare(THIRD), *DICE)
    assert commanders(game) == {"General": HOST, "A": HOST, "B": THIRD, "C": THIRD, "P": PARTNER}
    assert game.sides[0].points == 460


def test_an_own_list_is_never_cut():
    game = waiting(list_id="own", limit=459)
    assert "1 over the limit of 459" in str(game.refusal(0, BringClans(PARTNER, (SPEARS,))).message)


def test_a_ready_army_gives_way_from_its_end_and_comes_back_whole():
    game = waiting(limit=362, players=(HOST, PARTNER), spare=1)
    assert strengths(game.do(0, BringClans(PARTNER, (clan("cannon"),)))) == {"A": 2, "B": 2, "P": 1}
    assert strengths(game.do(0, BringClans(PARTNER, (clan("monks", "ronin"),)))) == {"A": 2, "B": 1, "P": 2}
    assert game.refusal(0, BringClans(PARTNER, (SPEARS,) * 3)).ruling == "R122"
    assert game.fork().do(0, TakeShare(PARTNER)).state.secrets[0].army == army()
    assert seat(game, HOST, spare=1).state.secrets[0].army == army()


def test_caps_and_minimums_hold_for_the_whole():
    own, monks = army(clans=(["monks", "ashigaru-yari"], 2)), BringClans(PARTNER, (clan("monks"),))
    assert waiting(own, "own").refusal(0, monks).ruling == "R121"
    assert strengths(waiting(own, spare=1).do(0, monks)) == {"A": 1, "B": 2, "P": 1}
    assert waiting().refusal(0, BringClans(PARTNER, (clan("peasants"),))).ruling == "R121"
    assert waiting(IKKO_IKKI, limit=300).refusal(0, BringClans(PARTNER, (SPEARS,))).ruling == "R122"


@pytest.mark.parametrize("faction", ["ikko-ikki", "tokugawa", "uesugi"])
def test_any_ready_army_takes_a_clan_of_another_house(faction):
    horse = clan("mounted-samurai", "mounted-samurai", "monks", options=("ferocious-charge",))
    game = waiting(ready_army(faction, 800, CATALOGUE), limit=800, spare=1).do(
        0, BringClans(PARTNER, (horse,))
    )
    united = game.state.secrets[0].army
    verdict = judge(united, CATALOGUE)
    assert verdict.legal and 700 < verdict.points <= 800 and united.faction == faction
    assert [unit.options for unit in united.clans[-1].units] == [()] * 3


def test_another_list_keeps_the_partners_clans_or_is_refused():
    game = waiting(spare=1).do(0, BringClans(PARTNER, (SPEARS,)))
    assert strengths(game.do(0, bring(army("oda", (3,))))) == {"A": 3, "P": 2}
    paper = replace(army(clans=(0,)), general=replace(army().general, units=()))
    assert game.refusal(0, BringArmy(paper, CATALOGUE, on_paper=True)).code == "pregame.partner.on-paper"


def test_what_a_partner_brings_is_secret_until_the_muster_closes():
    twins = [waiting(spare=1).do(0, each) for each in (TakeShare(PARTNER), BringClans(PARTNER, (SPEARS,)))]
    for viewer in 1, None:
        assert PREGAME.view(twins[0].state, viewer) == PREGAME.view(twins[1].state, viewer)
    assert twins[0].events == twins[1].events


def test_nobody_chooses_for_a_stranger_or_brings_what_the_catalogue_lacks():
    game = waiting()
    assert game.refusal(0, TakeShare(GUEST)).code == "engine.not-your-partner"
    assert game.refusal(0, BringClans(PARTNER, ())).code == "pregame.partner.no-clans"
    assert "no unit dragon" in str(game.refusal(0, BringClans(PARTNER, (clan("dragon"),))).message)


def test_new_terms_keep_the_team_and_ask_it_again():
    game = waiting(spare=1).do(0, TakeShare(PARTNER))
    game.do(0, ChangeTerms(replace(game.board.terms, limits=(600, 600))))
    assert seat(game, HOST, PARTNER).do(1, bring(army())).do(0, bring(army())).turn == ("muster", (0,))


def test_the_battle_has_the_pregames_commanders():
    game = seat(at_battle(), HOST, PARTNER)
    game.do(0, HandOver(game.clan(0, "A").id, PARTNER)).do(0, HandOver(game.clan(0, "C").id, HOST))
    battle = battle_after([PREGAME.view(game.state, side) for side in (0, 1)])
    players = [battle.teams[0].commanders[each.id] for each in battle.board.commands if each.side == 0]
    assert players == [HOST, PARTNER, PARTNER, HOST]

"""A contingent's player at the table (R124)."""

import random
from dataclasses import replace

import pytest

from battles.companion.rules.result import ReportResult
from battles.companion.rules.turns import Begin
from campaigns.models import Fight
from campaigns.rules.contingents import SendContingent
from campaigns.rules.seats import ReplacePlayer
from campaigns.rules.state import Outcome
from campaigns.seating.rows import add_seat
from campaigns.seating.table import seating
from core.accounts.models import Player
from core.engine import services
from core.engine.models import Game
from pregame.rules.allocation import SealBids
from pregame.rules.game import PREGAME
from pregame.rules.partners import TakeShare
from pregame.rules.random_player import choose
from tests.battles.ways import Battle, board_of
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA
from tests.campaigns.test_raid_pages import BATTLE, allies
from tests.pregame.rules.playing import army, bring

HELPER = 2


@pytest.fixture
def club(db):
    """Mori's 12 elements and Shimazu's 3 attack Oda."""
    club = allies()
    club.march({MORI: "Osaka"})
    club.do(SHIMAZU, SendContingent(1, ("AX",) * 3))
    return club


def opened(club):
    club.page = club.clients[ODA].post(f"{club.url}{BATTLE}fight/").url
    return Fight.objects.get().pregame


def mustered(game):
    for side, faction in enumerate(("oda", "mori")):
        services.act(PREGAME, game.pk, side, bring(army(faction, (1, 1, 1, 1))))
    services.act(PREGAME, game.pk, 1, TakeShare(HELPER))
    return game


def test_the_player_gets_the_link_a_seat_and_a_share_but_does_not_choose_the_army(club):
    game, helper = opened(club), club.clients[SHIMAZU]
    assert f'href="{club.page}">Command your contingent' in helper.get(club.url + BATTLE).text
    page = helper.get(club.page).context
    assert (page["page"].side, page["page"].your_move, "army" in page["forms"]) == (1, False, False)
    # A fifth of the elements, and so one of five commands.
    assert list(board_of(mustered(game)).teams[1].commanders.values()) == [1, 1, 1, 1, HELPER]


def test_only_the_clans_own_player_gives_its_result(club):
    game, helper, rng = mustered(opened(club)), club.clients[SHIMAZU], random.Random(3)
    for side in 0, 1:
        services.act(PREGAME, game.pk, side, SealBids({}))
    while (board := board_of(game)).step != "battle":
        side = board.awaited[0]
        services.act(PREGAME, game.pk, side, choose(services.view_of(PREGAME, game, side), rng))
    report = {"move": "report", "winner": 0, "lost0": 0, "lost1": 0}
    moment = PREGAME.moment(services.view_of(PREGAME, game, None))
    assert helper.post(club.page, report | {"moment": moment}).status_code == 422
    for answer in "concede", "yes":
        helper.post(club.page + "abandon/", {"abandon": answer})
    assert (board_of(game).result, game.abandoned_by, game.abandon_asked_by) == (None, None, None)

    battle = Battle.after(game, club.clients[ODA], club.clients[MORI], helper)
    battle.do(0, Begin(0))
    assert helper.post(battle.url, battle.filled_in(1, "report", winner=0)).status_code == 422
    helper.post(battle.url, {"abandon": "concede"})
    battle.do(0, ReportResult(1))
    report = club.clients[MORI].get(battle.url).context["can"]["confirm"].report
    confirm = battle.filled_in(1, "confirm", tap=f"{report} yes")
    assert helper.post(battle.url, confirm).status_code == 422
    assert not helper.get(battle.url).context["page"].your_move
    club.clients[MORI].post(battle.url, confirm)
    assert Outcome(MORI) in club.board.battles[0].reports


def test_a_player_who_is_replaced_gives_back_seat_and_clans(club, django_capture_on_commit_callbacks):
    game = mustered(opened(club))
    with django_capture_on_commit_callbacks(execute=True):
        club.do(TAKEDA, ReplacePlayer(SHIMAZU))
    assert club.clients[SHIMAZU].get(club.page).status_code == 404
    assert not board_of(game).teams[1].is_shared and game.abandoned_by is None


def test_a_side_has_three_seats_at_most_and_the_larger_contingent_comes_first(club):
    campaign = Game.objects.get(pk=club.campaign.pk)
    add_seat(campaign, MORI, Player.objects.create(name="Second").pk)
    campaign.forget_seats()
    (battle,) = club.board.battles
    (sent,) = battle.contingents
    smaller = replace(sent, clan=TAKEDA, elements=sent.elements[:1])
    armies = battle.armies[0], battle.armies[1] + smaller.elements
    seats, teams = seating(campaign, club.board, replace(battle, contingents=(smaller, sent), armies=armies))
    assert [(seat.side, seat.player) for seat in seats][-1] == (1, club.clients[SHIMAZU].player)
    assert (len(seats), teams[1].shares, teams[1].helpers) == (4, {1: 6, 2: 6, 3: 3}, (3,))

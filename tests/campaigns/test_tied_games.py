"""A campaign's battle, its pregame and that pregame's battle end alike, and none is begun afresh unseen."""

import random
import threading

import pytest
from django.db import connection, transaction

from battles.companion.rules.turns import Begin
from campaigns.models import Fight
from campaigns.rules.seats import ReplacePlayer
from core.engine import services
from core.engine.models import Game
from core.engine.seats import locked_game
from core.text.messages import Message
from pregame.models import Record
from pregame.rules.allocation import SealBids
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy
from pregame.rules.random_player import choose
from pregame.rules.result import ReportResult
from pregame.rules.state import Result
from tests.battles.ways import Battle, board_of
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.pregame.rules.playing import CATALOGUE, army
from tests.pregame.table_talk import save_list

PAGE = "battles/1-1/"


class War(Club):
    """Mori attacks Oda at Settsu, and Takeda organises. Oda has the pregame's first seat."""

    def __init__(self, seats=(TAKEDA, ODA, MORI)):
        super().__init__(seats=seats)
        self.begin({ODA: "Settsu"}).march({MORI: "Settsu"})
        self.oda, self.mori = self.clients[ODA], self.clients[MORI]
        self.open()

    def open(self):
        self.page = self.oda.post(f"{self.url}{PAGE}fight/").url
        return self.page

    @property
    def pregame(self):
        return Game.objects.get(pk=self.page.split("/")[-2])

    @property
    def chronicle(self):
        return self.spectator.get(f"{self.watch}chronicle/1/").text

    def muster(self):
        """The war chests are rolled."""
        for seat, (faction, client) in enumerate((("oda", self.oda), ("mori", self.mori))):
            bring = BringArmy(army(faction, (2, 3)), CATALOGUE, save_list(client).pk)
            services.act(PREGAME, self.pregame.pk, seat, bring)
        return self

    def deploy(self):
        game, rng = self.muster().pregame, random.Random(3)
        for seat in 0, 1:
            services.act(PREGAME, game.pk, seat, SealBids({}))
        while (board := board_of(game)).step != "battle":
            seat = board.awaited[0]
            services.act(PREGAME, game.pk, seat, choose(services.view_of(PREGAME, game, seat), rng))
        return self

    def finish(self, winner):
        for seat in 0, 1:
            services.act(PREGAME, self.pregame.pk, seat, ReportResult(Result(winner, (0, 0), (False, False))))

    def abandon(self, client, answer="yes"):
        return client.post(self.page + "abandon/", {"abandon": answer})

    def agree_to_dice(self):
        for seat in ODA, MORI:
            self.play(seat, "dice", PAGE, offered="yes")


@pytest.fixture
def war(db):
    return War()


def outcomes():
    return list(Record.objects.order_by("side").values_list("outcome", flat=True))


def test_dice_close_the_pregame_and_its_battle_and_both_say_why(war):
    battle = Battle.after(war.deploy().pregame, war.oda, war.mori)
    battle.do(0, Begin(0))
    war.agree_to_dice()
    for url in war.page, battle.url:
        page = war.mori.get(url).text
        assert "The campaign has settled this battle by dice" in page
        assert 'name="move"' not in page
        assert "abandoned this" not in page
    refused = battle.post(0, "end-turn")
    assert (refused.status_code, "this game is closed. Nothing was changed" in refused.text) == (422, True)
    assert (outcomes(), battle.game.seed_revealed) == ([], True)


def test_a_vote_closes_the_pregame_but_a_lone_report_does_not(db):
    war = War(seats=(ODA, MORI, TAKEDA)).muster()
    war.play(MORI, "report", PAGE, winner=MORI)
    war.play(ODA, "report", PAGE, winner=ODA)
    assert war.pregame.abandoned_by is None
    war.play(TAKEDA, "vote", PAGE, clan=MORI)
    assert "settled this battle as a win for Mori, so this game is closed." in war.oda.get(war.page).text


def test_a_pregame_closes_when_one_of_its_players_is_replaced(war):
    war.muster().do(TAKEDA, ReplacePlayer(MORI))
    assert "has left their clan in the campaign, so this game is closed" in war.oda.get(war.page).text


def test_a_pregame_in_mid_move_is_closed_without_a_deadlock(transactional_db):
    war, held, waits = War(), threading.Event(), threading.Event()
    pregame_id, faults = war.pregame.pk, []

    def move():
        """Locks the pregame and then the campaign, as the confirming of a result does."""
        try:
            with transaction.atomic():
                locked_game(pregame_id)
                held.set()
                waits.wait(60)
                locked_game(war.id)
        except Exception as fault:
            faults.append(fault)
        finally:
            connection.close()

    (thread := threading.Thread(target=move)).start()
    held.wait(60)
    with transaction.atomic():
        locked_game(war.id)
        waits.set()
        war.agree_to_dice()
    thread.join()
    assert (faults, "by dice" in str(war.pregame.closed_because)) == ([], True)


def test_a_confirmed_result_takes_the_place_of_a_report_typed_before_it(war):
    war.deploy().play(ODA, "report", PAGE, winner=ODA)
    war.finish(winner=1)
    assert [each and each.winner for each in war.board.battles[0].reports] == [MORI, None]
    assert "The result has gone to the campaign" in war.oda.get(war.page).text


def test_a_confirmed_result_ends_a_dispute(war):
    war.deploy().play(ODA, "report", PAGE, winner=ODA)
    war.play(MORI, "report", PAGE, winner="draw")
    war.finish(winner=1)
    assert war.board.position.owners["Settsu"] == MORI
    verdict = Message("campaign.settled", result=Message("campaign.a-win", clan="Mori"))
    assert war.pregame.log.last().message == Message("campaign.campaign.upheld", verdict=verdict)
    assert outcomes() == ["lost", "won"]


def test_a_result_that_the_campaign_overrules_says_so_and_leaves_the_records(war):
    battle = Battle.after(war.deploy().pregame, war.oda, war.mori)
    battle.end(1, reporter=1)
    assert outcomes() == ["lost", "won"]
    war.play(ODA, "report", PAGE, winner=ODA)
    war.play(TAKEDA, "settle", PAGE, winner="report0")
    for url in war.page, battle.url:
        assert "settled this battle as a win for Oda. That stands" in war.mori.get(url).text
    assert "has gone to the campaign" not in war.mori.get(battle.url).text
    assert outcomes() == []


def test_a_pregame_stored_open_after_its_battle_was_settled_claims_no_report(war):
    war.deploy().agree_to_dice()
    Game.objects.update(abandoned_by=None, closed_because=None)
    war.finish(winner=None)
    page = war.oda.get(war.page).text
    assert ("settled this battle by dice" in page, "as a report" in page) == (True, False)
    assert "campaign-word" in page


def test_before_any_die_one_player_may_begin_afresh_and_the_logs_say_so(war):
    first = war.page
    war.abandon(war.mori)
    assert war.open() != first
    assert "was abandoned by one player after 0 dice" in war.chronicle
    for page in war.chronicle, war.mori.get(war.page).text:
        assert "opens a fresh pregame for the battle of Settsu" in page


def test_once_a_die_has_fallen_it_takes_both_to_begin_afresh(war):
    first = war.muster().page
    for _ in range(2):
        war.abandon(war.oda)
    war.abandon(war.oda, "agree")
    assert (war.open(), war.pregame.seed_revealed) == (first, False)
    assert "Ben asks to abandon this game" in war.mori.get(first).text
    assert "You have asked to abandon" in war.oda.get(first).text

    war.abandon(war.mori, "no")
    war.abandon(war.mori, "agree")
    assert (war.pregame.abandoned_by, war.pregame.abandon_asked_by) == (None, None)

    war.abandon(war.oda)
    war.abandon(war.mori, "agree")
    assert "Both players agreed to abandon this game." in war.oda.get(first).text
    rolled = war.pregame.rolls.count()
    assert war.open() != first
    assert f"was abandoned by both players after {rolled} dice" in war.chronicle
    assert f"The last ended after {rolled} dice" in war.chronicle


def test_a_concession_is_a_defeat_in_the_records_and_the_campaign(war):
    war.muster().abandon(war.oda, "concede")
    war.abandon(war.mori, "concede")
    assert [each and each.winner for each in war.board.battles[0].reports] == [MORI, None]
    assert outcomes() == ["lost", "won"]
    assert "Ben conceded." in war.mori.get(war.page).text
    assert war.open() == war.url + PAGE
    assert Fight.objects.count() == 1


def test_conceding_to_one_who_has_claimed_the_win_confirms_their_report(war):
    war.muster().play(MORI, "report", PAGE, winner=MORI, lost0_3=2)
    war.abandon(war.oda, "concede")
    assert war.board.position.owners["Settsu"] == MORI
    assert len(war.board.position.armies[ODA].elements) == 14 - 2


def test_the_campaign_hears_of_a_companion_that_is_abandoned(war):
    battle = Battle.after(war.deploy().pregame, war.oda, war.mori)
    war.oda.post(battle.url, {"abandon": "yes"})
    assert "The companion for the battle of Settsu was abandoned by one player" in war.chronicle

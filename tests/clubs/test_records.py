"""Results, the hall of fame, and the migration that gives old campaigns theirs."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from battles.sonae.rules.game import SONAE
from campaigns.models import Campaign
from campaigns.rules.reports import Report
from campaigns.rules.seats import Leave
from campaigns.rules.stand_ins import NameStandIn
from campaigns.rules.state import Outcome
from campaigns.rules.victory import CastBallot
from clubs import personal
from clubs.models import Club, Result
from clubs.records import tallies
from core.engine import endings, services
from core.engine.seats import locked_game
from sengoku.personal.deletion import delete_player
from tests.battles.sonae.test_pages import duel
from tests.battles.ways import Battle, deployed
from tests.campaigns.club import MORI, ODA, TAKEDA
from tests.clubs.hall import Hall


@pytest.fixture
def hall(db):
    return Hall(years=1)


def mori_beats_oda(hall):
    hall.war.begin({ODA: "Settsu"}).march({MORI: "Settsu"})
    for side in ODA, MORI:
        hall.war.do(side, Report(1, Outcome(MORI)))


def play_out(hall):
    """Mori has taken a city, and so leads to the end. The others vote Takeda the spirit prize."""
    while hall.war.board.step != "ballot":
        hall.war.pass_deadline()
    for voter, clan in (ODA, TAKEDA), (MORI, TAKEDA), (TAKEDA, ODA):
        hall.war.do(voter, CastBallot(clan))


def records(club):
    found = tallies(club)
    return {each.name: dict(found[each.player_id]) for each in club.members.all() if found[each.player_id]}


def titles(club):
    return sorted((title.kind, title.holder, title.clan) for title in club.titles.all())


def test_a_battle_stays_with_whoever_fought_it(hall):
    mori_beats_oda(hall)
    hall.war.do(MORI, Leave())
    dara = hall.newcomer()
    dara.post(dara.sent_to, {"name": "Dara", "clan": MORI})
    assert records(hall.club) == {"Aiko": {"lost": 1}, "Ben": {"won": 1}}
    hall.ben.post(hall.page_of(hall.ben), {"do": "leave"})
    assert "Ben (Mori) beat Aiko (Oda)" in hall.chen.get(hall.page_of(hall.aiko)).text
    delete_player(hall.ben.player)
    assert "Mori beat Aiko (Oda)" in hall.chen.get(hall.url).text
    assert records(hall.club) == {"Aiko": {"lost": 1}}
    assert not Result.objects.filter(name="Ben").exists()


def test_games_between_members_count_once_and_only_their_players_get_a_link(hall, outsider):
    pregame = deployed(hall.aiko, hall.ben)
    battle = Battle.after(pregame, hall.aiko, hall.ben)
    sonae = services.start(SONAE, duel(), [hall.ben.player, hall.aiko.player])
    private = Battle.hosted(hall.ben, outsider)
    assert hall.chen.get(hall.url).text.count("Under way") == 2
    battle.end(winner=1)
    for game in sonae, private.game:
        endings.concede(locked_game(game.pk), 1)
    assert records(hall.club) == {"Aiko": {"lost": 2}, "Ben": {"won": 2}}
    page = hall.chen.get(hall.url).text
    assert (page.count("Ben beat Aiko"), page.count("Under way")) == (2, 0)
    games = (pregame, battle.game, sonae, private.game)
    assert not [key for game in games for key in (game.pk, game.spectator_key) if key in page]
    assert f"/games/{pregame.pk}/" in hall.ben.get(hall.url).text


def test_the_hall_of_fame_outlasts_its_campaign_and_its_holders(hall):
    mori_beats_oda(hall)
    play_out(hall)
    hall.chen.post(hall.page_of(hall.chen), {"do": "leave"})
    assert titles(hall.club) == [("shogun", "Ben", "Mori"), ("spirit", "Chen", "Takeda")]
    delete_player(hall.ben.player)
    hall.war.campaign.game.delete()
    page = hall.aiko.get(hall.url).text
    assert "A former player (Mori)" in page and "Chen (Takeda)" in page and "Ben" not in page


def test_a_club_that_all_have_left_is_shut_and_goes_with_its_last_campaign(hall):
    mori_beats_oda(hall)
    play_out(hall)
    hall.set(is_open=True)
    invitation = hall.invitation
    for client in hall.aiko, hall.ben, hall.chen:
        client.post(hall.page_of(client), {"do": "leave"})
    personal.clear(hall.club.created)
    assert [hall.ben.get(page).status_code for page in (hall.url, invitation, hall.war.url)] == [
        404,
        404,
        200,
    ]
    for client in hall.aiko, hall.ben, hall.chen:
        delete_player(client.player)
    assert not Club.objects.exists()


def test_the_migration_gives_a_campaign_its_club_with_its_history(hall):
    mori_beats_oda(hall)
    play_out(hall)
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute("ALTER TABLE campaigns_campaign ALTER club_id DROP NOT NULL")
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    Campaign.objects.update(club=None)
    Club.objects.all().delete()
    import_module("campaigns.migrations.0007_found_clubs").found_clubs(apps, None)
    club = hall.war.campaign.club
    assert (club.name, club.is_open) == ("The road to Kyoto", False)
    roles = [(each.name, each.is_organiser) for each in club.members.all()]
    assert roles == [("Aiko", True), ("Ben", False), ("Chen", False)]
    assert records(club) == {"Aiko": {"lost": 1}, "Ben": {"won": 1}}
    assert titles(club) == [("shogun", "Ben", "Mori"), ("spirit", "Chen", "Takeda")]


def test_a_stand_in_gets_the_result(hall):
    dara = hall.newcomer()
    hall.war.begin({ODA: "Settsu"}).march({MORI: "Settsu"})
    hall.war.do(MORI, NameStandIn(1, dara.player.pk))
    for side in ODA, MORI:
        hall.war.do(side, Report(1, Outcome(MORI)))
    assert records(hall.club) == {"Aiko": {"lost": 1}, "Dara": {"won": 1}}

"""Lords and vassals on the pages, and the secrecy of a revolt."""

from django.db import transaction
from django.test import Client

from campaigns.rules.fealty import AcceptFealty, OfferFealty
from campaigns.rules.reports import Report
from campaigns.rules.settings import CLUB_WAR
from campaigns.rules.state import Outcome
from core.engine import live
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.campaigns.test_secrecy import ORDER, frozen  # noqa: F401
from tests.onlookers import Onlooker
from tests.routes import paths


def text(club, seat, page=""):
    return club.clients[seat].get(club.url + page).text


def with_a_vassal_in_year_two():
    club = Club(house_rules=CLUB_WAR).begin({ODA: "Kyoto"})
    club.do(MORI, OfferFealty(ODA))
    club.do(ODA, AcceptFealty(MORI))
    while club.board.serial < 9:
        club.pass_deadline()
    return club


def test_a_clan_offers_itself_and_is_accepted_and_freed(db):
    club = Club(house_rules=CLUB_WAR).begin()
    assert "Pick" in club.post(MORI, "serve", "clans/", clan="").text
    club.play(MORI, "serve", "clans/", clan=ODA)
    assert "You have already offered to serve Oda." in club.post(MORI, "serve", "clans/", clan=TAKEDA).text
    assert "Mori offers to be your vassal." in text(club, ODA)
    club.play(ODA, "accept_vassal", "clans/", clan=MORI)
    assert "No such offer of service is open." in club.post(ODA, "accept_vassal", "clans/", clan=MORI).text
    club.march()

    assert "You may revolt from year 2" in text(club, MORI, "clans/")
    assert 'name="revolt"' not in text(club, MORI)
    assert "5 of 10 cities" in text(club, TAKEDA, "clans/")
    assert "Mori is the vassal of Oda" in club.spectator.get(club.watch).text
    export = club.clients[TAKEDA].get(club.url + "export.json").json()
    assert export["position"]["clans"][MORI]["lord"] == ODA

    club.play(ODA, "free_vassal", "clans/", clan=MORI)
    club.march()
    assert "You serve nobody" in text(club, MORI, "clans/")


def test_as_written_the_clans_page_knows_no_vassals(db):
    assert "assal" not in text(Club().begin(), MORI, "clans/")


def test_the_winner_at_kyoto_picks_a_city(db):
    club = with_a_vassal_in_year_two()
    club.march({MORI: "Settsu"})
    club.play(MORI, "order", **ORDER, city="Kyoto", revolt="on")
    club.pass_deadline()
    for seat in ODA, MORI:
        club.do(seat, Report(1, Outcome(MORI)))
    assert "The city that you take" in text(club, MORI)
    assert club.post(MORI, "spoils", AX=4, city="Osaka").status_code != 302
    club.play(MORI, "spoils", AX=4, city="Omi")
    position = club.board.position
    assert (position.owners["Omi"], position.clans[ODA].lord) == (MORI, MORI)


def test_nobody_else_can_tell_that_a_revolt_is_ordered(db, dice, frozen, monkeypatch):  # noqa: F811
    club, signals = with_a_vassal_in_year_two(), []
    onlookers = {
        "lord and organiser": club.clients[ODA],
        "rival": club.clients[TAKEDA],
        "spectator": Client(),
    }
    game = club.campaign.game
    every_route = paths(id=game.pk, key=game.spectator_key, serial=8, clan=MORI)
    routes = {"/", *(path for path in every_route if "campaigns/" in path)}
    monkeypatch.setattr(live, "signal", lambda game, heard: signals.extend(set(heard) - {MORI}))

    def observe(**revolt):
        signals.clear()
        with transaction.atomic():
            club.play(MORI, "order", **ORDER, **revolt)
            club.play(MORI, "march", city="Hiroshima")
            club.play(MORI, "order", **ORDER, **revolt, ready="yes")
            said = {who: Onlooker(client).look(routes) for who, client in onlookers.items()}
            heard = list(signals)
            club.pass_deadline()
            revealed = club.board.position.clans[MORI].in_revolt
            transaction.set_rollback(True)
        return said, heard, revealed

    (said, heard, loyal), (said_too, heard_too, rebel) = observe(), observe(revolt="on")
    assert (loyal, rebel, heard) == (False, True, heard_too)
    assert said["lord and organiser"][club.url + "clans/"][0] == 200
    for who in onlookers:
        assert [path for path in said[who] if said[who][path] != said_too[who][path]] == [], who

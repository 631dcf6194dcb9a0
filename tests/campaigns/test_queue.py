"""Queued orders on the map page, and that nobody else can tell of them."""

# ruff: noqa: F811

from django.db import transaction
from django.test import Client

from campaigns.rules.state import QueuedOrder
from core.engine import live
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.campaigns.test_calendar import at_war
from tests.campaigns.test_secrecy import frozen  # noqa: F401
from tests.onlookers import said_in
from tests.pregame.table_talk import errors_in


def test_a_tap_queues_a_turn_once_and_a_stale_tap_says_why(db):
    club = Club().begin({MORI: "Hiroshima"})
    tap = club.filled_in("queue", serial=2, city="Fukuyama", siege="on")
    for nonce in "one", "another":
        assert club.clients[MORI].post(club.url, tap | {"nonce": nonce}).status_code == 302
    assert club.seen(MORI).secrets.queue == (QueuedOrder(2, "Fukuyama", "siege"),)
    assert "Year 1, turn 3: from Fukuyama to" in club.clients[MORI].get(club.url).text
    assert "no road to Edo" in str(errors_in(club.post(MORI, "queue", serial=3, city="Edo")))
    assert "Enter a whole number" in club.post(MORI, "queue", serial="soon").text

    club.pass_deadline()
    assert "confirm your queued order" in club.clients[MORI].get(club.url).text
    assert "That turn has begun" in club.clients[MORI].post(club.url, tap).text
    club.play(MORI, "queue", serial=3, city="")
    club.play(MORI, "unqueue", serial=3)
    assert [order.serial for order in club.seen(MORI).secrets.queue] == [2]


def test_a_clan_queues_while_others_fight(db):
    club = at_war()
    assert '<details class="card" id="queue" open>' in club.clients[MORI].get(club.url).text
    club.play(MORI, "queue", serial=2, city="")
    assert club.seen(MORI).secrets.queue == (QueuedOrder(2),)


def test_nobody_else_can_tell_that_orders_were_queued_kept_or_dropped(db, dice, frozen, monkeypatch):
    club = Club().begin({MORI: "Hiroshima"})
    signals, signal = [], live.signal

    def overhear(game_id, listeners):
        signals.extend(each for each in listeners if each != MORI)
        signal(game_id, listeners)

    monkeypatch.setattr(live, "signal", overhear)
    readers = [(club.clients[ODA], club.url), (club.clients[TAKEDA], club.url), (Client(), club.watch)]

    def look():
        pages = [said_in(client.get(url + tail)) for client, url in readers for tail in ("", "export.json")]
        assert {page.status for page in pages} == {200}
        return pages, club.spectator.get(club.watch + "calendar.ics").content, list(signals)

    def observe(devious):
        with transaction.atomic():
            if devious:
                club.play(MORI, "march", city="Fukuyama")
                for serial, city in (2, "Settsu"), (3, "Fukuyama"), (4, ""):
                    club.play(MORI, "queue", serial=serial, city=city)
                club.play(MORI, "unqueue", serial=4)
                club.play(MORI, "march", city="Hiroshima")
            seen = [look()]
            for _ in "dropped", "kept":
                club.pass_deadline()
                seen.append(look())
            own = club.clients[MORI].get(club.url).text
            transaction.set_rollback(True)
        signals.clear()
        return seen, own

    (honest, own), (devious, devious_own) = observe(False), observe(True)
    assert honest == devious
    for told in "queued march on Settsu in year 1, turn 2 was dropped", "confirm your queued order":
        assert told in devious_own
        assert told not in own

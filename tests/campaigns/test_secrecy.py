"""Two campaigns that differ only in one clan's secrets give everyone else the same bytes and signals.

Both are played in the same rows at the same frozen time, the first in a savepoint that is rolled back.
"""

from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from campaigns.rules.state import Secrets
from core.engine import live
from core.live.topics import topic_in
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.onlookers import Onlooker, said_in
from tests.routes import paths

ARMY = {"CV": 2, "BD": 2, "AX": 4, "BW": 1, "M": 2, "PS": 1, "leader": "CV"}
ORDER = {"stance": "battle", "crossing": "ahead"}
SLY_ORDER = {"stance": "siege", "crossing": "back", "retreat": "Matsuyama", "heir": "BD"}


def schemer(club, devious):
    """Mori's year, yielding wherever the others should look. Oda is the organiser."""
    play = club.play

    def others_ready(move, **fields):
        for seat in ODA, TAKEDA:
            play(seat, move, ready="yes", **fields)

    play(ODA, "begin")
    play(
        MORI,
        "muster",
        **(ARMY | {"DM": 2, "M": 0, "city": "Hiroshima"} if devious else ARMY | {"city": "Fukuyama"}),
    )
    yield "muster"
    if devious:
        play(MORI, "muster", **ARMY, city="Fukuyama")
    play(ODA, "muster", **ARMY, city="Osaka")
    play(TAKEDA, "muster", **ARMY, city="Gifu")

    if devious:
        play(MORI, "march", city="Settsu")
        play(MORI, "order", **SLY_ORDER)
    yield "a draft"
    play(MORI, "order", **(SLY_ORDER if devious else ORDER), ready="yes")
    play(ODA, "extend", "organiser/", hours=1)
    yield "ready"
    if devious:
        play(MORI, "march", city="Fukuyama")
    others_ready("order", **ORDER)
    for _ in range(6):
        club.march()

    if devious:
        play(MORI, "winter", AX=1, quarters="Hiroshima")
    yield "quarters"
    if devious:
        play(MORI, "winter", quarters="Fukuyama")
        play(MORI, "ninja")
    play(MORI, "winter", ready="yes")
    others_ready("winter")

    play(MORI, "order", **ORDER, **{"ninja": ODA} if devious else {})
    # Neither a correction nor anything else that the organiser does may show it.
    play(ODA, "correct_city", "organiser/", city="Hiroshima", owner=TAKEDA, reason="A slip")
    yield "a ninja"
    for _ in range(7):
        club.march()
    play(MORI, "winter", ready="yes")
    others_ready("winter")

    play(MORI, "ballot", clan=TAKEDA if devious else ODA)
    yield "ballot"


def all_that_is_said_to(onlooker, club):
    campaign = club.campaign
    game, serial = campaign.game, max(club.board.serial - 1, 0)
    every_route = paths(id=game.pk, key=game.spectator_key, serial=serial, clan=MORI)
    said = onlooker.look({*every_route, f"/campaigns/join/{campaign.invitation_key}/"})
    said["refusal"] = said_in(onlooker.client.post(club.url, club.filled_in("march", city="Edo")))
    return said


@pytest.fixture
def frozen(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2031, 3, 3, 12, tzinfo=UTC))


def test_nobody_else_can_tell_the_campaigns_apart(db, dice, frozen, monkeypatch):
    club = Club(years=2)
    onlookers = {"organiser": club.clients[ODA], "rival": club.clients[TAKEDA], "spectator": Client()}
    signals, signal = [], live.signal

    def overhear(game_id, listeners):
        signals.extend(each for each in listeners if each != MORI)
        signal(game_id, listeners)

    monkeypatch.setattr(live, "signal", overhear)

    def observe(devious):
        record, looking = [], {who: Onlooker(client) for who, client in onlookers.items()}
        with transaction.atomic():
            for moment in schemer(club, devious):
                said = {who: all_that_is_said_to(onlooker, club) for who, onlooker in looking.items()}
                record.append((moment, said, list(signals), club.seen(MORI).secrets))
            transaction.set_rollback(True)
        signals.clear()
        return record

    honest, devious = observe(False), observe(True)

    for (moment, said, heard, secrets), (_, said_too, heard_too, other) in zip(honest, devious, strict=True):
        assert secrets != other, f"the campaigns do not differ at {moment}"
        assert heard == heard_too, moment
        assert said["organiser"][club.url + "export.json"][0] == said["spectator"][club.watch][0] == 200
        assert said["spectator"][club.url][0] == 404
        for who in onlookers:
            assert said[who].keys() == said_too[who].keys()
            assert [path for path in said[who] if said[who][path] != said_too[who][path]] == [], (moment, who)


def test_a_replacement_finds_no_secret_and_the_former_player_hears_no_more(db, outsider, monkeypatch):
    club = Club().begin()
    for _ in range(7):
        club.march()
    club.play(MORI, "ninja")
    club.play(MORI, "winter", quarters="Hiroshima", ready="yes")
    old_link = f"/campaigns/join/{club.campaign.invitation_key}/"
    old_topic = topic_in(club.clients[MORI].get(club.url).context["page"].stream)

    club.play(ODA, "replace", "organiser/", clan=MORI)
    assert club.clients[MORI].get(club.url).status_code == club.clients[MORI].get(old_link).status_code == 404
    outsider.post(f"/campaigns/join/{club.campaign.invitation_key}/", {"clan": MORI})
    assert club.seen(MORI).secrets == Secrets()
    assert (club.seen(MORI).replacements, club.board.ready) == (1, ())

    topics = []
    monkeypatch.setattr(
        live, "signal", lambda game, heard: topics.extend(live.topic(game, each) for each in heard)
    )
    club.clients[MORI] = outsider
    club.play(MORI, "ninja")
    assert topics == [topic_in(outsider.get(club.url).context["page"].stream)] != [old_topic]

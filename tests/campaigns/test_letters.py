"""Letters: who reads them, who is told, and what becomes of them."""

# ruff: noqa: F811

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns import services as campaigns
from campaigns.notices.letters import queue_due
from campaigns.notices.topic import topic_of
from campaigns.rules.alliances import OfferAlliance
from campaigns.rules.fealty import AcceptFealty, OfferFealty
from clubs import members
from clubs.letters import services
from clubs.letters.models import ALL, Letter
from core.engine import live
from core.notices.mail import send_due
from core.notices.models import Subscription
from sengoku.personal.deletion import delete_player
from tests.campaigns.club import MORI, NONCES, ODA, TAKEDA, Club
from tests.campaigns.test_deadlines import clock  # noqa: F401
from tests.campaigns.test_seating import go_away, member_of, partner_for
from tests.onlookers import said_in
from tests.visitors import undone

PLOT = "Strike at dawn"


@pytest.fixture
def club(db, clock):
    return Club(house_rules=("vassals",)).begin()


def tab(club, thread):
    return f"{club.url}letters/?with={thread}"


def draft(club, client, thread, text=PLOT):
    stamp = client.get(tab(club, thread)).context["thread"].stamp
    return {"text": text, "readers": stamp, "nonce": next(NONCES)}


def write(club, side, thread, text=PLOT):
    client = club.clients[side]
    assert client.post(tab(club, thread), draft(club, client, thread, text)).status_code == 302
    return Letter.objects.first()


def texts(club, client, thread):
    return [letter.text for letter, _ in client.get(tab(club, thread)).context["letters"]]


def unread(club, side):
    return club.clients[side].get(club.url).context["page"].unread_letters(side)


def ally(club, one, other):
    club.do(one, OfferAlliance(other))
    club.do(other, OfferAlliance(one))
    club.march()


def test_a_letter_is_unread_until_its_page_says_so(club):
    first, reader = write(club, MORI, TAKEDA), club.clients[TAKEDA]
    write(club, MORI, "all", "Banzai")
    assert [unread(club, side) for side in (ODA, MORI, TAKEDA)] == [1, 0, 2]
    assert texts(club, reader, MORI) == texts(club, club.clients[MORI], TAKEDA) == [PLOT]
    write(club, MORI, TAKEDA, "And then")
    reader.post(tab(club, MORI), {"read": first.key})
    assert unread(club, TAKEDA) == 2 and "(unread letters)" in reader.get(club.url).text


@pytest.mark.parametrize("thread", [TAKEDA, "allies"])
def test_nobody_else_can_tell_that_a_private_letter_was_written(club, thread, monkeypatch):
    ally(club, MORI, TAKEDA)
    organiser, member, heard = club.clients[ODA], member_of(club), []
    others = {club.campaign.game.sides[ODA][0].listener, None}
    monkeypatch.setattr(live, "signal", lambda game, to: heard.extend(each for each in to if each in others))
    tails = ["", "letters/", f"letters/?with={MORI}", "letters/?with=allies", "export.json"]
    asks = [(organiser, club.url + tail) for tail in tails] + [(organiser, "/you/everything.zip")]
    asks += [(member, club.watch + f"letters/?with={MORI}"), (Client(), club.watch + "export.json")]
    boast = draft(club, club.clients[MORI], "all", "Banzai")

    def observe(plots):
        heard.clear()
        with undone():
            if plots:
                letter = write(club, MORI, thread)
                club.clients[TAKEDA].post(
                    tab(club, MORI if thread == TAKEDA else thread), {"read": letter.key}
                )
                organiser.post(tab(club, thread), {"remove": letter.key})
                assert Letter.objects.count() == 1
            club.clients[MORI].post(tab(club, "all"), boast)
            return [said_in(client.get(url)) for client, url in asks], list(heard)

    honest, devious = observe(False), observe(True)
    assert honest == devious
    assert {said.status for said in honest[0]} == {200} and b"Banzai" in honest[0][-2].content


def test_a_spectator_who_is_no_member_reads_nothing(club, outsider):
    write(club, MORI, "all")
    for client in club.spectator, outsider:
        assert PLOT not in client.get(club.watch + "letters/").text
    assert outsider.post(tab(club, "all"), {"text": PLOT}).status_code == 404


def test_a_newcomer_reads_only_the_letters_to_all(club, outsider):
    write(club, MORI, TAKEDA)
    write(club, TAKEDA, MORI, "Agreed")
    write(club, MORI, "all", "Banzai")
    stale = draft(club, club.clients[TAKEDA], MORI, "For Ben's eyes")
    club.play(ODA, "replace", "organiser/", clan=MORI)
    campaigns.join(club.campaign, MORI, outsider.player)
    refused = club.clients[TAKEDA].post(tab(club, MORI), stale)
    assert "readers have changed" in refused.text and "For Ben&#39;s eyes" in refused.text
    assert (texts(club, outsider, TAKEDA), texts(club, outsider, "all")) == ([], ["Banzai"])


def test_a_deputy_or_a_partner_reads_only_what_comes_later(club):
    write(club, TAKEDA, MORI)
    partner, deputy = partner_for(club, MORI), member_of(club)
    go_away(club, MORI, deputy)
    assert "Hana (deputy for Mori)" in club.clients[TAKEDA].get(tab(club, MORI)).text
    write(club, TAKEDA, MORI, "Later")
    assert texts(club, deputy, TAKEDA) == texts(club, partner, TAKEDA) == ["Later"]
    assert texts(club, club.clients[MORI], TAKEDA) == ["Later", PLOT]


def test_a_lord_is_an_ally_and_reads_nothing_from_before(club):
    assert club.clients[MORI].post(tab(club, "allies"), {"text": PLOT}).status_code == 422
    ally(club, MORI, TAKEDA)
    write(club, MORI, "allies")
    club.do(MORI, OfferFealty(ODA))
    club.do(ODA, AcceptFealty(MORI))
    club.march()
    write(club, MORI, "allies", "My lord")
    assert texts(club, club.clients[ODA], "allies") == ["My lord"]


@pytest.mark.parametrize("how", ["leaves the campaign", "leaves the club", "is deleted"])
def test_a_player_takes_their_letters_with_them(club, how):
    write(club, MORI, TAKEDA)
    write(club, MORI, "all")
    write(club, TAKEDA, MORI, "Agreed")
    if how == "leaves the campaign":
        club.play(MORI, "leave", "club/")
    elif how == "leaves the club":
        members.leave(club.campaign.club.member(club.clients[MORI].player))
    else:
        delete_player(club.clients[MORI].player)
    assert [letter.text for letter in Letter.objects.all()] == ["Agreed"] and unread(club, TAKEDA) == 0


def test_a_download_has_the_letters_sent_and_received(club):
    write(club, MORI, TAKEDA)
    write(club, ODA, MORI, "Yield")
    files = zipfile.ZipFile(io.BytesIO(club.clients[MORI].get("/you/everything.zip").getvalue()))
    (sent,), (received,) = (json.loads(files.read(f"letters/{name}.json")) for name in ("sent", "received"))
    assert (sent["text"], sent["to"], received["text"]) == (PLOT, ["Takeda"], "Yield")


def test_its_author_or_an_organiser_of_the_club_removes_a_letter_to_all(club):
    first, second, unseated = (
        write(club, MORI, "all", "One"),
        write(club, MORI, "all", "Two"),
        member_of(club),
    )
    for client in club.clients[TAKEDA], unseated:
        assert client.post(tab(club, "all"), {"remove": first.key}).status_code == 404
    unseated.player.memberships.update(is_organiser=True)
    unseated.post(tab(club, "all"), {"remove": first.key})
    assert texts(club, club.clients[ODA], "all") == ["Two"]
    club.clients[MORI].post(tab(club, "all"), {"remove": second.key})
    assert not Letter.objects.exists()


def test_a_letter_is_sent_once_and_stays_text(club):
    author = club.clients[MORI]
    post = draft(club, author, "all", "<b>1</b>\r\n" + "侍" * 1991)
    assert [author.post(tab(club, "all"), post).status_code for _ in range(2)] == [302, 302]
    assert len(Letter.objects.get().text) == 2000 and "&lt;b&gt;1" in author.get(tab(club, "all")).text


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "Write something"),
        ("x" * 2001, "2000 characters, and this has 2001"),
        (PLOT, "may have 1 letters"),
    ],
)
def test_a_refused_letter_is_kept(club, monkeypatch, text, error):
    write(club, MORI, "all", "First")
    monkeypatch.setattr(services, "MOST_EACH", 1)
    refused = club.clients[MORI].post(tab(club, "all"), draft(club, club.clients[MORI], "all", text))
    assert refused.status_code == 422 and error in refused.text and f"{text}</textarea>" in refused.text


def test_letters_come_in_pages_and_cost_the_map_one_query(club):
    game, reader = club.campaign.game, club.clients[ODA]
    seats = [seat for seat in game.seated if seat.player]
    for n in range(31):
        services.send(game.sides[MORI][0], ALL, seats, str(n), f"key{n}")
    page = reader.get(tab(club, "all")).context
    assert [letter.text for letter, _ in page["letters"]] == [str(n) for n in range(30, 0, -1)]
    assert texts(club, reader, f"all&before={page['older']}") == ["0"]
    with CaptureQueriesContext(connection) as queries:
        assert ">9+<" in reader.get(club.url).text
    assert len([query for query in queries if "letters_" in query["sql"]]) == 1


def test_mail_is_batched_quotes_nothing_and_is_dropped_once_read(club, clock, settings, mailoutbox):
    settings.SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "club@club.example"
    for side, client in club.clients.items():
        address = f"{side}@example.org"
        Subscription.objects.create(
            player=client.player, topic=topic_of(club.id), address=address, confirmed=True
        )

    def sent_after(**time):
        clock.at += timedelta(**time)
        mailoutbox.clear()
        queue_due()
        send_due()
        return [
            (mail.to, mail.body.splitlines()[0]) for mail in mailoutbox if PLOT not in str(mail.message())
        ]

    write(club, MORI, TAKEDA)
    assert sent_after(minutes=9) == []
    write(club, ODA, TAKEDA)
    club.clients[ODA].post(tab(club, MORI), {"read": write(club, MORI, ODA).key})
    assert sent_after(minutes=1) == [([f"{TAKEDA}@example.org"], "2 unread letters, from Mori and Oda.")]
    write(club, MORI, TAKEDA)
    assert sent_after(hours=11) == []
    assert sent_after(hours=1) == [([f"{TAKEDA}@example.org"], "3 unread letters, from Mori and Oda.")]
    assert sent_after(days=1) == []

"""Mail: who gets it, when, and what happens when it cannot be sent."""

# ruff: noqa: F811

import re
import smtplib
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.mail import EmailMessage
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from campaigns.notices import outbox
from campaigns.notices.topic import topic_of
from campaigns.rules import seats
from campaigns.rules.absences import GoAway
from campaigns.rules.clock import Extend, Pause, Resume, Tick
from campaigns.rules.orders import GiveOrder, marches_open
from campaigns.rules.reports import Report
from campaigns.rules.state import CLOCK, Order, Outcome
from core.notices import subscriptions
from core.notices.mail import send_due
from core.notices.models import Mail, Subscription
from core.runtime.host import HostError
from sengoku.hosting.mail import mail_settings
from tests.campaigns.club import MORI, ODA, TAKEDA, UESUGI, Club
from tests.campaigns.test_calendar import at_war
from tests.campaigns.test_deadlines import clock, in_thread  # noqa: F401
from tests.sengoku.hosting import PATIENCE


@pytest.fixture(autouse=True)
def _sends_mail(settings):
    settings.SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "club@club.example"


@pytest.fixture
def club(db, clock):
    return Club().begin()


@pytest.fixture
def sent(mailoutbox):
    def sent():
        mailoutbox.clear()
        send_due()
        return list(mailoutbox)

    return sent


def ask(club, seat=MORI, address="ben@example.org"):
    return club.clients[seat].post(f"{club.url}notices/", {"do": "mail", "address": address})


def link_in(mail):
    return re.search(r"/mail/[\w-]+/", mail.body)[0]


def subscribe(club, sent, seat=MORI):
    ask(club, seat)
    link = link_in(*sent())
    assert "is confirmed" in Client().post(link, {"do": "confirm"}).text
    return link


def test_nothing_but_a_plain_request_goes_to_an_unconfirmed_address(club, sent):
    assert ask(club).status_code == 302
    (mail,) = sent()
    assert mail.to == ["ben@example.org"]
    assert "Kyoto" not in mail.subject + mail.body
    assert link_in(mail) not in club.clients[MORI].get(f"{club.url}notices/").text
    assert "ben@" not in club.clients[ODA].get(f"{club.url}notices/").text
    assert "Confirm your address" in Client().get(link_in(mail)).text  # As a mail scanner would.
    club.march()
    assert sent() == []


def test_a_player_is_told_of_a_new_turn_and_reminded_a_day_before(club, sent, clock, settings):
    subscribe(club, sent)
    settings.PUBLIC_URL = "https://club.example"
    club.march()
    (mail,) = sent()
    assert mail.subject == "The road to Kyoto is waiting for you"
    assert "Year 1, turn 2: give your orders, by Sun 21 Mar 2027, 20:00 (UTC)." in mail.body
    assert f"https://club.example{club.url}" in mail.body

    club.do(ODA, Extend(2))
    clock.at = club.board.due - timedelta(hours=24, seconds=1)
    assert sent() == []
    clock.at += timedelta(seconds=1)
    (mail,) = sent()
    assert mail.subject.startswith("Reminder: ")
    assert "22:00" in mail.body
    clock.at = club.board.due
    assert sent() == []


def test_own_acts_and_secret_acts_send_nothing_and_the_ready_are_not_reminded(club, sent, clock):
    subscribe(club, sent)
    planned = list(Mail.objects.values())
    club.do(ODA, GiveOrder(Order(marches_open(club.board, ODA)[0])))
    assert list(Mail.objects.values()) == planned
    club.do(MORI, GiveOrder(Order(), ready=True))
    club.do(MORI, GiveOrder(Order(), ready=False))
    assert sent() == []
    club.do(MORI, GiveOrder(Order(), ready=True))
    clock.at = club.board.due
    assert sent() == []


def test_a_report_to_answer_is_a_new_wait(db, sent):
    club = at_war()
    subscribe(club, sent, TAKEDA)
    club.do(ODA, Report(1, Outcome(ODA)))
    (mail,) = sent()
    assert "confirm or dispute the report from" in mail.body
    club.do(ODA, Report(1, Outcome(TAKEDA)))  # Amended.
    assert len(sent()) == 1


def test_the_end_of_a_pause_and_a_days_grace_are_told_once(club, sent, clock):
    subscribe(club, sent)
    club.do(ODA, Pause(2))
    assert sent() == []
    club.do(ODA, Resume())
    assert len(sent()) == 1
    clock.at += timedelta(weeks=3)
    club.do(CLOCK, Tick())
    (mail,) = sent()
    assert "Tue 6 Apr 2027, 12:00" in mail.body


@pytest.mark.parametrize("way", ["page", "link", "one click", "replaced", "left"])
def test_mail_stops(club, sent, way):
    link = subscribe(club, sent)
    club.march()
    reader = Client(enforce_csrf_checks=True)
    {
        "page": lambda: club.clients[MORI].post(f"{club.url}notices/", {"do": "stop-mail"}),
        "link": lambda: reader.post(link, {"do": "stop"}),
        "one click": lambda: reader.post(link, {"List-Unsubscribe": "One-Click"}),
        "replaced": lambda: club.do(ODA, seats.ReplacePlayer(MORI)),
        "left": lambda: club.do(MORI, seats.Leave()),
    }[way]()
    assert sent() == []
    assert not Subscription.objects.exists()
    assert "This mail is stopped" in reader.get(link).text


def test_mail_follows_a_player_to_another_clan_and_campaign(db, sent):
    club = Club()
    subscribe(club, sent)
    club.do(MORI, seats.SwitchClan(UESUGI))
    club.clients[UESUGI] = club.clients.pop(MORI)
    club.begin()
    (mail,) = sent()
    assert mail.body.startswith("Uesugi. ")

    other = Club()
    outbox.subscribe(other.campaign.game, club.clients[UESUGI].player, "Ben@example.org", "")
    assert Subscription.objects.get(topic=topic_of(other.id)).confirmed


@pytest.mark.parametrize(
    "address",
    [
        "",
        "ben",
        "a@b.org\r\nBcc: c@d.org",
        "a@b.org, c@d.org",
        '"a\\\rb"@b.org',
        "a@[10.0.0.1]",
        "a@localhost",
        "=?utf-8?q?a=0Ab?=@b.org",
        "a\0@b.org",
    ],
)
def test_a_bad_address_is_refused(club, address):
    page = ask(club, address=address)
    assert page.status_code == 422
    assert "Enter one address" in page.text
    assert not Mail.objects.exists()


def test_confirmations_are_rationed(club, clock, monkeypatch):
    for seat, address in [(ODA, "ab@x.org"), (MORI, "A.b@x.org"), (TAKEDA, "ab+1@x.org")]:
        assert ask(club, seat, address).status_code == 302
    assert "That address has had 3" in ask(club, MORI, "ab+2@x.org").text
    assert [ask(club, ODA, f"{n}@x.org").status_code for n in range(5)] == [302] * 4 + [422]
    monkeypatch.setattr(subscriptions, "FROM_THE_SITE", 7)
    assert "This site has sent all" in ask(club).text
    clock.at += timedelta(hours=25)
    assert ask(club).status_code == 302


def test_without_a_mail_server_the_page_says_so(club, settings):
    settings.SENDS_MAIL = False
    assert "has not set up email" in ask(club).text
    assert not Subscription.objects.exists()


def test_a_failed_mail_is_tried_again_ever_less_often(club, sent, clock, monkeypatch):
    ask(club)
    pauses = []
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", lambda self: smtplib.SMTP().noop())  # It is not connected.
        for _ in range(3):
            sent()
            pauses.append((Mail.objects.get().due - clock.at).seconds)
            clock.at = Mail.objects.get().due
    assert pauses == [30, 60, 120]
    assert "will be tried again" in club.clients[MORI].get(f"{club.url}notices/").text
    assert len(sent()) == 1
    assert Subscription.objects.get().error is None


def test_a_fault_in_the_outbox_does_not_fail_the_turn(club, sent, monkeypatch, caplog):
    subscribe(club, sent)
    monkeypatch.setattr(outbox, "waits", lambda board, seat: connection.cursor().execute("SELECT 1/0"))
    club.march()
    assert club.board.serial == 2
    assert "went on without its notices" in caplog.text


def test_a_mail_in_flight_holds_up_no_turn_and_is_not_sent_twice(transactional_db, sent, monkeypatch):
    club = Club().begin()
    subscribe(club, sent)
    with transaction.atomic():
        club.march()
        transaction.set_rollback(True)
    assert sent() == []

    club.march()
    sending, answered, calls = threading.Event(), threading.Event(), []
    monkeypatch.setattr(
        EmailMessage, "send", lambda self: (calls.append(self), sending.set(), answered.wait(PATIENCE))
    )
    with ThreadPoolExecutor(1) as pool:
        slow = in_thread(pool, send_due)
        assert sending.wait(PATIENCE)
        send_due()
        club.march()
        club.do(ODA, seats.ReplacePlayer(MORI))
        assert (club.board.serial, slow.done()) == (3, False)
        answered.set()
        slow.result()
    assert len(calls) == 1


def test_the_hosts_mail_settings(monkeypatch):
    monkeypatch.setenv("SENGOKU_SMTP_URL", "smtp://me%40club:hunter2%2F@mail.example")
    with pytest.raises(HostError, match="set SENGOKU_MAIL_FROM"):
        mail_settings()
    monkeypatch.setenv("SENGOKU_MAIL_FROM", "club@club.example")
    wanted = {"EMAIL_PORT": 587, "EMAIL_USE_TLS": True, "EMAIL_HOST_PASSWORD": "hunter2/"}
    assert wanted.items() <= mail_settings().items()
    for url in ("mail.example", "http://me:hunter2@mail.example", "smtp://me:hunter2@mail.example/x"):
        monkeypatch.setenv("SENGOKU_SMTP_URL", url)
        with pytest.raises(HostError, match="should look like") as refusal:
            mail_settings()
        assert "hunter2" not in str(refusal.value)


def test_a_clock_that_was_two_years_fast_strands_no_mail_and_spends_no_ration(club, sent, clock, monkeypatch):
    right, clock.at = clock.at, clock.at + timedelta(days=730)
    game, player = club.campaign.game, club.clients[MORI].player
    for _ in range(3):
        outbox.subscribe(game, player, "ben@example.org", "")
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", lambda self: smtplib.SMTP().noop())
        sent()
    clock.at = right
    assert len(sent()) == 1
    assert ask(club).status_code == 302


def test_asking_twice_with_one_form_sends_one_mail_whose_link_works(club, sent):
    form, mails = {"do": "mail", "address": "ben@example.org", "csrfmiddlewaretoken": "one showing"}, []
    for _ in range(2):
        club.clients[MORI].post(f"{club.url}notices/", form)
        mails += sent()
    (mail,) = mails
    assert "Confirm your address" in Client().get(link_in(mail)).text


def test_a_deleted_campaign_takes_its_addresses_with_it(club):
    ask(club)
    club.campaign.game.delete()
    assert not Subscription.objects.exists()


def test_a_deputy_is_told_of_the_clan_and_its_player_of_their_return(club, sent, clock):
    for seat in MORI, TAKEDA:
        ask(club, seat, f"seat{seat}@example.org")
        Client().post(link_in(*sent()), {"do": "confirm"})
    club.do(TAKEDA, GiveOrder(Order(), ready=True))
    club.do(MORI, GoAway(timezone.now().date() + timedelta(days=2), club.clients[TAKEDA].player.pk, TAKEDA))
    (mail,) = sent()
    assert mail.to == [f"seat{TAKEDA}@example.org"] and "Mori" in mail.body
    assert Mail.objects.filter(subscription__address=mail.to[0], kind=Mail.Kind.REMINDER).exists()
    club.do(CLOCK, Tick(), now=club.board.absence(MORI).until)
    assert [mail.to for mail in sent()] == [[f"seat{MORI}@example.org"]]

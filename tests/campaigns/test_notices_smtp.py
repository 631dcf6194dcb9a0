"""Mail through a real SMTP server on loopback: TLS, passwords, and each way of being refused."""

# ruff: noqa: F811

import asyncio
import json
import socket
import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from campaigns.notices import outbox
from core.engine.models import Game
from core.notices import subscriptions
from core.notices.mail import send_due
from core.notices.models import Mail, Subscription
from sengoku.hosting.mail import mail_settings
from tests.campaigns.club import MORI, Club
from tests.campaigns.test_deadlines import clock  # noqa: F401
from tests.sengoku.hosting import PATIENCE

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
ADDRESS = "ben@example.org"


class Relay:
    """Answers each stage once as `answers` says, and otherwise accepts."""

    def __init__(self):
        self.mails, self.logins, self.answers, self.secure, self.password = [], [], {}, [], None

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append((mechanism, given.login.decode(), given.password.decode()))
        return AuthResult(success=self.password in (None, given.password.decode()), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answers.pop("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        self.secure.append(bool(server.transport.get_extra_info("ssl_object")))
        answer = self.answers.pop("DATA", "250 OK")
        if answer == "hang up":
            server.transport.close()
        elif answer == "dawdle":
            await asyncio.sleep(1.5)
        return answer if answer[0].isdigit() else "250 OK"


@pytest.fixture
def serve(settings, monkeypatch, tmp_path):
    """Starts a relay, and names it in the environment as a host would."""
    authority, started = trustme.CA(), []
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("SENGOKU_MAIL_FROM", "The club <club@club.example>")

    def serve(scheme="smtp+plain", account="", certified="127.0.0.1", **options):
        relay, context = Relay(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified).configure_cert(context)
        tls = {"smtp": {"tls_context": context}, "smtps": {"ssl_context": context}}.get(scheme, {})
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        options |= {"authenticator": relay.authenticate, "auth_require_tls": False, "ready_timeout": PATIENCE}
        controller = Controller(relay, "127.0.0.1", port, server_hostname="relay", **tls | options)
        controller.start()
        started.append(controller)
        monkeypatch.setenv("SENGOKU_SMTP_URL", f"{scheme}://{account}127.0.0.1:{port}")
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"  # As outside tests.
        for name, value in mail_settings().items():
            setattr(settings, name, value)
        return relay

    yield serve
    for controller in started:
        controller.stop()


@pytest.fixture
def club(db, clock):
    """Ben's first mail is waiting to go."""
    club = Club().begin()
    outbox.subscribe(club.campaign.game, club.clients[MORI].player, ADDRESS, "http://club.example")
    return club


def error_code():
    error = Subscription.objects.get().error
    return error and error.code


def try_again(clock):
    clock.at = Mail.objects.get().due
    send_due()


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
@pytest.mark.parametrize("password", ["[a]$HOME/?#@:b", "pässwörd 武田"])
def test_both_kinds_of_tls_carry_a_password_as_it_was_typed(club, serve, scheme, password):
    relay = serve(scheme, f"me@club.example:{password}@")
    send_due()
    assert relay.logins == [("PLAIN", "me@club.example", password)]
    assert (relay.secure, relay.mails[0]["To"], error_code()) == ([True], ADDRESS, None)


def test_a_server_that_offers_only_login_takes_such_a_password_too(club, serve):
    relay = serve("smtp", "me:p%C3%A4ss%25@", auth_exclude_mechanism=["PLAIN"])
    send_due()
    assert (relay.logins, len(relay.mails)) == ([("LOGIN", "me", "päss%")], 1)


@pytest.mark.parametrize(
    ("scheme", "fault"),
    [
        ("smtp", {"certified": "other.example"}),
        ("smtps", {"certified": "other.example"}),
        ("smtp", {"tls_context": None}),
    ],
)
def test_no_password_goes_to_a_server_that_does_not_prove_its_name(club, serve, scheme, fault):
    relay = serve(scheme, "me:hunter2@", **fault)
    send_due()
    assert (relay.logins, relay.mails) == ([], [])
    assert error_code() == "notices.mail-retrying"


@pytest.mark.parametrize("password", ["hunter2", "hünter2"])
def test_a_wrong_password_is_named_to_the_host_and_the_mail_waits(club, serve, caplog, password):
    serve("smtp", f"me:{password}@").password = "another"
    send_due()
    assert "SENGOKU_SMTP_URL" in caplog.text
    assert "nter2" not in caplog.text
    assert Mail.objects.count() == 1


@pytest.mark.parametrize(
    ("stage", "answer"),
    [
        ("RCPT", f"554 5.7.1 <{ADDRESS}>: Relay access denied"),
        ("RCPT", "550 5.1.8 <club@club.example>: Sender address rejected: Domain not found"),
        ("RCPT", "550 5.1.1 <club@club.example>: Sender address rejected: User unknown"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "450 4.2.0 Greylisted"),
        ("DATA", "451 4.3.0 Try later"),
    ],
)
def test_a_refusal_that_the_host_can_mend_keeps_the_mail(club, serve, clock, caplog, stage, answer):
    relay = serve()
    relay.answers[stage] = answer
    send_due()
    assert error_code() == "notices.mail-retrying"
    assert answer.rpartition(" ")[2] in caplog.text
    assert ADDRESS not in caplog.text
    try_again(clock)
    assert (relay.mails[-1]["To"], error_code()) == (ADDRESS, None)


@pytest.mark.parametrize(
    ("stage", "answer", "told"),
    [
        ("RCPT", f"550 5.1.1 <{ADDRESS}>: Recipient address rejected", "refused this address"),
        ("DATA", "550 5.7.1 Looks like spam", "refused the last mail"),
        ("DATA", "hang up", "may not arrive"),
    ],
)
def test_a_mail_that_is_refused_for_good_or_may_have_gone_is_not_sent_again(club, serve, stage, answer, told):
    serve().answers[stage] = answer
    send_due()
    assert not Mail.objects.exists()
    assert told in club.clients[MORI].get(f"{club.url}notices/").text


def test_the_answer_to_the_mail_itself_is_awaited_longer_than_any_other(club, serve, settings):
    relay = serve()
    assert settings.EMAIL_TIMEOUT == 300
    settings.EMAIL_TIMEOUT, relay.answers["DATA"] = 1, "dawdle"
    send_due()
    assert (len(relay.mails), Mail.objects.count(), error_code()) == (1, 0, None)


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("=?utf-8?q?Pay_up?=", None),
        ("武田 =?utf-8?b?UGF5?= and a long tail of words to fold", None),
        ("武田\r\nBcc: all@example.org", "武田 Bcc: all@example.org"),
    ],
)
def test_a_title_is_the_subject_letter_for_letter(club, serve, title, shown):
    relay = serve()
    subscriptions.confirm(Subscription.objects.get())
    state = json.loads(club.campaign.game.state)
    state["board"]["name"] = title
    Game.objects.filter(pk=club.id).update(state=json.dumps(state))
    club.march()
    send_due()
    (mail,) = relay.mails
    assert (mail["Subject"].strip(), mail["Bcc"]) == (f"{shown or title} is waiting for you", None)
    assert mail["List-Unsubscribe"].strip().startswith("<http://club.example/mail/")

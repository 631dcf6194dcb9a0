"""The Discord webhook, against a stand-in on loopback."""

# ruff: noqa: F811

import email
import http.client
import io
import json
import re
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image

from campaigns.gazette import picture
from campaigns.rules.orders import GiveOrder, marches_open
from campaigns.rules.state import Order
from clubs.models import Member
from core.notices import discord, posts
from core.notices.models import Post, Webhook
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.campaigns.test_deadlines import clock  # noqa: F401

TOKEN = "open-sesame_" * 5
HOOK = f"123456789012345678/{TOKEN}"
URL = f"https://discord.com/api/webhooks/{HOOK}"


def body_of(content_type, data):
    if content_type == "application/json":
        return json.loads(data)
    form = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + data)
    parts = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
    file = parts["files[0]"]
    return json.loads(parts["payload_json"].get_payload()) | {
        file.get_filename(): file.get_payload(decode=True)
    }


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        body = body_of(self.headers["Content-Type"], self.rfile.read(int(self.headers["Content-Length"])))
        self.server.heard.append(body | {"path": self.path, "agent": self.headers["User-Agent"]})
        status, headers, said = self.server.answers.pop(0) if self.server.answers else (200, {}, "{}")
        if status:
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(said.encode())

    def log_message(self, *words):
        pass


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.heard, server.answers = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(discord, "connect", lambda: http.client.HTTPConnection(*server.server_address))
        yield server
        server.shutdown()


@pytest.fixture
def club(db, clock, monkeypatch, request):
    if "drawn" not in request.fixturenames:  # It takes a sixth of a second.
        monkeypatch.setattr(picture, "png", lambda *what: b"a picture")
    return hooked(Club().begin())


@pytest.fixture
def drawn():
    """Asks for real pictures."""


def hooked(club, url=URL):
    assert post(club, do="webhook", url=url).status_code == 302
    return club


def post(club, seat=ODA, **form):
    return club.clients[seat].post(f"{club.url}notices/", form)


def page(club, seat=ODA):
    return club.clients[seat].get(f"{club.url}notices/").text


def heard(channel):
    channel.heard.clear()
    for _ in range(8):
        posts.send_due()
    return list(channel.heard)


def test_the_log_is_posted_in_order_with_mentions_off_and_no_secret(club, channel, drawn):
    city = marches_open(club.board, ODA)[0]
    club.do(ODA, GiveOrder(Order(city), ready=True))
    assert Post.objects.count() == 1
    club.pass_deadline()
    hello, gazette, turn = heard(channel)
    assert "Oda has this log posted" in hello["content"]
    assert gazette["content"].startswith(r"**The road to Kyoto\: Year 1, turn 1**")
    assert f"Oda moves on {city}." in gazette["content"]
    assert gazette["content"].endswith(f"<http://testserver{club.watch}chronicle/1/>")
    (attachment,) = gazette["attachments"]
    assert Image.open(io.BytesIO(gazette[attachment["filename"]])).convert("RGB").width == 1400
    assert "marches from" not in turn["content"]
    assert "Waiting for " in turn["content"]
    assert turn["content"].endswith(f"<http://testserver{club.url}>")
    assert turn["allowed_mentions"] == {"parse": []}
    assert turn["path"] == f"/api/v10/webhooks/{HOOK}?wait=true"
    assert heard(channel) == []


def test_a_picture_that_cannot_be_drawn_holds_up_no_post(club, channel, monkeypatch):
    monkeypatch.setattr(picture, "png", lambda *what: 1 / 0)
    club.march()
    assert ["attachments" in each for each in heard(channel)] == [False] * 3


IDS = {ODA: "1" * 18, MORI: "2" * 18}


def pings(channel):
    found = [each for each in heard(channel) if each["allowed_mentions"] != {"parse": []}]
    return [(each["allowed_mentions"], re.findall(r"<@(\d+)>", each["content"])) for each in found]


def test_only_those_who_asked_and_are_late_are_pinged_before_the_deadline_and_after(club, channel, clock):
    for seat, number in IDS.items():
        assert post(club, seat, do="ping", discord_id=f" {number} ").status_code == 302
    club.do(ODA, GiveOrder(Order(), ready=True))
    only_mori = [({"parse": [], "users": [IDS[MORI]]}, [IDS[MORI]])]
    clock.at = club.board.due - timedelta(hours=24, seconds=1)
    assert pings(channel) == []
    clock.at += timedelta(seconds=1)
    assert pings(channel) == only_mori
    assert "Mori. Year 1, turn 1\\: give your orders, by" in channel.heard[0]["content"]
    assert pings(channel) == []
    club.pass_deadline()
    assert pings(channel) == only_mori


@pytest.mark.parametrize("change", ["stops", "is ready"])
def test_a_planned_ping_is_dropped_if_it_is_no_longer_wanted(club, channel, clock, change):
    post(club, MORI, do="ping", discord_id=IDS[MORI])
    assert IDS[MORI] in page(club, MORI)
    assert IDS[MORI] not in page(club, ODA)
    if change == "stops":
        post(club, MORI, do="stop-ping")
    else:
        club.do(MORI, GiveOrder(Order(), ready=True))
    clock.at = club.board.due - timedelta(hours=1)
    assert pings(channel) == []
    assert not Post.objects.exists()


@pytest.mark.parametrize("typed", ["@everyone", "&" + "1" * 18, "1" * 18 + "> <@1", "１" * 18, "9" * 30])
def test_only_a_number_is_taken_for_an_id(club, typed):
    refused = post(club, TAKEDA, do="ping", discord_id=typed)
    assert (refused.status_code, "A user ID is a number" in refused.text) == (422, True)
    assert not Member.objects.exclude(discord_id="").exists()


def test_only_the_organiser_changes_it_and_everyone_sees_that_but_not_the_address(club, channel):
    for form in ({"do": "clear-webhook"}, {"do": "webhook", "url": URL + "x"}):
        assert "Only the organiser" in post(club, MORI, **form).text
    assert TOKEN not in page(club) + page(club, MORI)
    for _ in range(2):
        post(club, do="clear-webhook")
    club.march()
    assert heard(channel) == []
    acts = club.campaign.game.log.filter(kind="organiser", side=ODA, chapter=1)
    codes = [entry.message.code for entry in acts]
    assert codes == ["campaign.organiser.discord-on", "campaign.organiser.discord-off"]


def test_an_address_that_is_not_discords_is_refused_and_not_shown(db):
    club = Club()
    for url in [
        URL.replace("https", "http"),
        URL.replace("discord.com", "discord.com.example"),
        URL.replace("discord.com", "notdiscord.com"),
        URL.replace("discord.com", "discord.com@club.example"),
        URL.replace("discord.com", "discord.com:8443"),
        f"https://club.example/?{URL}",
        f"{URL}/../../../users",
        f"{URL}\r\nHost: club.example",
    ]:
        refused = post(club, do="webhook", url=url)
        assert (refused.status_code, "not a Discord webhook" in refused.text) == (422, True), url
        assert TOKEN not in refused.text
    assert not Webhook.objects.exists()


def test_its_other_hosts_and_a_thread_are_understood():
    url = f"https://canary.discordapp.com/api/v9/webhooks/{HOOK}?thread_id=876543210987654321"
    assert discord.path_of(url) == f"/api/v10/webhooks/{HOOK}?wait=true&thread_id=876543210987654321"


def test_players_words_stay_plain_text():
    assert discord.escaped("# *a*\n[b](https://c) <@1> `d` \\") == (
        r"\# \*a\* \[b\]\(https\:\/\/c\) \<@" + "\N{ZERO WIDTH SPACE}" + r"1\> \`d\` \\"
    )


def test_a_long_turn_is_split_between_lines():
    lines = [f"{n} {'🏯' * 40}" for n in range(200)]
    assert "\n".join(discord.messages(lines)).split("\n") == lines
    assert all(len(each.encode("utf-16-le")) <= 4000 for each in discord.messages([*lines, "🏯" * 3000]))


@pytest.mark.parametrize(
    ("answer", "seconds", "sent_again"),
    [
        ((429, {"Retry-After": "64"}, '{"retry_after": 64.5}'), 64.5, True),
        ((429, {"Retry-After": "900"}, "<html>"), 900, True),
        ((429, {"Retry-After": "nan"}, "[1]"), 60, True),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}, "{}"), 1.5, False),
        ((502, {}, ""), 30, True),
        ((403, {"Server": "cloudflare"}, "error code: 1010"), 30, True),
        ((403, {}, '{"code": 40333}'), 30, True),
        ((307, {"Location": "/elsewhere"}, ""), 30, True),
        ((None, {}, ""), 30, True),
    ],
)
def test_it_waits_as_it_is_told_or_backs_off(club, channel, clock, answer, seconds, sent_again):
    club.march()
    channel.answers.append(answer)
    (first,) = heard(channel)
    clock.at += timedelta(seconds=seconds - 0.1)
    assert heard(channel) == []
    clock.at += timedelta(seconds=0.1)
    assert (heard(channel)[0] == first) == sent_again
    assert not Post.objects.exists()
    assert "discord-trouble" not in page(club)


@pytest.mark.parametrize(
    ("url", "everywhere", "calls"), [(URL, False, 1), (URL + "x", False, 2), (URL + "x", True, 1)]
)
def test_a_limit_holds_for_each_campaign_that_it_covers(club, channel, url, everywhere, calls):
    hooked(Club(), url)
    channel.answers.append((429, {}, json.dumps({"retry_after": 5, "global": everywhere})))
    assert len(heard(channel)) == calls


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
def test_a_dead_webhook_is_reported_and_never_called_again(club, channel, clock, caplog, status, code):
    channel.answers.append((status, {}, json.dumps({"code": code})))
    assert len(heard(channel)) == 1
    clock.at += timedelta(hours=1)
    club.march()
    assert heard(channel) == []
    assert "no longer knows this webhook" in page(club, MORI)
    assert TOKEN not in caplog.text
    hooked(club)
    assert len(heard(channel)) == 1


def test_a_post_that_is_refused_is_dropped_but_one_that_is_blocked_waits(club, channel):
    channel.answers.append((400, {}, "{}"))
    assert len(heard(channel)) == 1
    assert "refused the last post" in page(club)
    assert not Post.objects.exists()
    channel.answers.append((403, {}, ""))
    club.march()
    assert len(heard(channel)) == 1
    assert Post.objects.exists()


def test_a_blocked_post_is_tried_for_two_days_and_the_webhook_is_kept(club, channel, clock):
    began, channel.answers = clock.at, [(403, {}, "")] * 60
    while Post.objects.exists() and channel.answers:
        clock.at = Webhook.objects.get().free_at
        posts.send_due()
    assert timedelta(days=2) < clock.at - began < timedelta(days=2, hours=2)
    assert "status 403" in page(club)
    channel.answers, clock.at = [], Webhook.objects.get().free_at
    club.march()
    assert len(heard(channel)) == 2


def test_a_clock_that_was_two_years_fast_loses_and_strands_no_post(club, channel, clock):
    right, clock.at = clock.at, clock.at + timedelta(days=730)
    channel.answers.append((502, {}, ""))
    (tried,) = heard(channel)
    clock.at = right
    assert heard(channel) == [tried]


def test_the_user_agent_gives_a_url_and_a_version(club, channel, settings):
    settings.PUBLIC_URL = "https://club.example"
    (hello,) = heard(channel)
    assert re.match(r"DiscordBot \(https://club\.example/, \d[\w.]*\)", hello["agent"])


def test_in_a_forum_the_campaign_begins_a_thread_and_keeps_to_it(club, channel):
    for refusal, thread in [((400, 220001), "1" * 18), ((404, 10003), "2" * 18)]:  # The first is deleted.
        channel.answers += [
            (refusal[0], {}, json.dumps({"code": refusal[1]})),
            (200, {}, json.dumps({"channel_id": thread})),
        ]
        club.march()
        club.march()
        refused, opening, *later = heard(channel)
        assert (opening["content"], opening["thread_name"]) == (refused["content"], "The road to Kyoto")
        assert "thread_id" not in opening["path"]
        assert {(each["path"].split("&")[-1], "thread_name" in each) for each in later} == {
            (f"thread_id={thread}", False)
        }
    assert "discord-trouble" not in page(club)


def test_a_forum_that_requires_tags_keeps_the_posts_for_a_thread_of_the_organisers(club, channel):
    channel.answers += [(400, {}, '{"code": 220001}'), (400, {}, '{"code": 40067}')]
    waiting = heard(channel)[0]["content"]
    assert "?thread_id=" in page(club)
    hooked(club, f"{URL}?thread_id={'3' * 18}")
    first, _ = heard(channel)
    assert (first["content"], first["path"].split("&")[-1]) == (waiting, f"thread_id={'3' * 18}")

"""Odd requests, sent to the real server."""

import socket
from contextlib import ExitStack, closing
from http.cookies import SimpleCookie

import pytest
from django.core.cache import cache

from core.accounts.models import Player
from core.limits import connections
from core.live.topics import stream_path
from sengoku.hosting import buffering
from sengoku.hosting.server import THREADS
from tests.browser.serving import Site
from tests.sengoku.hosting import PATIENCE, eventually, fetch, new_guests_link, send

TOKEN = "t" * 32
FORM = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Cookie": f"sengoku_csrf={TOKEN}",
    "X-CSRFToken": TOKEN,
}


def post(body, **headers):
    return {"method": "POST", "body": body, "headers": FORM | headers}


BAD = [
    ("/", {"headers": {"Host": "other.example"}}, 400),
    ("/", {"headers": {"Host": "no such name"}}, 400),
    ("/%00", {}, 404),
    ("/%ff%fe", {}, 404),
    ("/static/%00", {}, 404),
    ("/static/../manage.py", {}, 404),
    (f"/carry-on/{'x' * 10_000}/", {}, 404),
    ("/accounts/", {}, 404),
    ("/accounts/login/?next=%00", {}, 200),
    ("/accounts/login/?next=http://[", {}, 200),
    ("/accounts/signup/?email=%00", {}, 200),
    ("/you/", {"headers": {"Cookie": 'sengoku_session="nul\\000nul-nul"'}}, 200),
    ("/you/", {"headers": {"Cookie": "sengoku_session=\xff\xfe-not-utf8"}}, 200),
    ("/you/", {"method": "DELETE", "headers": FORM}, 405),
    ("/you/", {"headers": {"Content-Type": "text/plain; charset*=none''%ff"}}, 200),
    ("/armies/?q=%ff", {"headers": {"Content-Type": "text/plain; charset=hex"}}, 200),
    ("/accounts/login/", post(b"login=\xff\x00&password=%ff"), 200),
    ("/accounts/login/", post("--", **{"Content-Type": "multipart/form-data"}), 400),
    ("/accounts/login/", post("", **{"Content-Length": "many"}), 400),
]
FILE = '--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\nx\r\n'
HUGE = post("", **{"Content-Length": str(buffering.LARGEST_BODY + 1)})  # Refused with none of it sent.
TOO_LARGE = [
    ("/accounts/login/", HUGE, 413, "64 MB"),
    ("/accounts/login/", post("login=" + "x" * 3_000_000), 413, "2.5 MB of text"),
    ("/accounts/login/", post("a=1&" * 1001), 413, "1,000 fields"),
    ("/armies/?" + "a=1&" * 1001, {}, 413, "1,000 fields"),
    (
        "/armies/import/",
        post(FILE * 11 + "--b--", **{"Content-Type": "multipart/form-data; boundary=b"}),
        413,
        "10 files",
    ),
    ("/?" + "x" * 17_000, {}, 414, "16 kB"),
    ("/", {"headers": {"Cookie": "x" * 33_000}}, 431, "32 kB"),
]


def connect(site, sent=""):
    connection = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
    connection.sendall(sent.encode())
    return connection


def upload(site, length):
    """One that stalls before its last byte."""
    head = f"POST /api/v1/validate HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length + 1}\r\n\r\n"
    return connect(site, head + "x" * length)


def test_bad_requests_are_answered_and_not_logged(site, caplog):
    for path, options, status in BAD:
        assert fetch(site.port, path, **options).status == status, (path[:60], str(options)[:200])
    assert "SENGOKU_PUBLIC_URL" in fetch(site.port, "/", headers={"Host": "other.example"}).text
    assert caplog.text == ""


def test_each_limit_on_size_is_named_on_our_own_page(site):
    for path, options, status, limit in TOO_LARGE:
        answer = fetch(site.port, path, **options)
        assert answer.status == status, limit
        assert limit in answer.text and "Go to the home page" in answer.text
    assert fetch(site.port, "/api/v1/validate", **HUGE).text == '{"error": "A request may be 64 MB at most."}'
    for start, status in (("GET /", b"414"), ("GET / HTTP/1.1\r\nCookie: ", b"431")):
        with connect(site, start.ljust(connections.LARGEST_HEAD + 1, "x")) as endless:
            answer = endless.makefile("rb").read()
        assert answer.split()[1] == status and b"Go to the home page" in answer


def test_uploads_have_bounded_room_and_time(site, monkeypatch):
    room, size = site.server.buffer.capacity, buffering.CHUNK + 1
    room.for_one = size + size // 2
    with upload(site, size):
        eventually(lambda: room.total == size)
        refused = fetch(site.port, "/api/v1/validate", method="POST", body="x" * size)
        assert (refused.status, refused.headers["Retry-After"]) == (429, "30")
        room.for_one, room.for_all = room.for_all, room.for_one
        with upload(site, size) as second:
            assert second.recv(12) == b"HTTP/1.1 503"
        assert fetch(site.port, "/accounts/login/", **post("login=aiko")).status == 200
    eventually(lambda: not room.total and not room.held)
    monkeypatch.setattr(buffering, "LONGEST_WAIT", 0)
    with upload(site, 1) as slow:
        assert slow.recv(12) == b"HTTP/1.1 408"


def test_streams_are_capped_and_outlive_connections_that_ask_for_nothing(site, monkeypatch):
    streams, path = site.server.open_streams, stream_path("topic")
    streams.for_one = 1
    with closing(send(site.port, path)) as stream:
        refused = fetch(site.port, path)
        assert (stream.status, refused.status) == (200, 429)
        assert "1 live pages open at once" in refused.text
        with connect(site) as silent, connect(site, "GET / HTTP/1.1\r\nHo") as stalled:
            monkeypatch.setattr(connections, "IDLE_SECONDS", 0.1)
            assert silent.recv(1) == stalled.recv(1) == b""
        assert streams.total == 1
    eventually(lambda: not streams.total)


@pytest.mark.parametrize("trusted", [[], ["192.0.2.0/24"], ["127.0.0.1/32"]])
def test_only_a_trusted_proxy_is_believed(transactional_db, settings, request, trusted):
    settings.TRUSTED_PROXIES, settings.ACCOUNT_RATE_LIMITS = trusted, {"signup": "1/m/ip"}
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST = True, "club.example"
    (site := Site()).start()
    request.addfinalizer(site.stop)
    request.addfinalizer(cache.clear)
    believed = trusted == ["127.0.0.1/32"]

    def sign_up(forwarded):
        headers = {"X-Forwarded-For": forwarded, "Origin": f"https://127.0.0.1:{site.port}"}
        return fetch(site.port, "/accounts/signup/", **post("", **headers)).status

    # A proxy adds the address that it saw to whatever the visitor claimed.
    tries = [sign_up(each) for each in ("203.0.113.1", "203.0.113.2", "203.0.113.3, 203.0.113.1")]
    assert tries == [200, 200 if believed else 429, 429]
    plain = fetch(site.port, "/credits/", headers={"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == ("https://club.example/credits/" if believed else None)


def test_a_body_may_come_in_chunks_up_to_the_limit(site, monkeypatch):
    chunks = [b"pad=" + b"x" * buffering.CHUNK, b"&login=ai", b"ko"]
    assert 'value="aiko"' in fetch(site.port, "/accounts/login/", **post(iter(chunks))).text
    monkeypatch.setattr(buffering, "LARGEST_BODY", sum(map(len, chunks)) - 1)
    assert fetch(site.port, "/accounts/login/", **post(iter(chunks))).status == 413


def test_posts_that_stall_hold_up_nobody_and_are_never_acted_on(site, owner, settings):
    cookie = f"{FORM['Cookie']}; sengoku_session={owner.cookies[settings.SESSION_COOKIE_NAME].value}"
    headers = FORM | {"Host": "localhost", "Cookie": cookie, "Content-Length": len("name=Benkei")}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with ExitStack() as phones:
        for _ in range(THREADS + 1):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            phone.sendall(f"POST /you/name/ HTTP/1.1\r\n{head}\r\nname=Ben".encode())
        assert fetch(site.port, "/healthz").status == 200
    eventually(lambda: not site.server.server_state.tasks)
    assert Player.objects.get().name == "Aiko"
    fetch(site.port, "/you/name/", **post("name=Benkei", Cookie=cookie))
    assert Player.objects.get().name == "Benkei"


def test_behind_an_https_proxy(serve, data):
    served = serve(SENGOKU_PUBLIC_URL="https://club.example")
    link = new_guests_link(data)
    # Some proxies pass on the browser's Host, and some write their own.
    for host in ("club.example", f"127.0.0.1:{served.port}"):
        answer = served.get(link, **post("", Host=host, Origin="https://club.example"))
        assert (answer.status, answer.headers["Location"]) == (302, "/")
        cookies = SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie")))
        session = cookies["sengoku_session"]
        assert session["secure"] and cookies["sengoku_guest"]["secure"]
        page = served.get("/you/", headers={"Host": host, "Cookie": f"sengoku_session={session.value}"})
        assert f'value="https://club.example{link}"' in page.text
        assert page.headers["Cross-Origin-Opener-Policy"] == "same-origin"
        assert page.headers["Strict-Transport-Security"] == "max-age=15552000; includeSubDomains"
    assert served.get("/healthz").status == 200
    # The host's own browser may go round the proxy.
    assert served.get(link, **post("", Origin=f"http://127.0.0.1:{served.port}")).status == 302
    assert served.get(link, **post("", Origin="http://127.0.0.1:1")).status == 403
    assert served.get(link, **post("", Origin="https://other.example")).status == 403
    assert served.get(link, headers={"Host": "other.example"}).status == 400
    assert link not in served.said

"""The server in a process of its own, and a browser's worth of HTTP to time it with."""

import gzip
import http.client
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

Form = Mapping[str, object]


@dataclass(frozen=True)
class Served:
    port: int
    pid: int


@contextmanager
def served(*command: str, **environment: str) -> Iterator[Served]:
    words = [sys.executable, "-m", *(command or ["benchmarks.site"])]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment or None) as server:
        try:
            assert server.stdout
            address = re.search(r":(\d+)/", server.stdout.readline())
            assert address, "The server did not start."
            yield Served(int(address[1]), server.pid)
        finally:
            server.terminate()


class Browser:
    """Signed in as a guest."""

    def __init__(self, port: int, guest_key: str) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.cookies: dict[str, str] = {}
        self.body, self.game, self.clans = b"", "", ""
        self.time(f"/carry-on/{guest_key}/")
        self.time(f"/carry-on/{guest_key}/", {})

    def headers(self, fragment: bool) -> dict[str, str]:
        return {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "Sec-Fetch-Site": "same-origin",
            "X-CSRFToken": self.cookies.get("sengoku_csrf", ""),
        } | (
            {"HX-Request": "true", "Sengoku-Game": self.game, "Sengoku-Clans": self.clans} if fragment else {}
        )

    def time(self, path: str, form: Form | None = None, fragment: bool = False) -> float:
        """Milliseconds from sending the request to the last byte of its answer."""
        method, body = "GET" if form is None else "POST", urlencode(form or {}, doseq=True)
        # The server drops a connection that has been idle, so each request has its own, opened untimed.
        self.connection.close()
        self.connection.connect()
        began = time.perf_counter()
        self.connection.request(method, path, body, self.headers(fragment))
        answer = self.connection.getresponse()
        self.body = answer.read()
        taken = (time.perf_counter() - began) * 1000
        assert answer.status in (200, 302), f"{answer.status} from the server"
        if answer.headers["Content-Encoding"] == "gzip":
            self.body = gzip.decompress(self.body)
        if shown := re.search(rb'"Sengoku-Game": "([^"]+)"', self.body):
            self.game = shown[1].decode()
        # As static/battles/selection.js reports them.
        self.clans = b" ".join(re.findall(rb'id="command-\d+" data-keep="(\w+)"', self.body)).decode()
        for cookie in answer.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=", 1)
            self.cookies[name] = value
        return taken

"""A proxy must be the one to close a spare connection, or a post that it sends just then gets 502."""

import asyncio
import http.client
from contextlib import closing

from core.limits import connections
from tests.sengoku.hosting import PATIENCE, eventually

# The defaults of Caddy's `keepalive` and of nginx's `keepalive_timeout` for an upstream, in seconds.
PROXIES_KEEP = max(120, 60)


def test_a_spare_connection_is_kept_for_longer_than_a_proxy_keeps_it(site, monkeypatch):
    waits, call_later = [], asyncio.BaseEventLoop.call_later

    def noting(loop, delay, callback, *arguments, **options):
        if callback.__name__ == "timeout_keep_alive_handler":
            waits.append(delay)
        return call_later(loop, delay, callback, *arguments, **options)

    monkeypatch.setattr(asyncio.BaseEventLoop, "call_later", noting)
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)) as proxy:
        proxy.request("GET", "/healthz")
        assert proxy.getresponse().read() == b"ok\n"
        assert min(eventually(lambda: waits)) > PROXIES_KEEP
    assert connections.IDLE_SECONDS > PROXIES_KEEP  # The least that our own sweep allows.

"""Limits on what comes before a request's body, and on connections that never get that far."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from uvicorn.protocols.http.h11_impl import H11Protocol

from core.limits.responses import OverLimit

LONGEST_URL, LARGEST_HEADERS = 16 * 1024, 32 * 1024
LARGEST_HEAD = 64 * 1024  # The parser holds no more than this of an unfinished one.
# Longer than a proxy keeps a spare connection (Caddy 2 minutes, nginx 1), so that it is the one to close it.
# Otherwise a post sent just as we close gets 502.
IDLE_SECONDS = 130
OPEN_FILES = 10_000  # Each connection is one. The usual 1,024 would run out before the streams do.


def check_head(scope: Any) -> None:
    if len(scope["raw_path"]) + len(scope["query_string"]) > LONGEST_URL:
        raise _long_url()
    if sum(len(name) + len(value) for name, value in scope["headers"]) > LARGEST_HEADERS:
        raise _large_headers()


class Connection(H11Protocol):
    idle_after: object = ()  # The last request that it had made when it was last seen idle.

    def send_400_response(self, msg: str) -> None:
        # uvicorn calls this while it handles the parser's error.
        if getattr(sys.exception(), "error_status_hint", None) != 431:
            return super().send_400_response(msg)
        first_line_ends = b"\n" in self.conn.trailing_data[0][:LONGEST_URL]
        self.transport.write((_large_headers() if first_line_ends else _long_url()).as_http())
        return self.transport.close()


def drop_idle(connections: Iterable[Any]) -> None:
    """End the connections that were idle or not reading at the last call too. uvicorn never does."""
    for connection in list(connections):
        if connection.cycle is None or connection.cycle.response_complete or connection.flow.write_paused:
            if connection.idle_after is connection.cycle:
                connection.transport.abort()
            connection.idle_after = connection.cycle


def allow_open_files() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS may refuse.
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _long_url() -> OverLimit:
    return OverLimit(414, _("An address may be %(size)s kB long.") % {"size": LONGEST_URL // 1024})


def _large_headers() -> OverLimit:
    limit = _("A request's headers may be %(size)s kB in all. Cookies are the usual cause.")
    return OverLimit(431, limit % {"size": LARGEST_HEADERS // 1024})

"""Publishes changes to topics. A topic is any string, and a signal carries nothing but the topic."""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from urllib.parse import quote

from django.core import signing
from django.db import connection
from django.http import HttpRequest, HttpResponse

CHANNEL = "sengoku"
LIVE_PREFIX = "/live/"
SALT = "sengoku.play.live"  # Pages that are open during an upgrade hold addresses signed with it.

_sender = ContextVar("sender", default="")


def publish(topics: Iterable[str]) -> None:
    """Signal each topic when the transaction commits. A rollback drops the signals."""
    payloads = [f"{topic} {_sender.get()}" for topic in topics]
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, each) FROM unnest(%s::text[]) AS each", [CHANNEL, payloads])


def stream_path(topic: str) -> str:
    """Return the topic's address. It is signed, so only those who are given it can listen."""
    return LIVE_PREFIX + quote(signing.Signer(salt=SALT).sign(topic), safe=":")


def topic_in(path: str) -> str | None:
    """Return the topic of a decoded stream path, or None if its signature is wrong."""
    try:
        return signing.Signer(salt=SALT).unsign(path.removeprefix(LIVE_PREFIX))
    except signing.BadSignature:
        return None


def skip_sender_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Keep a request's signals from the page that sent it, which gets the change in the response.

    The page names itself in a header, and in its stream's query string.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        page = request.headers.get("Sengoku-Page", "")
        token = _sender.set(page if re.fullmatch(r"[0-9-]{1,50}", page) else "")
        try:
            return get_response(request)
        finally:
            _sender.reset(token)

    return middleware

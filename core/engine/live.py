"""Tells open pages that their view of a game has changed. The signal carries nothing else."""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar

from django.core import signing
from django.http import HttpRequest, HttpResponse

from core.queries import rows

# A seat's `listener`, or None for spectators.
Listener = int | str | None

CHANNEL = "sengoku"
LIVE_PREFIX = "/live/"

_sender = ContextVar("sender", default="")


def signal(game_id: str, viewers: Iterable[Listener]) -> None:
    """PostgreSQL delivers it when the transaction commits, and drops it on a rollback."""
    topics = [topic(game_id, viewer) for viewer in viewers]
    rows("SELECT pg_notify(%s, topic || %s) FROM unnest(%s::text[]) AS topic", CHANNEL, _sender.get(), topics)


def spare_the_sender(answer: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. A page that makes a move is answered with the new game, and needs no signal.

    It names itself in a header, and in its stream's address. The name follows the topic in each signal.
    """

    def noting(request: HttpRequest) -> HttpResponse:
        page = request.headers.get("Sengoku-Page", "")
        before = _sender.set(f" {page}" if re.fullmatch(r"[0-9-]{1,50}", page) else "")
        try:
            return answer(request)
        finally:
            _sender.reset(before)

    return noting


def topic(game_id: str, viewer: Listener) -> str:
    return f"{game_id}.{'all' if viewer is None else viewer}"


def stream_path(game_id: str, viewer: Listener) -> str:
    """Signed, so that a stream is let in without the database, and one seat cannot listen as another."""
    return LIVE_PREFIX + _signer().sign(topic(game_id, viewer))


def topic_in(path: str) -> str | None:
    try:
        return _signer().unsign(path.removeprefix(LIVE_PREFIX))
    except signing.BadSignature:
        return None


def _signer() -> signing.Signer:
    return signing.Signer(salt="sengoku.play.live")

"""Tells open pages that their view of a game has changed. The signal carries nothing else."""

from collections.abc import Iterable

from django.core import signing

from sengoku.queries import rows

# A seat's `listener`, or None for spectators.
Listener = int | str | None

CHANNEL = "sengoku"
LIVE_PREFIX = "/live/"


def signal(game_id: str, viewers: Iterable[Listener]) -> None:
    """PostgreSQL delivers it when the transaction commits, and drops it on a rollback."""
    topics = [topic(game_id, viewer) for viewer in viewers]
    rows("SELECT pg_notify(%s, topic) FROM unnest(%s::text[]) AS topic", CHANNEL, topics)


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

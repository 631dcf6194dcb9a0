"""A game's live topics: one for each seat, and one for its spectators."""

from collections.abc import Iterable

from core.live import topics

# A seat's `listener`, or None for spectators.
Listener = int | str | None


def topic(game_id: str, viewer: Listener) -> str:
    return f"{game_id}.{'all' if viewer is None else viewer}"


def signal(game_id: str, viewers: Iterable[Listener]) -> None:
    topics.publish(topic(game_id, viewer) for viewer in viewers)


def stream_path(game_id: str, viewer: Listener) -> str:
    return topics.stream_path(topic(game_id, viewer))

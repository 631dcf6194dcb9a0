"""What the players are called."""

from core.engine.models import Seat


def names_of(seats: list[Seat]) -> list[str]:
    """Namesakes are numbered, or the log and the result would not say who did what."""
    names = [str(seat) for seat in seats]
    return [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]

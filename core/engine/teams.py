"""Says that a game's seats have changed, for code that lies below the game's rules and services."""

from django.dispatch import Signal

from core.engine.models import Game

changed = Signal()


def seats_changed(game: Game) -> None:
    """Takes a locked game. Dice may fall, if it was waiting only for a partner."""
    changed.send(Game, game=game)

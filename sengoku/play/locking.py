"""The lock on a game's row, for a change that is not an action."""

from django.shortcuts import get_object_or_404

from sengoku.play.models import Game


def lock_game(game_id: str) -> Game:
    """Take it before touching a seat, as a deletion does. A game that was deleted meanwhile is a 404."""
    return get_object_or_404(Game.objects.select_for_update(no_key=True), pk=game_id)

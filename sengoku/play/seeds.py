"""A game's seeds: the server's, to which it is bound first, and then one from each player's browser."""

from django.http import QueryDict

from sengoku.play.models import Game


def take_seed(game: Game, seat: int, data: QueryDict) -> None:
    """From a form with `{% seed_field %}`: after the game is made or the seat taken, and before any action."""

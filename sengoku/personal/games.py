"""Finds the games in which a player sits."""

from django.db.models import QuerySet

from core.accounts.models import Player
from core.engine.game_type import type_of
from core.engine.models import Game
from core.engine.personal import Participation


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=player.seats.values("game")).order_by("created", "pk")


def participations(player: Player) -> list[Participation]:
    """Return the player's part in each of their games, oldest first."""
    return [
        type_of(game).participation(type_of(game).present(game, None), player) for game in games_of(player)
    ]

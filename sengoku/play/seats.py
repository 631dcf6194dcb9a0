"""Who sits where."""

from django.db import transaction
from django.db.models import Prefetch
from django.http import Http404

from sengoku.accounts.models import Player, new_token
from sengoku.play import live, storing
from sengoku.play.game import Refused
from sengoku.play.models import Game, Seat


def game_of(player: Player, kind: str, game_id: str) -> Game:
    """A game in which the player has a seat. To anyone else it does not exist."""
    game = storing.seated_game(game_id, kind, player)
    if game is None:
        raise Http404
    return game


def games_of(player: Player | None, kind: str, most: int | None = None) -> list[Game]:
    """Newest first, with their seats."""
    if player is None:
        return []
    games = Game.objects.filter(kind=kind, pk__in=player.seats.values("game")).order_by("-created")
    seats = Prefetch("seats", Seat.objects.select_related("player"), to_attr="seated")
    return list(games.prefetch_related(seats)[:most])  # type: ignore[no-redef]


@transaction.atomic
def take_seat(seat: Seat, player: Player) -> None:
    if not Seat.objects.filter(pk=seat.pk, player=None, computer=False, departed=False).update(player=player):
        seat.refresh_from_db()
        if seat.player != player:
            raise Refused("Someone else has taken this seat.")
    live.signal(seat.game_id, [*(each.listener for each in seat.game.seats.all()), None])


def vacate(seat: Seat) -> None:
    seat.player, seat.tenure, seat.invitation_key = None, seat.tenure + 1, new_token()
    seat.save()


def close(seat: Seat) -> None:
    """Empties a seat for good."""
    seat.departed, seat.name = True, ""
    vacate(seat)

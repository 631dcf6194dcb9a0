"""Who sits where."""

from django.db import transaction
from django.db.models import Prefetch
from django.http import Http404
from django.shortcuts import get_object_or_404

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


def watched_game(kind: str, spectator_key: str) -> Game:
    return get_object_or_404(Game, kind=kind, spectator_key=spectator_key)


def games_of(player: Player | None, kind: str, most: int | None = None) -> list[Game]:
    """Newest first, with their seats."""
    if player is None:
        return []
    games = Game.objects.filter(kind=kind, pk__in=player.seats.values("game")).order_by("-created")
    seats = Prefetch("seats", Seat.objects.select_related("player"), to_attr="seated")
    return list(games.prefetch_related(seats)[:most])  # type: ignore[no-redef]


def held_by(player: Player, game: Game) -> list[int]:
    """More than one on one device, or once an account has taken over two guests of the game."""
    return [seat.number for seat in game.seated if seat.player_id == player.pk]


def sits_at(player: Player | None, game: Game) -> bool:
    """Asks the database, so under the game's lock it is true of this instant."""
    return player is not None and player.seats.filter(game=game).exists()


def invited_seat(kind: str, invitation_key: str) -> Seat:
    seats = Seat.objects.select_related("game")
    return get_object_or_404(seats, game__kind=kind, invitation_key=invitation_key)


def seats_like(earlier: Game) -> list[Seat]:
    """Unsaved, for another game between the same players."""
    return [Seat(player_id=s.player_id, computer=s.computer, name=s.name) for s in earlier.seats.all()]


def tell_everyone(game: Game) -> None:
    live.signal(game.pk, [*(seat.listener for seat in game.seats.all()), None])


@transaction.atomic
def take_seat(seat: Seat, player: Player) -> None:
    if not Seat.objects.filter(pk=seat.pk, player=None, computer=False, departed=False).update(player=player):
        seat.refresh_from_db()
        if seat.player != player:
            raise Refused("Someone else has taken this seat.")
    tell_everyone(seat.game)


def vacate(seat: Seat) -> None:
    seat.player, seat.tenure, seat.invitation_key = None, seat.tenure + 1, new_token()
    seat.save()


def close(seat: Seat) -> None:
    """Empties a seat for good."""
    seat.departed, seat.name = True, ""
    vacate(seat)

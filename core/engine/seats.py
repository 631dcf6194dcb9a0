"""Finds games, and keeps who sits where."""

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from core.accounts.models import Player, new_token
from core.engine import live
from core.engine.game import Refused
from core.engine.models import Game, Seat

# How many of its dead links a game remembers.
OLD_INVITATIONS = 50


class Gone(Game.DoesNotExist, Http404):
    """The game was deleted while a request waited for it."""


def locked_game(game_id: str, kind: str | None = None) -> Game:
    """Take this lock before touching a seat, as a deletion does."""
    return _locked(Game.objects.filter(kind=kind) if kind else Game.objects.all(), game_id)


def _locked(games: QuerySet[Game], game_id: str) -> Game:
    try:
        return games.select_for_update(no_key=True, of=("self",)).get(pk=game_id)
    except Game.DoesNotExist:
        raise Gone from None


def game_of(player: Player, games: QuerySet[Game], game_id: str, lock: bool = False) -> Game:
    """One of those games, in which the player has a seat. To anyone else it does not exist."""
    game = _locked(games, game_id) if lock else get_object_or_404(games, pk=game_id)
    if not held_by(player, game):
        raise Http404
    return game


def games_of(player: Player | None, kind: str, most: int | None = None) -> list[Game]:
    """The player's games of one kind, newest first, with their seats."""
    if player is None:
        return []
    games = Game.objects.filter(kind=kind, pk__in=player.seats.values("game")).order_by("-created")
    seats = Prefetch("seats", Seat.objects.select_related("player"), to_attr="seated")
    return list(games.prefetch_related(seats)[:most])  # type: ignore[no-redef]


def held_by(player: Player, game: Game) -> list[int]:
    """The player's sides. More than one on one device, or where version 0.1 merged two players."""
    return sorted({seat.side for seat in game.seated if seat.player_id == player.pk})


def sits_at(player: Player | None, game: Game) -> bool:
    """Asks the database, so under the game's lock it is true of this instant."""
    return player is not None and player.seats.filter(game=game).exists()


def seats_like(earlier: Game, keep_spare: bool = False) -> list[Seat]:
    """Unsaved seats for another game between the same players, who keep their numbers."""
    kept = earlier.seats.values("number", "side", "player_id", "computer", "name", "withdrawn")
    seats = [Seat(**each) for each in kept]
    manned = {seat.side for seat in seats if not seat.is_free}
    for seat in seats:
        seat.withdrawn |= seat.is_free and seat.side in manned and not keep_spare
    return seats


def seats_without(earlier: Game, side: int) -> list[Seat]:
    """The same, but with one side's seats all free."""
    seats = seats_like(earlier, keep_spare=True)
    return [Seat(number=s.number, side=side, withdrawn=s.withdrawn) if s.side == side else s for s in seats]


def tell_everyone(game: Game) -> None:
    live.signal(game.pk, [*(seat.listener for seat in game.seats.all()), None])


@transaction.atomic
def take_seat(seat: Seat, player: Player) -> None:
    # By its key, which a seat that was freed meanwhile no longer has.
    free = Seat.objects.filter(
        invitation_key=seat.invitation_key, player=None, computer=False, departed=False
    )
    if not free.update(player=player, invited=True, withdrawn=False):
        seat.refresh_from_db()
        if seat.player != player:
            raise Refused("engine.seat-taken")
    seat.game.forget_seats()
    tell_everyone(seat.game)


def name_seat(seat: Seat, name: str) -> None:
    """Names a seat for this game. A player with no name yet takes it too, unless it is a shared device's."""
    player = Player.objects.filter(seats=seat)
    if not seat.game.one_device:
        player.filter(name="").update(name=name)
    # Whoever clears the field does not want their usual name shown.
    seat.name = name or (seat.no_name if player.exclude(name="") else "")
    seat.save(update_fields=["name"])
    seat.game.forget_seats()


def vacate(seat: Seat, confidant: str = "") -> None:
    old = seat.game.old_invitations
    old.create(key=seat.invitation_key, side=seat.side, confidant=confidant)
    old.filter(pk__in=old.order_by("-retired").values("pk")[OLD_INVITATIONS:]).delete()
    seat.player, seat.name, seat.invited = None, "", False
    seat.tenure, seat.invitation_key = seat.tenure + 1, new_token()
    seat.save()
    seat.game.forget_seats()


def close(seat: Seat) -> None:
    """Empties a seat for good."""
    seat.departed = True
    vacate(seat)

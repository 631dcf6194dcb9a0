"""Finds the battle and the viewer behind a request."""

from copy import copy
from dataclasses import dataclass

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from battles.sonae.rules.game import SONAE
from battles.sonae.shown.page import Shown
from battles.sonae.starting import UNNAMED
from sengoku.accounts.identity import current_player
from sengoku.accounts.models import Player
from sengoku.play.models import Game, Seat
from sengoku.play.running import view_of
from sengoku.play.seats import game_of, games_of


@dataclass(frozen=True)
class Visit:
    game: Game
    seats: list[Seat]
    shown: Shown

    @property
    def seat(self) -> int:
        assert self.shown.seen.viewer is not None
        return self.shown.seen.viewer

    @property
    def named_seats(self) -> list[Seat]:
        """Copies that go by the page's names, where a player who gave none is called after their army."""
        seats = [copy(seat) for seat in self.seats]
        for seat, name in zip(seats, self.shown.names, strict=True):
            seat.name = name
        return seats


def as_player(request: HttpRequest, game_id: str) -> Visit:
    player = current_player(request)
    game = game_of(player, SONAE.kind, game_id)
    return _seated(game, game.seated, player)


def as_spectator(key: str) -> Visit:
    game = get_object_or_404(Game, kind=SONAE.kind, spectator_key=key)
    return _visit(game, game.seated, None, 0)


def sonae_games_of(player: Player | None, most: int | None = None) -> list[Visit]:
    """Newest first."""
    games = games_of(player, SONAE.kind, most)
    return [_seated(game, game.seated, player) for game in games if player]


def _seated(game: Game, seats: list[Seat], player: Player) -> Visit:
    """Whoever holds both seats acts for the one that is awaited, while the table stays one way round."""
    held = [seat for seat in seats if seat.player_id == player.pk]
    near = min(held, key=lambda seat: bool(seat.name)).number
    awaited = view_of(SONAE, game, None).board.awaited if len(held) > 1 else None
    return _visit(game, seats, near if awaited is None else awaited, near)


def _visit(game: Game, seats: list[Seat], viewer: int | None, near: int) -> Visit:
    seen = view_of(SONAE, game, viewer)
    names = [
        side.name if str(seat) in UNNAMED else str(seat)
        for seat, side in zip(seats, seen.board.sides, strict=True)
    ]
    names = [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    return Visit(game, seats, Shown(seen, names, game, near, any(seat.is_free for seat in seats)))

"""Finds the battle and the viewer behind a request."""

from copy import copy
from dataclasses import dataclass

from django.http import HttpRequest

from battles.sonae.presenters.page import Shown
from battles.sonae.rules.game import SONAE
from battles.sonae.starting import UNNAMED
from core.accounts.identity import current_player
from core.accounts.models import Player
from core.engine.models import Game, Seat
from core.engine.running import view_of
from core.engine.seats import (
    game_of,
    games_of,
    held_by,
    watched_game,
)
from core.engine.visits import GameVisit


@dataclass(frozen=True)
class Visit(GameVisit):
    shown: Shown

    @property
    def named_seats(self) -> list[Seat]:
        """Copies that go by the page's names, where a player who gave none is called after their army."""
        seats = [copy(seat) for seat in self.seats]
        for seat, name in zip(seats, self.shown.names, strict=True):
            seat.name = name
        return seats


def as_player(request: HttpRequest, game_id: str) -> Visit:
    player = current_player(request)
    return seated(game_of(player, SONAE.kind, game_id), player)


def as_spectator(key: str) -> Visit:
    return _visit(watched_game(SONAE.kind, key), None, 0)


def sonae_games_of(player: Player | None, most: int | None = None) -> list[Visit]:
    """Newest first."""
    return [seated(game, player) for game in games_of(player, SONAE.kind, most) if player]


def seated(game: Game, player: Player) -> Visit:
    """Whoever holds both seats acts for the one that is awaited, while the table stays one way round."""
    held = held_by(player, game)
    near = min(held, key=lambda number: game.seated[number].name not in ("", player.name))
    awaited = view_of(SONAE, game, None).board.awaited if len(held) > 1 else None
    return _visit(game, near if awaited is None else awaited, near)


def _visit(game: Game, viewer: int | None, near: int) -> Visit:
    seen, seats = view_of(SONAE, game, viewer), game.seated
    names = [
        side.name if str(seat) in UNNAMED else str(seat)
        for seat, side in zip(seats, seen.board.sides, strict=True)
    ]
    names = [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    return Visit(game, viewer, Shown(seen, names, game, near, any(seat.is_free for seat in seats)))

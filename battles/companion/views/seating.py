"""Finds the battle and the viewer behind a request."""

from dataclasses import dataclass

from django.http import HttpRequest

from battles.companion.presenters.page import Shown
from battles.companion.rules.game import BATTLE
from battles.companion.rules.state import SIDES, THIRD_SEAT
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


def as_player(request: HttpRequest, game_id: str) -> Visit:
    player = current_player(request)
    return seated(game_of(player, BATTLE.kind, game_id), player)


def as_spectator(key: str) -> Visit:
    return _visit(watched_game(BATTLE.kind, key), None)


def battles_of(player: Player | None, most: int | None = None) -> list[Visit]:
    """Newest first."""
    return [seated(game, player) for game in games_of(player, BATTLE.kind, most) if player]


def seated(game: Game, player: Player) -> Visit:
    if game.one_device:
        return _visit(game, game.holder if game.holder in SIDES else THIRD_SEAT)
    held = held_by(player, game)
    if len(held) > 1:
        # An account into which version 0.1 merged both players is shown the side that is awaited.
        board = view_of(BATTLE, game, None).board
        wanted = [*(due.side for due in board.dues), *board.awaited, board.active]
        held = [*(number for number in wanted if number in held), *held]
    return _visit(game, held[0])


def _visit(game: Game, viewer: int | None) -> Visit:
    names = [str(seat) if seat.number in SIDES or _is_named(seat) else "The referee" for seat in game.seated]
    names = [f"{name} {n}" if names[:2].count(name) > 1 else name for n, name in enumerate(names, 1)]
    return Visit(game, viewer, Shown(view_of(BATTLE, game, viewer), names, game))


def _is_named(seat: Seat) -> bool:
    return bool(seat.name or (seat.player and seat.player.name))

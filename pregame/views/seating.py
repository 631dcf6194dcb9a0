"""Finds the game and the viewer behind a request."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from pregame.rules.game import PREGAME
from pregame.rules.state import View
from pregame.shown.names import names_of
from pregame.shown.page import Shown
from pregame.views import hands
from sengoku.accounts.identity import current_player
from sengoku.accounts.models import Player
from sengoku.offline.device import wants_copy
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
    def covered(self) -> bool:
        return hands.is_covered(self.game, self.shown.seen)

    @property
    def allows_rematch(self) -> bool:
        """A campaign's battle is fought once."""
        shown = self.shown
        return shown.ended and not shown.board.terms.occasion and not any(seat.is_free for seat in self.seats)


def as_player(request: HttpRequest, game_id: str) -> Visit:
    return seated(request, game_of(current_player(request), PREGAME.kind, game_id))


def seated(request: HttpRequest, game: Game) -> Visit:
    # An offline copy would outlast the cover.
    return _seated(game, game.seated, current_player(request), uncovered=not wants_copy(request))


def as_spectator(key: str) -> Visit:
    game = get_object_or_404(Game, kind=PREGAME.kind, spectator_key=key)
    seats = game.seated
    return _visit(game, seats, view_of(PREGAME, game, None))


def pregames_of(player: Player | None, most: int | None = None) -> list[Visit]:
    """Newest first."""
    games = games_of(player, PREGAME.kind, most)
    return [_seated(game, game.seated, player) for game in games if player]


def _seated(game: Game, seats: list[Seat], player: Player, uncovered: bool = False) -> Visit:
    if game.one_device:
        return _visit(game, seats, hands.in_view(game, with_secrets=uncovered))
    views = [view_of(PREGAME, game, seat.number) for seat in seats if seat.player_id == player.pk]
    # An account that took over both guests of a game holds both seats, and is shown the one awaited.
    awaited = views[0].board.awaited if game.roll_awaited_from is None else (game.roll_awaited_from,)
    return _visit(game, seats, next((each for each in views if each.viewer in awaited), views[0]))


def _visit(game: Game, seats: list[Seat], seen: View) -> Visit:
    passed = game.one_device and seen.viewer is not None
    return Visit(
        game,
        seats,
        Shown(seen, names_of(seats), passed, game.abandoned_by, game.roll_awaited_from),
    )

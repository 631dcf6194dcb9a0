"""Finds the campaign and the viewer behind a request."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from campaigns.drawing.layout import Layout
from campaigns.layouts import layout_of
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Board, View
from campaigns.rules.times import turn_name
from campaigns.rules.turn import awaited
from core.accounts.identity import current_player
from core.accounts.models import Player
from core.engine.log import NO_END, Line, read_log
from core.engine.models import Game
from core.engine.running import view_of
from core.engine.seats import game_of, games_of, held_by, watched_game
from core.engine.visits import GameVisit


@dataclass(frozen=True)
class Visit(GameVisit):
    seen: View

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def layout(self) -> Layout:
        return layout_of(self.game.pk, self.board.map)

    @property
    def url(self) -> str:
        """The campaign's front page for this viewer. Its other pages lie under it."""
        if self.seat:
            return reverse("campaigns:front", args=[self.game.pk])
        return reverse("campaigns:watch_front", args=[self.game.spectator_key])

    @property
    def turn_name(self) -> str:
        step = self.board.step
        return {"gathering": "Gathering", "ballot": "The ballot", "over": "Finished"}.get(
            step, turn_name(self.board.serial)
        )

    def log(self, since: int = 0, until: int = NO_END, kinds: Sequence[str] = ()) -> list[Line]:
        return read_log(
            self.game, [house.name for house in self.board.map.houses], self.viewer, since, until, kinds
        )


def as_player(request: HttpRequest, id: str) -> Visit:
    player = current_player(request)
    return _seated(game_of(player, CAMPAIGN.kind, id), player)


def as_spectator(key: str) -> Visit:
    game = watched_game(CAMPAIGN.kind, key)
    return Visit(game, None, view_of(CAMPAIGN, game, None))


def campaigns_of(player: Player | None) -> list[Visit]:
    """Newest first."""
    return [_seated(game, player) for game in games_of(player, CAMPAIGN.kind) if player]


def _seated(game: Game, player: Player) -> Visit:
    views = [view_of(CAMPAIGN, game, number) for number in held_by(player, game)]
    # An account that took over two guests of one campaign holds both seats, and is shown one that is awaited.
    seen = next((each for each in views[1:] if each.viewer in awaited(each.board)), views[0])
    return Visit(game, seen.viewer, seen)

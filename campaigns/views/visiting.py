"""Finds the campaign and the viewer behind a request."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path, reverse

from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Board, View
from campaigns.rules.times import turn_name
from campaigns.rules.turn import awaited
from sengoku.accounts.access import open_to_all
from sengoku.accounts.identity import current_player
from sengoku.accounts.models import Player
from sengoku.play.live import stream_path
from sengoku.play.log import NO_END, Line, read_log
from sengoku.play.models import Game, Seat
from sengoku.play.running import view_of
from sengoku.play.seats import game_of, games_of

Page = Callable[Concatenate[HttpRequest, "Visit", ...], HttpResponse]


@dataclass(frozen=True)
class Visit:
    game: Game
    seats: list[Seat]
    seen: View

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def seat(self) -> Seat | None:
        return None if self.seen.viewer is None else self.seats[self.seen.viewer]

    @property
    def url(self) -> str:
        """The campaign's front page for this viewer. Its other pages lie under it."""
        if self.seat:
            return reverse("campaigns:front", args=[self.game.pk])
        return reverse("campaigns:watch_front", args=[self.game.spectator_key])

    @property
    def stream(self) -> str:
        return stream_path(self.game.pk, self.seat.listener if self.seat else None)

    @property
    def turn_name(self) -> str:
        step = self.board.step
        return {"gathering": "Gathering", "ballot": "The ballot", "over": "Finished"}.get(
            step, turn_name(self.board.serial)
        )

    def log(self, since: int = 0, until: int = NO_END, kinds: Sequence[str] = ()) -> list[Line]:
        return read_log(self.game, [house.name for house in self.board.map.houses], since, until, kinds)


def as_player(request: HttpRequest, id: str) -> Visit:
    player = current_player(request)
    game = game_of(player, CAMPAIGN.kind, id)
    return _seated(game, game.seated, player)


def as_spectator(key: str) -> Visit:
    game = get_object_or_404(Game, kind=CAMPAIGN.kind, spectator_key=key)
    return Visit(game, game.seated, view_of(CAMPAIGN, game, None))


def campaigns_of(player: Player | None) -> list[Visit]:
    """Newest first."""
    return [_seated(game, game.seated, player) for game in games_of(player, CAMPAIGN.kind) if player]


def routes(tail: str, page: Page, name: str, spectators: bool = True) -> list[URLPattern]:
    """A page's route for players, and its twin under the spectators' link. The page is given the Visit."""

    @wraps(page)
    def played(request: HttpRequest, id: str, **parts: Any) -> HttpResponse:
        try:
            visit = as_player(request, id)
        except Http404:
            if not getattr(request, "htmx", False):
                raise
            # A page that was open when its player was replaced would otherwise wait for ever to catch up.
            messages.info(request, "You no longer have a clan in that campaign.")
            return HttpResponse(status=404, headers={"HX-Redirect": reverse("campaigns:index")})
        return page(request, visit, **parts)

    @wraps(page)
    def watched(request: HttpRequest, key: str, **parts: Any) -> HttpResponse:
        return page(request, as_spectator(key), **parts)

    found = [path(f"campaigns/<slug:id>/{tail}", played, name=name)]
    if spectators:
        found.append(path(f"watch/campaigns/<slug:key>/{tail}", open_to_all(watched), name=f"watch_{name}"))
    return found


def show(
    request: HttpRequest, visit: Visit, template: str, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    """A template that extends campaigns/frame.html: whole, or for a live refresh just its #game."""
    fragment = bool(getattr(request, "htmx", False))
    frame = "play/fragment.html" if fragment else "play/live.html"
    context = {"visit": visit, "board": visit.board, "frame": frame} | context
    return render(request, template, context, status=422 if refused and not fragment else 200)


def _seated(game: Game, seats: list[Seat], player: Player) -> Visit:
    views = [view_of(CAMPAIGN, game, seat.number) for seat in seats if seat.player_id == player.pk]
    # An account that took over two guests of one campaign holds both seats, and is shown one that is awaited.
    seen = next((each for each in views[1:] if each.viewer in awaited(each.board)), views[0])
    return Visit(game, seats, seen)

"""Somebody at a game, for the length of a request. Each game's `views/seating.py` finds them."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from core.engine.game import Viewer
from core.engine.live import stream_path
from core.engine.models import Game, Seat
from core.ui.links import Link, link_to


@dataclass(frozen=True)
class GameVisit:
    game: Game
    viewer: Viewer

    @property
    def seats(self) -> list[Seat]:
        return self.game.seated

    @property
    def seat(self) -> Seat | None:
        return None if self.viewer is None else self.seats[self.viewer]

    @property
    def seat_number(self) -> int:
        """For a page that only players reach."""
        assert self.viewer is not None
        return self.viewer

    @property
    def stream(self) -> str:
        return stream_path(self.game.pk, self.seat.listener if self.seat else None)

    def spectators_link(self, request: HttpRequest, route: str) -> Link:
        return link_to(request, reverse(route, args=[self.game.spectator_key]))

    def invitation(self, request: HttpRequest, route: str, number: int | None = None) -> Link | None:
        """To that seat if it is free, or with none named, to the first that is."""
        free = [seat for seat in self.seats if seat.is_free and number in (None, seat.number)]
        return link_to(request, reverse(route, args=[free[0].invitation_key])) if free else None

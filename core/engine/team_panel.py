"""What a player may do about their own side's seats, and what becomes of a tap on one of those buttons."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from core.engine import partners
from core.engine.fair import ROLLERS
from core.engine.game import Refused
from core.engine.game_type import GameType
from core.engine.models import Seat
from core.engine.presenter import Presenter

# The name of the panel's buttons. They post to the player's own invitation.
TEAM = "team"


@dataclass(frozen=True)
class TeamPanel:
    page: Presenter[Any]
    seat: Seat
    most_seats: int

    @property
    def team(self) -> list[Seat]:
        return self.page.game.team(self.seat.side)

    @property
    def spare(self) -> list[Seat]:
        return self.page.game.spare_seats(self.seat.side)

    @property
    def may_add(self) -> bool:
        return not self.spare and len(self.team) < self.most_seats

    @property
    def is_captain(self) -> bool:
        return self.seat == self.team[0]

    @property
    def url(self) -> str:
        return self.page.invitation_url(self.seat)


def takes_partners(game_type: GameType[Any], page: Presenter[Any]) -> bool:
    return game_type.most_seats > 1 and not page.game.one_device and not page.ended and page.picks_partners


def team_panel(game_type: GameType[Any], page: Presenter[Any]) -> TeamPanel | None:
    if page.seat and page.side in ROLLERS and takes_partners(game_type, page):
        return TeamPanel(page, page.seat, game_type.most_seats)
    return None


@transaction.atomic
def answer(request: HttpRequest, game_type: GameType[Any], game_id: str) -> HttpResponse:
    partners.locked_halves(game_id)
    page = game_type.as_player(request, game_id)
    asked, panel = request.POST[TEAM], team_panel(game_type, page)
    try:
        if panel is None:
            raise Refused("engine.no-longer-possible")
        if asked == "add":
            partners.add_seat(page.game, panel.seat.side)
            return redirect(f"{page.url}?invite")
        if asked == "close":
            partners.close_spare_seats(page.game, panel.seat.side)
            return redirect(page.url)
        # By its tenure too, so that a stale page does not put out whoever sits there now.
        seat = next((seat for seat in panel.team[1:] if asked == f"out {seat.listener}"), None)
        if seat is None or seat.player is None or not (panel.is_captain or seat == panel.seat):
            raise Refused("engine.no-longer-possible")
        partners.unseat_partner(page.game, seat.player)
        if seat == panel.seat:
            messages.success(request, _("You have left the game."))
            return redirect(f"{game_type.namespace}:index")
    except Refused as refusal:
        messages.error(request, str(refusal.message))
    return redirect(page.url)

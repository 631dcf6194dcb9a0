"""What the engine needs to know of sonae battles."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from battles.sonae.forms.moves import TAPS, March, Move, Place
from battles.sonae.forms.new_battle import OwnBattleForm, SekigaharaForm
from battles.sonae.presenters.page import SonaePage
from battles.sonae.rules.deployment import same_again
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.scenario import sekigahara
from battles.sonae.rules.state import Board
from core.accounts.identity import find_player
from core.accounts.models import Player
from core.engine.forms import MoveForm
from core.engine.game_type import GameType
from core.engine.models import Seat

RECENT_LINES = 30


class SonaeType(GameType[SonaePage]):
    rules, presenter, title = SONAE, SonaePage, _("Sonae battle")
    namespace, prefix, templates = "sonae", "sonae/", "battles/sonae"
    paths = {"rematch": "{}<slug:id>/again/"}
    urlconf = "battles.sonae.urls"
    order = 20

    def index_form(self, request: HttpRequest, data: QueryDict | None) -> SekigaharaForm:
        return SekigaharaForm(data, find_player(request))

    def new_form(self, request: HttpRequest, data: QueryDict | None) -> OwnBattleForm:
        return OwnBattleForm(data, find_player(request))

    def index_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().index_context(request) | {"scenario": sekigahara()}

    def new_state(self, request: HttpRequest, form: SekigaharaForm) -> Board:
        return form.board()

    def host_side(self, form: SekigaharaForm) -> int:
        return int(form.cleaned_data["side"])

    def new_seats(self, form: SekigaharaForm, host: Player) -> list[Seat]:
        seats = super().new_seats(form, host)
        return _change_sides(seats) if self.host_side(form) else seats

    def forms_for(self, page: SonaePage) -> Sequence[type[MoveForm[Any, Any]]]:
        return (*TAPS, Place, Move if page.board.mapped else March)

    def page_context(self, request: HttpRequest, page: SonaePage) -> dict[str, Any]:
        log, whole = page.recent_log(request, page.board.turn)
        recent = [line for line in log if line.kind != "gap"][-RECENT_LINES:]
        return {"board": page.board, "log": log[::-1], "recent": recent, "whole_log": whole}

    def anchor(self, request: HttpRequest, page: SonaePage) -> str:
        return "#game"

    def rematch_state(self, page: SonaePage) -> Board:
        return same_again(page.board)

    def rematch_seats(self, request: HttpRequest, page: SonaePage) -> list[Seat]:
        seats = super().rematch_seats(request, page)
        return _change_sides(seats) if "change" in request.POST else seats


def _change_sides(seats: list[Seat]) -> list[Seat]:
    """Reverses unsaved seats. The mark of a player with no name holds the seat's number, so it is renewed."""
    for number, seat in enumerate(seats):
        seat.number, seat.side = number, 1 - (number if seat.side is None else seat.side)
        unnamed, seat.number = seat.name == seat.no_name, len(seats) - 1 - number
        if unnamed:
            seat.name = seat.no_name
    return seats[::-1]


SONAE_TYPE = SonaeType()

"""The battle sheet."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from core.engine import services
from core.engine.forms import MoveForms
from core.engine.game import Refused
from core.engine.views.game import GameView
from pregame.game_type import PREGAME_TYPE
from pregame.presenters.page import PregamePage
from pregame.rules.deployment import LayOpen


class SheetView(GameView[PregamePage]):
    http_method_names = ["get", "head"]
    template = "sheet"

    def context(self, page: PregamePage) -> dict[str, bool]:
        return {"with_secrets": "secrets" in self.request.GET and page.may_look}

    def show(self, page: PregamePage, moves: MoveForms | None) -> HttpResponse:
        return super().show(page, None) if page.board.reached("deployment") else redirect("../")


@require_POST
def hidden_troops(request: HttpRequest, id: str) -> HttpResponse:
    """Puts the computer's plans on the sheet, for a battle that is fought without the companion."""
    page = PREGAME_TYPE.as_player(request, id)
    if page.computer_side is None:
        raise Http404
    # Asked twice, too early or too late: the sheet shows how things stand.
    with suppress(Refused):
        services.act(page.rules, id, page.computer_side, LayOpen())
    return redirect(reverse("pregame:sheet", args=[id]) + "#hidden")

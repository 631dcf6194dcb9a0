"""Going on from a pregame to its battle."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles.companion.starting import open_sequel
from core.accounts.identity import current_player
from core.accounts.once import once
from core.engine.game import Refused
from core.engine.seats import game_of
from pregame.rules.game import PREGAME


@require_POST
@once
def from_pregame(request: HttpRequest, id: str) -> HttpResponse:
    pregame = game_of(current_player(request), PREGAME.kind, id)
    try:
        return redirect("battles:game", open_sequel(pregame.pk).pk)
    except Refused as refusal:
        messages.error(request, str(refusal.message))
        return redirect("pregame:game", id)

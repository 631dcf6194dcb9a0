"""For a battle against the computer that is fought from the sheet, with no companion to hide its troops."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from core.engine import running
from core.engine.game import Refused
from pregame.rules.deployment import LayOpen
from pregame.rules.game import PREGAME
from pregame.views.seating import as_player


@require_POST
def hidden_troops(request: HttpRequest, id: str) -> HttpResponse:
    computer = next((seat for seat in as_player(request, id).seats if seat.computer), None)
    if computer is None:
        raise Http404
    # Asked twice, too early or too late: the sheet shows how things stand.
    with suppress(Refused):
        running.act(PREGAME, id, computer.number, LayOpen())
    return redirect(reverse("pregame:sheet", args=[id]) + "#hidden")

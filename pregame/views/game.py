"""The page on which a pregame is played or watched, and its battle sheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from pregame.forms import FORMS
from pregame.rules.game import PREGAME, Action
from pregame.rules.state import State, View
from pregame.views.seating import Visit, as_player, as_spectator
from sengoku.accounts.access import open_to_all
from sengoku.accounts.identity import current_player
from sengoku.play import running
from sengoku.play.forms import Sitting
from sengoku.play.game import Refused
from sengoku.play.live import stream_path
from sengoku.play.log import read_log
from sengoku.ui.links import link_to

LATEST_LINES = 3


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    sitting = _sitting(request, visit)
    if request.method == "POST" and sitting.play(request.POST):
        if not _is_fragment(request):
            return redirect("pregame:game", id)
        visit = as_player(request, id)
        sitting = _sitting(request, visit)
    free = next((seat for seat in visit.seats if seat.player_id is None), None)
    context = {
        "game_id": id,
        "forms": sitting.forms,
        "refusal": sitting.refusal,
        "invitation": free and link_to(request, reverse("pregame:invitation", args=[free.invitation_key])),
        "spectators": link_to(request, reverse("pregame:watch", args=[visit.game.spectator_key])),
    }
    return _page(request, visit, "game", context, refused=bool(sitting.refusal or sitting.refused_form))


@require_POST
def judge(request: HttpRequest, id: str) -> HttpResponse:
    """Says whether a move would stand, without making it, while its piece is being dragged."""
    sitting = _sitting(request, as_player(request, id))
    context: dict[str, Any] = {}
    try:
        form = sitting.bind(request.POST)
        if form.is_valid():
            running.try_out(PREGAME, sitting.game, sitting.seat, form.action())
        else:
            field = next(field for field in form if field.errors)
            context["refusal"] = Refused(f"{field.label}: {field.errors[0]}")
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "pregame/verdict.html", context)


@require_safe
def sheet(request: HttpRequest, id: str) -> HttpResponse:
    return _sheet(request, as_player(request, id), with_secrets="secrets" in request.GET)


@open_to_all
@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, as_spectator(key), "game", {})


@open_to_all
@require_safe
def watch_sheet(request: HttpRequest, key: str) -> HttpResponse:
    return _sheet(request, as_spectator(key), with_secrets=False)


def _sheet(request: HttpRequest, visit: Visit, with_secrets: bool) -> HttpResponse:
    if not visit.shown.reached["deployment"]:
        return redirect("../")
    return _page(request, visit, "sheet", {"with_secrets": with_secrets})


def _page(
    request: HttpRequest, visit: Visit, name: str, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    log = read_log(visit.game, visit.shown.names)
    context |= {
        "shown": visit.shown,
        "board": visit.shown.board,
        "log": log[::-1],
        "chests": [line for line in log if line.kind == "chest"],
        "latest": log[-LATEST_LINES:],
        "stream": stream_path(visit.game.pk, visit.shown.seen.viewer),
        "home": _home(visit),
    }
    if _is_fragment(request):
        return render(request, f"pregame/{name}.html#game", context)
    return render(request, f"pregame/{name}.html", context, status=422 if refused else 200)


def _home(visit: Visit) -> str:
    if visit.shown.seen.viewer is None:
        return reverse("pregame:watch", args=[visit.game.spectator_key])
    return reverse("pregame:game", args=[visit.game.pk])


def _sitting(request: HttpRequest, visit: Visit) -> Sitting[State, Action, View]:
    seat = visit.shown.seen.viewer
    assert seat is not None
    return Sitting(PREGAME, FORMS, visit.game, seat, current_player(request), visit.shown.seen)


def _is_fragment(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))

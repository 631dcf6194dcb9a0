"""The page on which a battle is played or watched."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from battles.sonae.forms.moves import Pointing, forms_for
from battles.sonae.rules.actions import Action
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.state import State, View
from battles.sonae.views.seating import Visit, as_player, as_spectator
from pregame.models import Rematch
from sengoku.accounts.access import open_to_all
from sengoku.accounts.identity import current_player
from sengoku.accounts.models import new_token
from sengoku.play import real_dice, running
from sengoku.play.forms import Sitting
from sengoku.play.game import Refused
from sengoku.play.live import stream_path
from sengoku.play.log import read_log
from sengoku.play.taps import GONE, tap_context
from sengoku.ui.links import link_to

RECENT = 30


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    if "abandon" in request.POST and not visit.shown.ended:
        running.abandon(SONAE, id, visit.seat)
        return redirect("sonae:game", id)
    sitting = _sitting(request, visit)
    if request.method == "POST" and sitting.play(request.POST):
        if not _is_fragment(request):
            return redirect(reverse("sonae:game", args=[id]) + "#game")
        visit = as_player(request, id)
        sitting = _sitting(request, visit)
    ended = visit.shown.ended
    free = [seat.invitation_key for seat in visit.seats if seat.is_free and not ended]
    context = tap_context(sitting) | {
        "may_abandon": not ended,
        "invitation": free and link_to(request, reverse("sonae:invitation", args=free[:1])),
        "spectators": link_to(request, reverse("sonae:watch", args=[visit.game.spectator_key])),
        "rematch": ended and Rematch.objects.filter(earlier=visit.game).first(),
    }
    return _page(request, visit, context, refused=bool(sitting.refusal or sitting.refused_form))


@require_safe
def preview(request: HttpRequest, id: str) -> HttpResponse:
    """Where the move in the query would put a sonae, in the form's own terms. It changes nothing."""
    visit = as_player(request, id)
    try:
        form = _sitting(request, visit).bind(request.GET)
        if not isinstance(form, Pointing):
            raise Refused(GONE)
        if not form.is_valid():
            raise Refused(str(next(iter(form.errors.values()))[0]))
        spot, note = form.preview()
    except Refused as refusal:
        return JsonResponse({"note": refusal.reason})
    axes = visit.shown.axes
    return JsonResponse({"at": axes.own(spot.centre), "bearing": axes.turned(spot.facing), "note": note})


@open_to_all
@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, as_spectator(key), {})


def _page(request: HttpRequest, visit: Visit, context: dict[str, Any], refused: bool = False) -> HttpResponse:
    shown, viewer = visit.shown, visit.shown.seen.viewer
    whole = "log" in request.GET
    log = read_log(visit.game, shown.names, since=0 if whole else shown.board.turn - 1)
    context |= {
        "game": visit.game,
        "seat": viewer,
        "shown": shown,
        "board": shown.board,
        "roll": real_dice.question(visit.game, visit.named_seats, viewer, request.POST),
        "roll_nonce": new_token(),
        "log": log[::-1],
        "recent": [line for line in log if line.kind != "gap"][-RECENT:],
        "whole_log": whole or shown.board.turn <= 1,
        "stream": stream_path(visit.game.pk, None if viewer is None else visit.seats[viewer].listener),
    }
    if _is_fragment(request):
        return render(request, "battles/sonae/game.html#game", context)
    return render(request, "battles/sonae/game.html", context, status=422 if refused else 200)


def _sitting(request: HttpRequest, visit: Visit) -> Sitting[State, Action, View]:
    shown = visit.shown
    return Sitting(
        SONAE, forms_for(shown.board), visit.game, visit.seat, current_player(request), shown.seen, shown.axes
    )


def _is_fragment(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))

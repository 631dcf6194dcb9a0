"""The page on which a battle is played or watched."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from battles.sonae.forms.moves import Pointing, forms_for
from battles.sonae.rules.actions import Action
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.state import Board, View
from battles.sonae.views.seating import Visit, as_player, as_spectator, seated
from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.accounts.models import new_token
from core.engine import real_dice, running
from core.engine.forms import Sitting
from core.engine.game import Refused
from core.engine.rematches import rematch_of
from core.engine.showing import recent_log, show_game, was_refused
from core.engine.taps import GONE, tap_context
from core.ui.fragments import is_fragment

RECENT = 30


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    if "abandon" in request.POST and not visit.shown.ended:
        running.abandon(SONAE, id, visit.seat_number)
        return redirect("sonae:game", id)
    sitting = _sitting(request, visit)
    if request.method == "POST" and sitting.play(request.POST):
        if not is_fragment(request):
            return redirect(reverse("sonae:game", args=[id]) + "#game")
        visit = seated(sitting.game, sitting.player)
        sitting = _sitting(request, visit)
    ended = visit.shown.ended
    context = tap_context(sitting) | {
        "may_abandon": not ended,
        "invitation": None if ended else visit.invitation(request, "sonae:invitation"),
        "spectators": visit.spectators_link(request, "sonae:watch"),
        "rematch": ended and rematch_of(visit.game),
    }
    return _page(request, visit, context, was_refused(sitting))


@require_safe
def preview(request: HttpRequest, id: str) -> HttpResponse:
    """Where the move in the query would put something, in the form's own terms. It changes nothing."""
    visit = as_player(request, id)
    try:
        form = _sitting(request, visit).bind(request.GET)
        if not isinstance(form, Pointing):
            raise Refused(GONE)
        if not form.is_valid():
            raise Refused(str(next(iter(form.errors.values()))[0]))
        found = form.preview()
    except Refused as refusal:
        return JsonResponse({"note": refusal.reason})
    axes = visit.shown.axes
    answer = {
        "at": axes.own(found.spot.centre),
        "bearing": axes.turned(found.spot.facing),
        "note": found.note,
    }
    if found.shape:
        answer["outline"] = axes.outline(found.shape)
    return JsonResponse(answer)


@open_to_all
@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, as_spectator(key), {})


def _page(request: HttpRequest, visit: Visit, context: dict[str, Any], refused: bool = False) -> HttpResponse:
    shown, viewer = visit.shown, visit.viewer
    log, whole = recent_log(request, visit.game, shown.names, shown.board.turn)
    context |= {
        "game": visit.game,
        "seat": viewer,
        "shown": shown,
        "board": shown.board,
        "roll": real_dice.question(visit.game, visit.named_seats, viewer, request.POST),
        "roll_nonce": new_token(),
        "log": log[::-1],
        "recent": [line for line in log if line.kind != "gap"][-RECENT:],
        "whole_log": whole,
        "stream": visit.stream,
    }
    return show_game(request, "battles/sonae/game.html", context, refused)


def _sitting(request: HttpRequest, visit: Visit) -> Sitting[Board, Action, View]:
    shown = visit.shown
    return Sitting(
        SONAE,
        forms_for(shown.board),
        visit.game,
        visit.seat_number,
        current_player(request),
        shown.seen,
        shown.axes,
    )

"""The page on which a pregame is played or watched, and its battle sheet."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.engine import passing, running
from core.engine.forms import Sitting
from core.engine.game import Refused
from core.engine.log import read_log
from core.engine.models import Rematch
from core.engine.rematches import rematch_of
from core.engine.showing import show_game, was_refused
from core.offline.device import wants_copy
from core.ui.fragments import is_fragment
from pregame.forms import FORMS
from pregame.presenters.progress import TASKS
from pregame.records import CAMPAIGN_WORD
from pregame.rules.game import PREGAME
from pregame.rules.state import Action, State, View
from pregame.views import hands
from pregame.views.ending import abandoning
from pregame.views.freeing import restart_url
from pregame.views.seating import Visit, as_player, as_spectator, seated

LATEST_LINES = 3


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    if passing.change_hands(request, visit.game):
        return passing.evicting(redirect("pregame:game", id))
    sitting = _sitting(request, visit)
    if request.method == "POST" and not visit.covered and _play(sitting, request.POST):
        if not is_fragment(request):
            return redirect("pregame:game", id)
        visit = seated(request, sitting.game)
        sitting = _sitting(request, visit)
    if visit.covered:
        return passing.cover(
            request, visit.game, visit.shown.names, visit.seat_number, TASKS[visit.shown.board.step]
        )
    context = abandoning(visit) | {
        "game_id": id,
        "forms": sitting.forms,
        "refusal": sitting.refusal,
        "invitation": None if visit.shown.ended else visit.invitation(request, "pregame:invitation"),
        "restart_url": restart_url(visit),
        "spectators": visit.spectators_link(request, "pregame:watch"),
        "against_computer": any(seat.computer for seat in visit.seats),
        # Between sealed moves, a player takes the device only to read their secrets.
        "peeking": visit.game.holder is not None and not visit.shown.board.is_sealed,
        "allows_rematch": visit.allows_rematch,
        "rematch": _rematch(visit),
    }
    return _page(request, visit, "game", context, was_refused(sitting))


@require_POST
def judge(request: HttpRequest, id: str) -> HttpResponse:
    """Says whether a move would stand, without making it, while its piece is being dragged."""
    visit = as_player(request, id)
    sitting = _sitting(request, visit)
    context: dict[str, Any] = {}
    try:
        if visit.covered:
            raise running.MovedOn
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
    visit = as_player(request, id)
    return _sheet(request, visit, with_secrets="secrets" in request.GET and _may_look(request, visit))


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
        "game": visit.game,
        "may_look": _may_look(request, visit),
        "shown": visit.shown,
        "board": visit.shown.board,
        "log": log[::-1],
        "chests": [line for line in log if line.kind == "chest"],
        "campaign_word": next((line.text for line in reversed(log) if line.kind == CAMPAIGN_WORD), ""),
        "latest": log[-LATEST_LINES:],
        "stream": visit.stream,
        "home": _home(visit),
    }
    return show_game(request, f"pregame/{name}.html", context, refused)


def _home(visit: Visit) -> str:
    if visit.viewer is None:
        return reverse("pregame:watch", args=[visit.game.spectator_key])
    return reverse("pregame:game", args=[visit.game.pk])


def _sitting(request: HttpRequest, visit: Visit) -> Sitting[State, Action, View]:
    game, shown = visit.game, visit.shown
    rules, names = (
        passing.in_hands(PREGAME, game, visit.seat_number),
        shown.names if game.one_device else None,
    )
    return Sitting(rules, FORMS, game, visit.seat_number, current_player(request), shown.seen, names)


def _play(sitting: Sitting[State, Action, View], data: QueryDict) -> bool:
    if not sitting.game.one_device:
        return sitting.play(data)
    with transaction.atomic():
        if stands := sitting.play(data):
            hands.after_a_move(sitting.game, sitting.seat)
            # That may have confirmed the result.
            sitting.game.refresh_from_db()
    return stands


def _may_look(request: HttpRequest, visit: Visit) -> bool:
    """Whether there are secrets that this page may show."""
    if visit.shown.one_device:
        return visit.game.holder is not None and not wants_copy(request)
    return visit.viewer is not None


def _rematch(visit: Visit) -> Rematch | None:
    """The one that follows this game, or else the one that this game is, while it waits for this player."""
    if visit.allows_rematch:
        return rematch_of(visit.game)
    if visit.shown.board.step == "muster" and visit.shown.progress.yours and not visit.game.one_device:
        found = Rematch.objects.filter(game=visit.game).select_related("earlier").first()
        before = found and running.view_of(PREGAME, found.earlier, visit.seat_number)
        now = visit.shown.board
        if (
            before
            and before.secrets.army
            and (before.board.terms, before.board.catalogue) == (now.terms, now.catalogue)
        ):
            return found
    return None

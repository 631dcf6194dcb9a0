"""The page on which a battle is kept or watched."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from battles.companion.forms import fighting, muster, stratagems, turn
from battles.companion.forms.base import BattleForm
from battles.companion.rules.game import BATTLE, Action
from battles.companion.rules.moves import is_playing
from battles.companion.rules.orders import MODIFIERS
from battles.companion.rules.result import Concede
from battles.companion.rules.state import SIDES, THIRD_SEAT, State, View
from battles.companion.views.seating import Visit, as_player, as_spectator, seated
from battles.honour import forms as honour
from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.engine import endings, passing, running, waiting
from core.engine.forms import Sitting
from core.engine.game import Refused
from core.engine.showing import recent_log, show_game, was_refused
from core.engine.storing import locked_game
from core.engine.taps import tap_context
from core.ui.fragments import is_fragment

FORMS: tuple[type[BattleForm], ...] = (
    *muster.FORMS,
    *turn.FORMS,
    *fighting.FORMS,
    *stratagems.FORMS,
    *honour.FORMS,
)
SECRET_TASKS = {"muster": "bring an army", "plans": "plan stratagems"}


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    if passing.change_hands(request, visit.game):
        # Once the plans are sealed, the stratagems are far down the page.
        place = "" if visit.shown.board.step in SECRET_TASKS else "#hands"
        return passing.evicting(redirect(reverse("battles:game", args=[id]) + place))
    if "abandon" in request.POST:
        if _may_abandon(visit):
            _abandon(request, visit)
        return redirect("battles:game", id)
    sitting = _sitting(request, visit)
    if request.method == "POST" and sitting.play(request.POST):
        # Whoever looked at their secrets has made their move, and the device may change hands.
        if sitting.game.holder is not None:
            passing.hand_to(sitting.game, None)
        if not is_fragment(request):
            return redirect("battles:game", id)
        visit = seated(sitting.game, sitting.player)
        sitting = _sitting(request, visit)
    board = visit.shown.board
    covered = visit.game.one_device and visit.game.holder is None and visit.game.roll_awaited_from is None
    if covered and board.step in SECRET_TASKS and not visit.shown.ended:
        names = visit.shown.names[:THIRD_SEAT]
        return passing.cover(request, visit.game, names, board.awaited[0], SECRET_TASKS[board.step])
    context = tap_context(sitting) | {
        "playing": is_playing(visit.shown.seen),
        "may_abandon": _may_abandon(visit),
        "takes_both": _may_abandon(visit) and _follows_a_pregame(visit) and endings.takes_both(visit.game),
        "secret_steps": SECRET_TASKS,
        "invitation": visit.invitation(request, "battles:invitation", SIDES[1]),
        "referee_invitation": board.terms.honour
        and board.terms.honour.referee
        and visit.invitation(request, "battles:invitation", THIRD_SEAT),
        "spectators": visit.spectators_link(request, "battles:watch"),
    }
    return _page(request, visit, context, was_refused(sitting))


@open_to_all
@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, as_spectator(key), {})


def _may_abandon(visit: Visit) -> bool:
    return is_playing(visit.shown.seen) and not visit.shown.ended


def _follows_a_pregame(visit: Visit) -> bool:
    """Then either player could begin it afresh."""
    return hasattr(visit.game, "sequel_of")


def _abandon(request: HttpRequest, visit: Visit) -> None:
    id, side, answer = visit.game.pk, visit.seat_number % THIRD_SEAT, request.POST["abandon"]
    if answer != "concede":
        endings.obey(BATTLE, id, side, answer, _follows_a_pregame(visit))
        return
    try:
        with transaction.atomic():
            waiting.end(locked_game(id), [])
            running.act(BATTLE, id, side, Concede())
    except Refused as refusal:
        messages.error(request, refusal.reason)


def _page(request: HttpRequest, visit: Visit, context: dict[str, Any], refused: bool = False) -> HttpResponse:
    shown = visit.shown
    log, whole = recent_log(request, visit.game, shown.names, shown.board.turn)
    context |= {
        "game": visit.game,
        "seat": visit.viewer,
        "shown": shown,
        "board": shown.board,
        "players": shown.names[:THIRD_SEAT],
        "modifiers": [each for each in MODIFIERS if each],
        "log": log[::-1],
        "whole_log": whole,
        "stream": visit.stream,
    }
    return show_game(request, "battles/battle.html", context, refused)


def _sitting(request: HttpRequest, visit: Visit) -> Sitting[State, Action, View]:
    seat, shown = visit.seat_number, visit.shown
    rules = passing.in_hands(BATTLE, visit.game, seat)
    return Sitting(rules, FORMS, visit.game, seat, current_player(request), shown.seen, shown.names)

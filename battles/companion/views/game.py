"""The page on which a battle is kept or watched."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from battles.companion.forms import fighting, muster, stratagems, turn
from battles.companion.forms.base import BattleForm
from battles.companion.rules.game import BATTLE, Action
from battles.companion.rules.moves import is_playing
from battles.companion.rules.orders import MODIFIERS
from battles.companion.rules.state import SIDES, THIRD_SEAT, State, View
from battles.companion.views.seating import Visit, as_player, as_spectator
from battles.honour import forms as honour
from sengoku.accounts.access import open_to_all
from sengoku.accounts.identity import current_player
from sengoku.play import passing, running
from sengoku.play.forms import Sitting
from sengoku.play.live import stream_path
from sengoku.play.log import Line, read_log
from sengoku.play.taps import tap_context
from sengoku.ui.links import link_to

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
    may_abandon = is_playing(visit.shown.seen) and not visit.shown.ended
    if "abandon" in request.POST and may_abandon:
        running.abandon(BATTLE, id, _seat(visit) % THIRD_SEAT)
        return redirect("battles:game", id)
    sitting = _sitting(request, visit)
    if request.method == "POST" and sitting.play(request.POST):
        # Whoever looked at their secrets has made their move, and the device may change hands.
        if visit.game.holder is not None:
            passing.hand_to(visit.game, None)
        if not _is_fragment(request):
            return redirect("battles:game", id)
        visit = as_player(request, id)
        sitting = _sitting(request, visit)
    board = visit.shown.board
    covered = visit.game.one_device and visit.game.holder is None and visit.game.roll_awaited_from is None
    if covered and board.step in SECRET_TASKS and not visit.shown.ended:
        names = visit.shown.names[:THIRD_SEAT]
        return passing.cover(request, visit.game, names, board.awaited[0], SECRET_TASKS[board.step])
    context = tap_context(sitting) | {
        "playing": is_playing(visit.shown.seen),
        "may_abandon": may_abandon,
        "secret_steps": SECRET_TASKS,
        "invitation": _invitation(request, visit, SIDES[1]),
        "referee_invitation": board.terms.honour
        and board.terms.honour.referee
        and _invitation(request, visit, THIRD_SEAT),
        "spectators": link_to(request, reverse("battles:watch", args=[visit.game.spectator_key])),
    }
    return _page(request, visit, context, refused=bool(sitting.refusal or sitting.refused_form))


@open_to_all
@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, as_spectator(key), {})


def _page(request: HttpRequest, visit: Visit, context: dict[str, Any], refused: bool = False) -> HttpResponse:
    shown, viewer = visit.shown, visit.shown.seen.viewer
    # A long battle writes thousands of lines, and every tap draws the page again.
    whole = "log" in request.GET
    log = read_log(visit.game, shown.names, since=0 if whole else shown.board.turn - 1)
    context |= {
        "game": visit.game,
        "seat": viewer,
        "shown": shown,
        "board": shown.board,
        "players": shown.names[:THIRD_SEAT],
        "modifiers": [each for each in MODIFIERS if each],
        "log": log[::-1],
        "latest": _latest(log),
        "whole_log": whole or shown.board.turn <= 1,
        "stream": stream_path(visit.game.pk, None if viewer is None else visit.seats[viewer].listener),
    }
    if _is_fragment(request):
        return render(request, "battles/battle.html#game", context)
    return render(request, "battles/battle.html", context, status=422 if refused else 200)


def _latest(log: list[Line]) -> list[Line]:
    """The last line, and the roll before it if that is what earned the honour."""
    earned = len(log) > 1 and log[-1].kind in ("claim", "honour") and log[-2].dice
    return log[-2:] if earned else log[-1:]


def _invitation(request: HttpRequest, visit: Visit, number: int) -> object:
    seat = visit.seats[number]
    return seat.is_free and link_to(request, reverse("battles:invitation", args=[seat.invitation_key]))


def _seat(visit: Visit) -> int:
    assert visit.shown.seen.viewer is not None
    return visit.shown.seen.viewer


def _sitting(request: HttpRequest, visit: Visit) -> Sitting[State, Action, View]:
    seat, shown = _seat(visit), visit.shown
    rules = passing.in_hands(BATTLE, visit.game, seat)
    return Sitting(rules, FORMS, visit.game, seat, current_player(request), shown.seen, shown.names)


def _is_fragment(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))

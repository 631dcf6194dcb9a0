"""Ways into a game: the list of one's own, a new one and a rematch."""

from typing import Any

from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from core.accounts.access import open_to_all
from core.accounts.identity import current_player, player_or_new_guest
from core.accounts.once import once
from core.engine import live
from core.engine.forms import show_refusal
from core.engine.game import Refused
from core.engine.game_type import GameType
from core.engine.models import Rematch
from core.engine.passing import hand_to
from core.engine.seats import held_by
from core.engine.seeds import take_seed
from core.ui.forms import focus_on_fault

reads_and_posts = require_http_methods(["GET", "HEAD", "POST"])


@open_to_all
@reads_and_posts
@once
def index(request: HttpRequest, game_type: GameType[Any]) -> HttpResponse:
    form = game_type.index_form(request, posted(request))
    if form is None and request.method == "POST":
        return HttpResponseNotAllowed(["GET", "HEAD"])
    if form and (created := _create(request, game_type, form)):
        return created
    context = game_type.index_context(request) | (game_type.new_context(request, form) if form else {})
    return render_entry(request, game_type, "index", context, form)


@open_to_all
@reads_and_posts
@once
def new(request: HttpRequest, game_type: GameType[Any]) -> HttpResponse:
    form = game_type.new_form(request, posted(request))
    return _create(request, game_type, form) or render_entry(
        request, game_type, "new", game_type.new_context(request, form), form
    )


@require_POST
@once
@transaction.atomic
def rematch(request: HttpRequest, game_type: GameType[Any], id: str) -> HttpResponse:
    page = game_type.as_player(request, id, lock=True)
    earlier = page.game
    if not page.allows_rematch:
        return redirect(page.url)
    hand_to(earlier, None)  # Back leads to the earlier game, whose secrets may be the same.
    game = page.rematch.game if page.rematch else game_type.start_rematch(request, page)
    if not page.rematch:
        Rematch.objects.create(earlier=earlier, game=game, asked_by=page.acting_side)
        live.signal(earlier.pk, [seat.listener for seat in earlier.seated])
    if not (own := held_by(current_player(request), game)):
        return redirect(page.url)
    take_seed(game, own[0], request.POST)
    game_type.join_rematch(page, game)
    return redirect(f"{game_type.namespace}:game", game.pk)


def _create(request: HttpRequest, game_type: GameType[Any], form: Form) -> HttpResponse | None:
    try:
        if form.is_valid() and (state := game_type.new_state(request, form)) is not None:
            host = player_or_new_guest(request)
            with transaction.atomic():
                return game_type.create(request, form, state, host)
    except Refused as refusal:
        show_refusal(form, refusal)
    return None


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def render_entry(
    request: HttpRequest,
    game_type: GameType[Any],
    name: str,
    context: dict[str, Any],
    form: Form | None = None,
    status: int = 200,
) -> HttpResponse:
    if form is not None:
        focus_on_fault(form)
        status = 422 if form.errors else status
    context = {"game_type": game_type, "form": form} | context
    return render(request, game_type.template(name), context, status=status)

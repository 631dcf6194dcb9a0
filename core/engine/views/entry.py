"""Ways into a game: the list of one's own, a new one, an invitation and a rematch."""

from typing import Any

from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.engine import live
from core.engine.forms import show_refusal
from core.engine.game import Refused
from core.engine.game_type import GameType
from core.engine.models import Rematch, Seat
from core.engine.passing import hand_to
from core.engine.seats import held_by, locked_game, sits_at, take_seat
from core.engine.seeds import take_seed
from core.ui.forms import focus_on_fault

reads_and_posts = require_http_methods(["GET", "HEAD", "POST"])


@open_to_all
@reads_and_posts
@once
def index(request: HttpRequest, game_type: GameType[Any]) -> HttpResponse:
    form = game_type.index_form(request, _posted(request))
    if form is None and request.method == "POST":
        return HttpResponseNotAllowed(["GET", "HEAD"])
    if form and (created := _create(request, game_type, form)):
        return created
    context = game_type.index_context(request) | (game_type.new_context(request, form) if form else {})
    return _render(request, game_type, "index", context, form)


@open_to_all
@reads_and_posts
@once
def new(request: HttpRequest, game_type: GameType[Any]) -> HttpResponse:
    form = game_type.new_form(request, _posted(request))
    return _create(request, game_type, form) or _render(
        request, game_type, "new", game_type.new_context(request, form), form
    )


@open_to_all
@reads_and_posts
@once
def invitation(request: HttpRequest, game_type: GameType[Any], key: str) -> HttpResponse:
    """Only a post takes the seat: chat apps open links to preview them."""
    seat = get_object_or_404(Seat, game__kind=game_type.kind, invitation_key=key)
    if sits_at(find_player(request), seat.game):
        return game_type.own_invitation(request, seat)
    page = game_type.present(seat.game, None)
    context = {"page": page, "game": seat.game, "seat": seat}
    reason = game_type.why_closed(page, seat)
    if reason is None:
        form = game_type.join_form(request, _posted(request), page, seat)
        try:
            if form.is_valid():
                return _join(request, game_type, form, seat)
        except Refused as refusal:
            reason = refusal.message if refusal.code == "engine.seat-taken" else None
            show_refusal(form, refusal)
    if reason:
        return _render(request, game_type, "closed", context | {"reason": reason}, status=410)
    return _render(request, game_type, "invitation", context, form)


@require_POST
@once
@transaction.atomic
def rematch(request: HttpRequest, game_type: GameType[Any], id: str) -> HttpResponse:
    page = game_type.as_player(request, id, lock=True)
    earlier = page.game
    if not page.allows_rematch or any(seat.departed for seat in page.seed_seats):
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


def _join(request: HttpRequest, game_type: GameType[Any], form: Form, seat: Seat) -> HttpResponse:
    player = player_or_new_guest(request)
    with transaction.atomic():
        # Under the lock, so that one player cannot take two seats at once.
        if not sits_at(player, locked_game(seat.game_id)):
            take_seat(seat, player)
            take_seed(seat.game, seat.side, request.POST)
            game_type.seat_player(request, form, seat)
    return redirect(f"{game_type.namespace}:game", seat.game_id)


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _render(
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

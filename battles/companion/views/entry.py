"""Ways into a battle: the list of one's own, a pregame, a new one, a rematch, and an invitation."""

from contextlib import suppress

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.companion.rematch import allows_rematch, fight_again
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import Unseat
from battles.companion.rules.state import THIRD_SEAT, Terms
from battles.companion.starting import carried_on, open_sequel, start_battle
from battles.companion.views.seating import as_player, as_spectator, battles_of
from battles.honour.rules.state import HonourTerms
from core.accounts.access import open_to_all
from core.accounts.forms import NameForm
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.models import Player
from core.accounts.once import once
from core.engine import running
from core.engine.freeing import free_if_asked
from core.engine.game import Refused
from core.engine.models import Seat
from core.engine.play_mode import play_mode_fields, play_mode_from
from core.engine.seats import (
    game_of,
    invited_seat,
    name_seat,
    sits_at,
    take_seat,
)
from core.engine.seeds import take_seed
from core.engine.storing import locked_game
from core.ui.forms import focus_on_fault
from pregame.rules.game import PREGAME
from pregame.views.seating import pregames_of

RECENT_PREGAMES = 10


@open_to_all
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    fought = carried_on(player)
    deployed = [
        visit
        for visit in pregames_of(player, most=RECENT_PREGAMES)
        if visit.shown.board.step == "battle"
        and visit.game.abandoned_by is None
        and visit.game.pk not in fought
    ]
    battles = battles_of(player)
    context = {
        "deployed": deployed,
        "under_way": [visit for visit in battles if not visit.shown.ended],
        "ended": [visit for visit in battles if visit.shown.ended],
    }
    return render(request, "battles/index.html", context)


@require_POST
def rematch(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    game, board = visit.game, visit.shown.board
    if allows_rematch(game, board, visit.viewer):
        with suppress(Refused):
            game = fight_again(game, board, 0 if game.one_device else visit.seat_number, request.POST)
    return redirect("battles:game", game.pk)


@require_POST
@once
def from_pregame(request: HttpRequest, id: str) -> HttpResponse:
    pregame = game_of(current_player(request), PREGAME.kind, id)
    try:
        return redirect("battles:game", open_sequel(pregame.pk).pk)
    except Refused as refusal:
        messages.error(request, refusal.reason)
        return redirect("pregame:game", id)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    """With `?honour`, for honour and heroes alone."""
    honour, form = "honour" in request.GET, _name_form(request)
    form.fields.update(play_mode_fields(computer=False))
    if form.is_valid():
        player = player_or_new_guest(request)
        terms = Terms(companion=False, honour=HonourTerms()) if honour else Terms()
        with transaction.atomic():
            game = start_battle(terms, play_mode_from(form.cleaned_data), player)
            name_seat(game.seats.get(number=0), form.cleaned_data["name"])
            take_seed(game, 0, request.POST)
        return redirect("battles:game", game.pk)
    focus_on_fault(form)
    context = {"form": form, "honour": honour}
    return render(request, "battles/new.html", context, status=422 if form.is_bound else 200)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Only a post takes the seat: chat apps open links to preview them."""
    seat = invited_seat(BATTLE.kind, key)
    game, player, referee = seat.game, find_player(request), seat.number == THIRD_SEAT
    if sits_at(player, game):
        free_if_asked(request, seat, lambda: referee or running.act(BATTLE, game.pk, 0, Unseat()))
        if referee and seat.is_free:
            messages.info(request, "A player cannot be the referee. Send that link to somebody else.")
        return redirect("battles:game", game.pk)
    if not seat.is_free:
        return render(request, "pregame/seat_taken.html", status=410)
    shown = as_spectator(game.spectator_key).shown
    board = shown.seen.board
    if game.abandoned_by is not None or board.step == "over":
        return _closed(request, "This battle is over.")
    if referee and not (board.terms.honour and board.terms.honour.referee):
        return _closed(request, "The players have chosen to fight without a referee.")
    form = _name_form(request)
    if form.is_valid():
        try:
            _sit(request, seat, player_or_new_guest(request), form.cleaned_data["name"])
        except Refused:
            return render(request, "pregame/seat_taken.html", status=410)
        return redirect("battles:game", game.pk)
    focus_on_fault(form)
    context = {"form": form, "game": game, "names": shown.names, "terms": board.terms, "referee": referee}
    return render(request, "battles/invitation.html", context, status=422 if form.is_bound else 200)


@transaction.atomic
def _sit(request: HttpRequest, seat: Seat, player: Player, name: str) -> None:
    # Under the lock, so that one player cannot take the opponent's seat and the referee's at once.
    game = locked_game(seat.game_id)
    if not sits_at(player, game):
        take_seat(seat, player)
        name_seat(seat, name)
        if seat.number != THIRD_SEAT:
            take_seed(game, seat.number, request.POST)


def _name_form(request: HttpRequest) -> NameForm:
    player = find_player(request)
    data = request.POST if request.method == "POST" else None
    return NameForm(data, initial={"name": player.name if player else ""}, use_required_attribute=False)


def _closed(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "battles/seat_closed.html", {"reason": reason}, status=410)

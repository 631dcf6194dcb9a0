"""Ways into a battle: Sekigahara, one of the players' own, an invitation, and the same again."""

from contextlib import suppress

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from battles.sonae.forms.beginning import OwnBattleForm, SekigaharaForm
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.scenario import sekigahara
from battles.sonae.starting import play_again, start_battle
from battles.sonae.views.seating import as_player, as_spectator, sonae_games_of
from core.accounts.access import open_to_all
from core.accounts.forms import NameForm
from core.accounts.identity import find_player, player_or_new_guest
from core.accounts.once import once
from core.engine.forms import show_refusal
from core.engine.freeing import free_if_asked
from core.engine.game import Refused
from core.engine.models import Game
from core.engine.play_mode import play_mode_from
from core.engine.seats import (
    invited_seat,
    name_seat,
    sits_at,
    take_seat,
)
from core.engine.seeds import take_seed
from core.ui.forms import focus_on_fault


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def index(request: HttpRequest) -> HttpResponse:
    form = SekigaharaForm(request.POST if request.method == "POST" else None, _name(request))
    if game := _begin(request, form):
        return redirect("sonae:game", game.pk)
    visits = sonae_games_of(find_player(request))
    context = {
        "form": form,
        "scenario": sekigahara(),
        "under_way": [visit for visit in visits if not visit.shown.ended],
        "ended": [visit for visit in visits if visit.shown.ended],
    }
    return render(request, "battles/sonae/index.html", context, status=422 if form.is_bound else 200)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    form = OwnBattleForm(request.POST if request.method == "POST" else None, _name(request))
    if game := _begin(request, form):
        return redirect("sonae:game", game.pk)
    return render(request, "battles/sonae/new.html", {"form": form}, status=422 if form.is_bound else 200)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Only a post takes the seat: chat apps open links to preview them."""
    seat = invited_seat(SONAE.kind, key)
    game, player = seat.game, find_player(request)
    if sits_at(player, game):
        free_if_asked(request, seat)
        return redirect("sonae:game", game.pk)
    shown = as_spectator(game.spectator_key).shown
    if shown.ended or not seat.is_free:
        return _closed(
            request, "This battle is over." if shown.ended else "Someone else has taken this seat."
        )
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": _name(request)})
    if form.is_valid():
        player = player_or_new_guest(request)
        try:
            with transaction.atomic():
                take_seed(game, seat.number, request.POST)
                take_seat(seat, player)
                name_seat(seat, form.cleaned_data["name"])
        except Refused as refusal:
            return _closed(request, refusal.reason)
        return redirect("sonae:game", game.pk)
    focus_on_fault(form)
    context = {
        "form": form,
        "game": game,
        "board": shown.board,
        "host": shown.names[1 - seat.number],
        "side": shown.board.sides[seat.number],
    }
    return render(request, "battles/sonae/invitation.html", context, status=422 if form.is_bound else 200)


@require_POST
def again(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    game = visit.game
    if visit.shown.ended:
        with suppress(Refused):
            game = play_again(game, visit.seat_number, "change" in request.POST, request.POST)
    return redirect("sonae:game", game.pk)


def _begin(request: HttpRequest, form: SekigaharaForm) -> Game | None:
    state = None
    try:
        state = form.state() if form.is_valid() else None
    except Refused as refusal:
        show_refusal(form, refusal)
    if state is None:
        focus_on_fault(form)
        return None
    player, manner, side = (
        player_or_new_guest(request),
        play_mode_from(form.cleaned_data),
        form.cleaned_data["side"],
    )
    seats = manner.seats(player)[:: -1 if side else 1]
    game = start_battle(
        state, seats, side, request.POST, real_dice=manner.real_dice, one_device=manner.one_device
    )
    name_seat(game.seats.get(number=side), form.cleaned_data["name"])
    return game


def _name(request: HttpRequest) -> str:
    player = find_player(request)
    return player.name if player else ""


def _closed(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "battles/sonae/seat_closed.html", {"reason": reason}, status=410)

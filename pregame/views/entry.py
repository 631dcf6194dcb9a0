"""Ways into a pregame: the list of one's own, hosting a new one, and an invitation."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from armies.rules.catalogue import standard_catalogue
from core.accounts.access import open_to_all
from core.accounts.identity import find_player, player_or_new_guest
from core.accounts.once import once
from core.engine import running
from core.engine.forms import show_refusal
from core.engine.freeing import free_if_asked
from core.engine.game import Refused
from core.engine.models import Seat
from core.engine.passing import hand_to
from core.engine.play_mode import play_mode_fields, play_mode_from
from core.engine.seats import (
    invited_seat,
    name_seat,
    sits_at,
    take_seat,
)
from core.engine.seeds import take_seed
from core.engine.storing import locked_game
from core.ui.forms import focus_on_fault
from pregame.forms.muster import EntryForm
from pregame.forms.terms import terms_fields, terms_from
from pregame.rules.game import PREGAME
from pregame.rules.muster import Unseat, new_pregame
from pregame.rules.state import HOST
from pregame.rules.terms import LIMITS, Terms
from pregame.views.freeing import restart
from pregame.views.seating import as_spectator, pregames_of


@open_to_all
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "pregame/index.html", {"visits": pregames_of(find_player(request))})


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    form = EntryForm(request.POST if request.method == "POST" else None, player, None, HOST)
    form.fields.update(terms_fields(_suggested_terms(form, request.GET.get("list", ""))))
    form.fields.update(play_mode_fields())
    if form.is_valid():
        player = player_or_new_guest(request)
        try:
            with transaction.atomic():
                brought = form.army_field.brought(form.cleaned_data)
                catalogue = brought.catalogue if brought else standard_catalogue()
                state = new_pregame(terms_from(form.cleaned_data), catalogue)
                game = play_mode_from(form.cleaned_data).start(PREGAME, state, player)
                take_seed(game, HOST, request.POST)
                _enter(form, game.seats.get(number=HOST))
                if game.one_device and not brought:
                    hand_to(game, HOST)
            return redirect("pregame:game", game.pk)
        except Refused as refusal:
            show_refusal(form, refusal)
    focus_on_fault(form)
    mustering = [
        visit
        for visit in pregames_of(player, most=10)
        if visit.shown.board.step == "muster" and visit.shown.progress.yours
    ]
    context = {"form": form, "mustering": mustering}
    return render(request, "pregame/new.html", context, status=422 if form.is_bound else 200)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Only a post takes the seat: chat apps open links to preview them."""
    seat = invited_seat(PREGAME.kind, key)
    player = find_player(request)
    if sits_at(player, seat.game):
        if "restart" in request.POST:
            return restart(request, seat.game_id)
        free_if_asked(request, seat, lambda: running.act(PREGAME, seat.game_id, HOST, Unseat()))
        return redirect("pregame:game", seat.game_id)
    if seat.game.abandoned_by is not None:
        return render(request, "pregame/called_off.html", status=410)
    if not seat.is_free:
        return render(request, "pregame/seat_taken.html", status=410)
    shown = as_spectator(seat.game.spectator_key).shown
    form = EntryForm(request.POST if request.method == "POST" else None, player, shown.board, seat.number)
    moment = PREGAME.moment(shown.seen)
    if form.is_valid():
        player = player_or_new_guest(request)
        try:
            with transaction.atomic():
                locked_game(seat.game_id)
                take_seat(seat, player)
                take_seed(seat.game, seat.number, request.POST)
                _enter(form, seat, request.POST.get("moment", ""))
            return redirect("pregame:game", seat.game_id)
        except running.MovedOn:
            form.add_error(None, "The host has just changed the terms. Read them again before you join.")
        except Refused as refusal:
            show_refusal(form, refusal)
    focus_on_fault(form)
    context = {"form": form, "shown": shown, "moment": moment, "game": seat.game}
    return render(request, "pregame/invitation.html", context, status=422 if form.is_bound else 200)


def _enter(form: EntryForm, seat: Seat, moment: str | None = None) -> None:
    name_seat(seat, form.cleaned_data["name"])
    if brought := form.army_field.brought(form.cleaned_data):
        running.act(PREGAME, seat.game_id, seat.number, brought, moment=moment)


def _suggested_terms(form: EntryForm, wanted: str) -> Terms:
    """Picks the list that the player came from, or else their latest, and terms that suit it."""
    form.army_field.include(wanted)
    playable = {key: offer for key, offer in form.army_field.offers.items() if not offer.why_not}
    offer = playable.get(wanted) or next(iter(playable.values()))
    form.initial["army"] = offer.key
    # A round figure for a list with no limit, since its exact total would tell of its stratagems.
    limit = min(offer.army.limit or -(-offer.points // 100) * 100 or 100, LIMITS[-1])
    return Terms((limit, limit), house_rules=offer.army.house_rules)

"""The form for a clash, a set-up's pages, and the aids that need no set-up."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.banzai.forms.cards import CardsForm
from battles.banzai.forms.clash import ClashForm
from battles.banzai.forms.count import CountForm
from battles.banzai.forms.moves import AIDS, RollForm
from battles.banzai.presenters.sheet import Sheet
from battles.banzai.rules.clash import Clash, why_it_stays
from battles.banzai.rules.game import BANZAI, Action, Roll, State
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.models import Player
from core.accounts.once import once
from core.engine import running
from core.engine.forms import Sitting, show_refusal
from core.engine.game import Refused
from core.engine.live import stream_path
from core.engine.models import Game
from core.engine.seats import (
    game_of,
    games_of,
    tell_everyone,
    watched_game,
)
from core.engine.showing import show_game, was_refused
from core.engine.storing import locked_game
from core.engine.taps import tap_context
from core.ui.forms import focus_on_fault
from core.ui.fragments import is_fragment
from core.ui.links import link_to

RECENT, MOST_LISTED = 4, 200
reads_and_posts = require_http_methods(["GET", "HEAD", "POST"])


@open_to_all
@reads_and_posts
@once
def index(request: HttpRequest) -> HttpResponse:
    form, stays = ClashForm(request.POST if request.method == "POST" else None), None
    if form.is_valid() and not (stays := why_it_stays(form.clash())):
        return redirect("banzai:setup", _begin(player_or_new_guest(request), form.clash()).pk)
    focus_on_fault(form)
    games = games_of(find_player(request), BANZAI.kind, MOST_LISTED if "all" in request.GET else RECENT + 1)
    more = "all" not in request.GET and len(games) > RECENT
    setups = [(game, Sheet(_seen(game))) for game in (games[:RECENT] if more else games)]
    context = {"form": form, "stays": stays, "setups": setups, "more": more}
    return render(request, "battles/banzai/index.html", context, status=422 if form.errors else 200)


@transaction.atomic
def _begin(player: Player, clash: Clash) -> Game:
    game = running.start(BANZAI, State(clash), [player])
    running.act(BANZAI, game.pk, 0, Roll())
    return game


@reads_and_posts
def setup(request: HttpRequest, id: str) -> HttpResponse:
    sitting = _sitting(request, id, RollForm, *AIDS)
    if request.method == "POST" and sitting.play(request.POST):
        if not is_fragment(request):
            return redirect(reverse("banzai:setup", args=[id]) + _place(request))
        sitting = _sitting(request, id, RollForm, *AIDS)
    refused = was_refused(sitting)
    return _page(request, sitting.game, sitting.seen, tap_context(sitting) | {"maker": True}, refused)


@require_POST
@once
@transaction.atomic
def delete(request: HttpRequest, id: str) -> HttpResponse:
    # Under the lock, so that a roll made in another tab cannot add rows meanwhile.
    game = locked_game(game_of(current_player(request), BANZAI.kind, id).pk)
    tell_everyone(game)
    game.delete()
    messages.success(request, "The set-up is deleted.")
    return redirect("banzai:index")


@open_to_all
@require_safe
def shared(request: HttpRequest, key: str) -> HttpResponse:
    game = watched_game(BANZAI.kind, key)
    return _page(request, game, _seen(game), {"maker": False})


@reads_and_posts
def cards(request: HttpRequest, id: str) -> HttpResponse:
    sitting = _sitting(request, id, CardsForm)
    if request.method == "POST" and sitting.play(request.POST):
        return redirect("banzai:setup", id)
    form = sitting.forms[CardsForm.name]
    focus_on_fault(form)
    context = {"form": form, "game": sitting.game, "refusal": sitting.refusal}
    return render(request, "battles/banzai/cards.html", context, status=422 if request.POST else 200)


@open_to_all
@reads_and_posts
def aids(request: HttpRequest) -> HttpResponse:
    """Its rolls are shown once, and nothing is stored."""
    sitting = Sitting(BANZAI, AIDS, Game(), 0, Player(), State())
    if request.method == "POST":
        _roll_unsaved(sitting, request)
    count = CountForm(request.GET if "against" in request.GET else None)
    context = tap_context(sitting) | {"state": sitting.seen, "count": count, "maker": True, "alone": True}
    if is_fragment(request):
        part = "aids.html" if request.method == "POST" else "answer.html"
        return render(request, f"battles/banzai/{part}", context | {"fragment": True})
    faulty = sitting.refusal or count.errors or (sitting.refused_form and sitting.refused_form.errors)
    return render(request, "battles/banzai/aids.html", context, status=422 if faulty else 200)


def _roll_unsaved(sitting: Sitting[State, Action, State], request: HttpRequest) -> None:
    try:
        form = sitting.bind(request.POST)
    except Refused as refusal:
        sitting.refusal = refusal.reason
        return
    # Shown again even if it stands, so that the counters typed in stay.
    sitting.refused_form = form
    try:
        if form.is_valid():
            sitting.seen, _ = BANZAI.apply(sitting.seen, 0, form.action(), running.server_dice())
    except Refused as refusal:
        show_refusal(form, refusal)


def _page(
    request: HttpRequest, game: Game, seen: State, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    context |= {
        "game": game,
        "state": seen,
        "sheet": Sheet(seen),
        "count": CountForm(),
        "link": link_to(request, reverse("banzai:shared", args=[game.spectator_key])),
        "stream": stream_path(game.pk, 0 if context["maker"] else None),
    }
    return show_game(request, "battles/banzai/setup.html", context, refused)


def _sitting(request: HttpRequest, id: str, *form_types: Any) -> Sitting[State, Action, State]:
    player = current_player(request)
    game = game_of(player, BANZAI.kind, id)
    return Sitting(BANZAI, form_types, game, 0, player, _seen(game))


def _seen(game: Game) -> State:
    return running.view_of(BANZAI, game, None)


def _place(request: HttpRequest) -> str:
    """Where a page with no script opens after a move."""
    return {"solo": "#solo", "aftermath": "#aftermath"}.get(request.POST.get("move", ""), "")

"""Abandoning or conceding a pregame, and playing it again."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from core.accounts.identity import current_player
from core.accounts.once import once
from core.engine import endings, running
from core.engine.game import Refused
from core.engine.models import Game
from core.engine.passing import hand_to
from core.engine.play_mode import start_after
from core.engine.rematches import open_rematch
from core.engine.seats import held_by
from core.engine.seeds import take_seed
from core.engine.storing import locked_game
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.views.seating import Visit, as_player


@require_http_methods(["GET", "HEAD", "POST"])
def abandon(request: HttpRequest, id: str) -> HttpResponse:
    if request.method == "POST":
        _obey(request, id, request.POST.get("abandon", "yes"))
    elif (context := abandoning(visit := as_player(request, id)))["may_abandon"]:
        return render(request, "pregame/abandon.html", context | {"shown": visit.shown, "game": visit.game})
    return redirect("pregame:game", id)


def abandoning(visit: Visit) -> dict[str, Any]:
    """What a player's page offers. Only a campaign's pregame can be begun afresh without both asking."""
    game, shown = visit.game, visit.shown
    battles = Game.objects.filter(sequel_of__pregame=game, abandoned_by=None)
    in_companion = shown.board.step == "battle" and not shown.ended and battles.exists()
    may_abandon = not shown.ended and not in_companion
    return {
        "in_companion": in_companion,
        "may_abandon": may_abandon,
        "takes_both": may_abandon and bool(shown.board.terms.occasion) and endings.takes_both(game),
        "abandon_url": reverse("pregame:abandon", args=[game.pk]),
    }


@transaction.atomic
def _obey(request: HttpRequest, id: str, answer: str) -> None:
    visit = _locked(request, id)
    offered = abandoning(visit)
    if offered["in_companion"]:
        messages.error(
            request, "The battle has begun in the companion, so it is abandoned or conceded there."
        )
    elif answer == "concede" and offered["takes_both"]:
        endings.concede(visit.game, visit.seat_number)
    elif offered["may_abandon"]:
        endings.obey(PREGAME, id, visit.seat_number, answer, bool(visit.shown.board.terms.occasion))
        hand_to(visit.game, None)


@require_POST
@once
@transaction.atomic
def rematch(request: HttpRequest, id: str) -> HttpResponse:
    """Each player's tap brings their own list again, so no die is rolled until both have agreed."""
    visit = _locked(request, id)
    if not visit.allows_rematch:
        return redirect("pregame:game", id)
    earlier, board = visit.game, visit.shown.board
    state = new_pregame(board.terms, board.catalogue)
    game = open_rematch(earlier, visit.seat_number, lambda: start_after(earlier, PREGAME, state))
    own, is_new = held_by(current_player(request), earlier), game.just_started
    take_seed(game, own[0], request.POST)
    if is_new:
        for seat in visit.seats:
            if seat.computer:
                bring_again(earlier, game, seat.number)
    for number in own:
        game = locked_game(game.pk)
        now = running.view_of(PREGAME, game, None).board
        if now.step == "muster" and number in now.awaited:
            bring_again(earlier, game, number)
    return redirect("pregame:game", game.pk)


def bring_again(earlier: Game, game: Game, seat: int) -> None:
    seen = running.view_of(PREGAME, earlier, seat)
    if army := seen.secrets.army:
        again = BringArmy(army, seen.board.catalogue, seen.secrets.list_id, on_paper=not army.units)
        # If the host has changed the terms since, the muster offers the player's other lists.
        with suppress(Refused):
            running.act(PREGAME, game.pk, seat, again)


def _locked(request: HttpRequest, id: str) -> Visit:
    locked_game(as_player(request, id).game.pk)
    return as_player(request, id)

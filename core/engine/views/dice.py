"""The page that checks a game's dice, the game's export, and what a game's scripts ask of the server."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.engine import checking, live
from core.engine.dice import as_theirs
from core.engine.export import export_of
from core.engine.forms import request_key
from core.engine.game_type import type_of
from core.engine.models import Game
from core.engine.seats import held_by
from core.engine.seeds import take_seed


@open_to_all
@require_safe
def check(request: HttpRequest, key: str) -> HttpResponse:
    game = get_object_or_404(Game, spectator_key=key)
    if not (game.seed or game.real_dice):
        return render(request, "engine/check.html")
    exported = export_of(game)
    verdict, names = checking.check(exported), game.side_names
    rows = [
        (roll, names[roll.roller], as_theirs(roll.purpose), verdict.recomputed.get(roll.number))
        for roll in game.rolls.all()[: len(exported.rolls)]
    ]
    context = {"game": game, "export": exported, "names": names, "verdict": verdict, "rows": rows}
    return render(request, "engine/check.html", context | {"title": type_of(game).title})


@open_to_all
@require_safe
def export(request: HttpRequest, key: str) -> HttpResponse:
    game = get_object_or_404(Game, spectator_key=key)
    if not (game.seed or game.real_dice):
        raise Http404
    response = HttpResponse(export_of(game).model_dump_json(indent=1) + "\n", "application/json")
    name = f"sengoku-{game.kind}-{game.created:%Y-%m-%d}.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_POST
def add_seed(request: HttpRequest, id: str) -> HttpResponse:
    """Takes the seed of a seat that came with no form, such as a rematch's. Only that side is told."""
    player, game = current_player(request), get_object_or_404(Game, pk=id)
    if not (sides := held_by(player, game)):
        raise Http404
    seats = [seat for seat in game.seated if seat.side in sides]
    if not any(seat.seed for seat in seats) and take_seed(game, sides[0], request.POST):
        live.signal(id, [seat.listener for seat in seats])
    return HttpResponse(status=204)


@require_POST
def arrived(request: HttpRequest, id: str) -> HttpResponse:
    """Given the post of a move whose answer was lost, says whether it was made. It never makes it."""
    player = current_player(request)
    game = get_object_or_404(Game.objects.only("pk"), pk=id, pk__in=player.seats.values("game"))
    return JsonResponse({"arrived": game.receipts.filter(key=request_key(player, request.POST)).exists()})

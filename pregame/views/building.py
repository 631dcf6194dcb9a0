"""A list made to fit one game: its catalogue, limit and house rules."""

from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armies.models import ArmyList
from armies.rules.army import Army
from armies.rules.edits import new_army
from armies.rules.limits import LONGEST_NAME
from core.accounts.identity import current_player
from core.accounts.once import once
from core.ui.forms import pick_one
from pregame.forms.muster import ArmyField
from pregame.rules.muster import as_fielded
from pregame.rules.state import Board
from pregame.views.seating import as_player

MARK = " (copy)"


@require_http_methods(["GET", "HEAD", "POST"])
@once
def build(request: HttpRequest, id: str) -> HttpResponse:
    player, visit = current_player(request), as_player(request, id)
    shown, board, seat = visit.shown, visit.shown.board, visit.seat_number
    if board.step != "muster" or shown.abandoned or visit.covered:
        return redirect("pregame:game", id)
    lists = ArmyField(player, board, seat)
    if "page" in request.GET:
        lists.turn_to(request.GET["page"])
    lists.include(request.POST.get("start"))
    beginnings = _beginnings(lists, board, seat, discreet=shown.one_device)
    form = forms.Form(request.POST if request.method == "POST" else None)
    choices = [(key, label) for key, (label, _) in beginnings.items()]
    form.fields["start"] = pick_one("Start from", choices, coerce=str, widget=forms.Select)
    if not form.is_valid():
        context = {"form": form, "shown": shown, "game_id": id, "page": lists.page}
        return render(request, "pregame/build.html", context, status=422 if form.is_bound else 200)
    _, army = beginnings[form.cleaned_data["start"]]
    if army.house_rules != board.terms.list_rules:
        army = as_fielded(army, board)
    army = replace(army, limit=board.terms.limits[seat])
    return redirect(ArmyList.create(player, army, board.catalogue, for_game=id))


def _beginnings(lists: ArmyField, board: Board, seat: int, discreet: bool) -> dict[str, tuple[str, Army]]:
    found = {
        f"new-{each.id}": (f"An empty list: {each.name}", new_army(each.id, None, board.catalogue))
        for each in board.catalogue.factions
    }
    for key, offer in lists.offers.items():
        if offer.catalogue == board.catalogue:
            copy = replace(offer.army, name=offer.army.name[: LONGEST_NAME - len(MARK)] + MARK)
            cost = "" if discreet else f": {offer.points} points here"
            found[key] = (f"A copy of {offer.army.name}{cost}", copy)
    occasion = board.terms.occasion
    return {
        key: each for key, each in found.items() if not occasion or each[1].faction == occasion.factions[seat]
    }

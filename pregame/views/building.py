"""A list made to fit one game, or kept from it."""

from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from armies.models import ArmyList
from armies.rules.army import Army
from armies.rules.edits import new_army
from armies.rules.limits import LONGEST_NAME
from core.accounts.identity import current_player
from core.accounts.once import once
from core.text.messages import Message
from core.ui.forms import pick_one
from pregame.forms.muster import ArmyField
from pregame.game_type import PREGAME_TYPE
from pregame.presenters.ready import keepable
from pregame.rules.muster import as_fielded
from pregame.rules.state import Board


@require_http_methods(["GET", "HEAD", "POST"])
@once
def build(request: HttpRequest, id: str) -> HttpResponse:
    player, page = current_player(request), PREGAME_TYPE.as_player(request, id)
    board, side = page.board, page.acting_side
    if board.step != "muster" or page.abandoned or page.cover:
        return redirect("pregame:game", id)
    lists = ArmyField(player, board, side)
    if "page" in request.GET:
        lists.turn_to(request.GET["page"])
    lists.include(request.POST.get("start"))
    beginnings = _beginnings(lists, board, side, discreet=page.shared)
    form = forms.Form(request.POST if request.method == "POST" else None)
    choices = [(key, label) for key, (label, army) in beginnings.items()]
    form.fields["start"] = pick_one(_("Start from"), choices, coerce=str, widget=forms.Select)
    if not form.is_valid():
        context = {"form": form, "page": page, "lists": lists.page}
        return render(request, "pregame/build.html", context, status=422 if form.is_bound else 200)
    army = beginnings[form.cleaned_data["start"]][1]
    if army.house_rules != board.terms.list_rules:
        army = as_fielded(army, board)
    army = replace(army, limit=board.terms.limits[side])
    return redirect(ArmyList.create(player, army, board.catalogue, for_game=id))


@require_POST
@once
def keep(request: HttpRequest, id: str) -> HttpResponse:
    """Makes the side's ready army a list of the player's own, once (R111)."""
    player, page = current_player(request), PREGAME_TYPE.as_player(request, id, lock=True)
    if not (army := keepable(page)):
        return redirect(page.url)
    kept = (each for each in player.lists.filter(for_game=id) if each.army == army)
    return redirect(next(kept, None) or ArmyList.create(player, army, page.board.catalogue, for_game=id))


def _beginnings(lists: ArmyField, board: Board, side: int, discreet: bool) -> dict[str, tuple[str, Army]]:
    found = {
        f"new-{each.id}": (
            _("An empty list: %(faction)s") % {"faction": each.name},
            new_army(each.id, None, board.catalogue),
        )
        for each in board.catalogue.factions
    }
    for key, offer in lists.offers.items():
        if offer.catalogue == board.catalogue:
            name = _("%(name)s (copy)")
            name %= {"name": offer.army.name[: LONGEST_NAME - len(name % {"name": ""})]}
            code = "pregame.copy-of" if discreet else "pregame.copy-with-cost"
            label = Message(code, army=offer.army.name, count=offer.points)
            found[key] = (str(label), replace(offer.army, name=name))
    allowed = board.terms.factions(side)
    return {key: each for key, each in found.items() if not allowed or each[1].faction in allowed}

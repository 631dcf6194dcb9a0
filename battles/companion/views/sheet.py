"""The army sheet: every command and unit with its hero, and the battle's cards, to print."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.rules.honour.layer import terms_of


@require_safe
def army_sheet(request: HttpRequest, id: str) -> HttpResponse:
    page = BATTLE_TYPE.as_player(request, id)
    if page.board.honour is None:
        raise Http404
    return render(request, "battles/honour/sheet.html", {"page": page, "deck": terms_of(page.board).deck})

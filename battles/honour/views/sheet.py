"""The army sheet: every command and unit with its hero, and the battle's cards, to print."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.companion.views.seating import as_player
from battles.honour.presenters.page import Page
from battles.honour.rules.layer import terms_of


@require_safe
def army_sheet(request: HttpRequest, id: str) -> HttpResponse:
    shown = as_player(request, id).shown
    if shown.board.honour is None:
        raise Http404
    context = {
        "id": id,
        "page": Page(shown.seen, shown.names),
        "board": shown.board,
        "deck": terms_of(shown.board).deck,
    }
    return render(request, "battles/honour/sheet.html", context)

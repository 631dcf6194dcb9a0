"""A battle's report and army sheet, and the way into it from a pregame."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.presenters.page import BattlePage
from battles.companion.presenters.report import report_of
from battles.companion.presenters.report_formats import FORMATS
from battles.companion.rules.honour.layer import terms_of
from battles.companion.starting import go_to_battle
from core.accounts.identity import current_player
from core.accounts.once import once
from core.engine.forms import MoveForms
from core.engine.game import Refused
from core.engine.passing import clear_back_cache
from core.engine.seats import game_of
from core.engine.views.game import GameView
from pregame.game_type import PREGAME_TYPE


class ReportView(GameView[BattlePage]):
    http_method_names = ["get", "head"]

    def show(self, page: BattlePage, moves: MoveForms | None) -> HttpResponse:
        query = self.request.GET
        if not page.board.turn:
            return redirect("../")
        told = report_of(page)
        chosen = asked if (asked := query.get("format", "")) in FORMATS else "text"
        format = FORMATS[chosen]
        text = format.write(told)
        if "download" in query:
            headers = {"Content-Disposition": f'attachment; filename="battle-report.{format.extension}"'}
            return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)
        context = {"report": told, "formats": FORMATS, "chosen": chosen, "format": format, "text": text}
        return render(self.request, "battles/report.html", context | {"page": page})


@require_safe
def army_sheet(request: HttpRequest, id: str) -> HttpResponse:
    """Every command and unit with its hero, and the battle's cards, to print."""
    page = BATTLE_TYPE.as_player(request, id)
    if page.board.honour is None:
        raise Http404
    return render(request, "battles/honour/sheet.html", {"page": page, "deck": terms_of(page.board).deck})


@require_POST
@once
def from_pregame(request: HttpRequest, id: str) -> HttpResponse:
    player = current_player(request)
    pregame = game_of(player, PREGAME_TYPE.games(), id)
    try:
        go_to_battle(pregame.pk, player)
    except Refused as refusal:
        messages.error(request, str(refusal.message))
    return clear_back_cache(redirect("pregame:game", id))

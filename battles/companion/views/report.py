"""The battle report, to copy into a forum."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.presenters.page import BattlePage
from battles.companion.presenters.report import battle_report
from battles.companion.presenters.report_formats import FORMATS
from core.accounts.access import open_to_all
from core.engine.log import read_log


@require_safe
def report(request: HttpRequest, id: str) -> HttpResponse:
    return _page(request, BATTLE_TYPE.as_player(request, id))


@open_to_all
@require_safe
def watch_report(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, BATTLE_TYPE.as_spectator(key))


def _page(request: HttpRequest, page: BattlePage) -> HttpResponse:
    """A report is written from the open board and log, so a player's holds no more than a spectator's."""
    game = page.game
    if not page.board.turn:
        return redirect("../")
    stopped = None if game.abandoned_by is None else game.ending or ""
    told = battle_report(page.board, page.names, read_log(game, page.names), page.pregame_board, stopped)
    chosen = asked if (asked := request.GET.get("format", "")) in FORMATS else "text"
    format = FORMATS[chosen]
    text = format.write(told)
    if "download" in request.GET:
        disposition = content_disposition_header(True, f"battle-report.{format.extension}")
        return HttpResponse(
            text, content_type="text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
        )
    context = {"report": told, "formats": FORMATS, "chosen": chosen, "format": format, "text": text}
    return render(request, "battles/report.html", context)

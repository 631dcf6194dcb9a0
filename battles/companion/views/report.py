"""The battle report, to copy into a forum."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from battles.companion.report.posts import FORMATS
from battles.companion.report.story import Entry
from battles.companion.report.telling import tell
from battles.companion.views.seating import Visit, as_player, as_spectator
from core.accounts.access import open_to_all
from core.engine.log import read_log
from core.engine.models import Game
from core.engine.running import view_of
from pregame.rules.game import PREGAME


@require_safe
def report(request: HttpRequest, id: str) -> HttpResponse:
    return _page(request, as_player(request, id))


@open_to_all
@require_safe
def watch_report(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, as_spectator(key))


def _page(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Written from the open board and the log, so a player's copy holds no more than a spectator's."""
    game, board = visit.game, visit.shown.seen.board
    if not board.turn:
        return redirect("../")
    pregame = Game.objects.filter(sequel__battle=game).first()
    told = tell(
        board,
        visit.shown.names,
        [Entry(each.chapter, each.kind, each.side, each.text) for each in read_log(game, game.side_names)],
        view_of(PREGAME, pregame, None).board if pregame else None,
        stopped=None if game.abandoned_by is None else game.ending,
    )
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

"""The pages that belong to no one app."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from armies.rules.catalogue import standard_catalogue
from armies.rules.combat import sheet
from core.accounts.access import open_to_all
from core.accounts.identity import find_player
from core.engine.game_type import game_types, in_order
from core.runtime.disk import FULL, disk
from core.ui.rulings import rulings
from sengoku.errors import RETRY_SECONDS


@open_to_all
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    rows = [(kind, page) for kind in in_order() for page in kind.home_pages(player)]
    rows.sort(key=lambda row: row[1].game.created, reverse=True)
    context = {
        "waiting": [row for row in rows if row[1].your_move],
        "others": sorted((row for row in rows if not row[1].your_move), key=lambda row: row[1].ended),
        "cards": [kind for kind in in_order() if kind.is_side_game],
    }
    return render(request, "home.html", context)


@open_to_all
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if disk.is_full():
        return _unhealthy(FULL)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _unhealthy("The database does not answer.")
    return HttpResponse("ok\n", content_type="text/plain")


def _unhealthy(why: str) -> HttpResponse:
    return HttpResponse(f"{why}\n", "text/plain", status=503, headers={"Retry-After": RETRY_SECONDS})


@open_to_all
@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """A browser asks for this beside any file that is not a page, such as an export."""
    return redirect(static("ui/icon.svg"))


@open_to_all
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"catalogue": standard_catalogue(), "rulings": rulings(), "sheet": sheet}
    for game_type in game_types():
        context |= game_type.rules_context()
    return render(request, "rules/index.html", context)


@open_to_all
@require_safe
def credits(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html")

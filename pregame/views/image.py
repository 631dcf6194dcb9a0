"""The table as an image to save, and the page that offers it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from core.accounts.access import open_to_all
from pregame.presenters.image import Image
from pregame.presenters.page import Shown
from pregame.views.seating import as_player, as_spectator


@require_safe
def table(request: HttpRequest, id: str, as_file: bool = False) -> HttpResponse:
    return _answer(request, as_player(request, id).shown, as_file)


@open_to_all
@require_safe
def watch_table(request: HttpRequest, key: str, as_file: bool = False) -> HttpResponse:
    return _answer(request, as_spectator(key).shown, as_file)


def _answer(request: HttpRequest, shown: Shown, as_file: bool) -> HttpResponse:
    if shown.board.terms.real_table or not shown.terrain_begun:
        return redirect("./" if as_file else "../")
    image = Image(shown.board, shown.seen.viewer, shown.names)
    name = slugify(f"table {image.title.text[:50]}", allow_unicode=True)
    if not as_file:
        return render(request, "pregame/image.html", {"image": image, "name": name})
    response = render(request, "pregame/image.svg", {"image": image}, "image/svg+xml; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.svg"))
    return response

"""What every page of a campaign has: its two routes, and its frame."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse

from campaigns.views.seating import Visit, as_player, as_spectator
from core.accounts.access import open_to_all
from core.ui.fragments import is_fragment

Page = Callable[Concatenate[HttpRequest, Visit, ...], HttpResponse]


def routes(tail: str, page: Page, name: str, spectators: bool = True) -> list[URLPattern]:
    """A page's route for players, and its twin under the spectators' link. The page is given the Visit."""

    @wraps(page)
    def played(request: HttpRequest, id: str, **parts: Any) -> HttpResponse:
        try:
            visit = as_player(request, id)
        except Http404:
            if not is_fragment(request):
                raise
            # A page that was open when its player was replaced would otherwise wait for ever to catch up.
            messages.info(request, "You no longer have a clan in that campaign.")
            return HttpResponse(status=404, headers={"HX-Redirect": reverse("campaigns:index")})
        return page(request, visit, **parts)

    @wraps(page)
    def watched(request: HttpRequest, key: str, **parts: Any) -> HttpResponse:
        return page(request, as_spectator(key), **parts)

    found = [path(f"campaigns/<slug:id>/{tail}", played, name=name)]
    if spectators:
        found.append(path(f"watch/campaigns/<slug:key>/{tail}", open_to_all(watched), name=f"watch_{name}"))
    return found


def show(
    request: HttpRequest, visit: Visit, template: str, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    """A template that extends campaigns/frame.html: whole, or for a live refresh just its #game."""
    fragment = is_fragment(request)
    frame = "engine/fragment.html" if fragment else "engine/live.html"
    context = {"visit": visit, "board": visit.board, "frame": frame} | context
    return render(request, template, context, status=422 if refused and not fragment else 200)

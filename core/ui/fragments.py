from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect


def is_fragment(request: HttpRequest) -> bool:
    """Whether htmx sent it, and so wants only the part of the page that changes."""
    return bool(getattr(request, "htmx", False))


def shown_game(request: HttpRequest) -> tuple[str, str] | None:
    """The kind and id of the game on the page from which htmx sent it. base.html says which."""
    kind, _, id = request.headers.get("Sengoku-Game", "").partition(" ")
    return (kind, id) if id else None


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect of the whole page, also when htmx asked for a part of it."""
    return HttpResponseClientRedirect(url) if is_fragment(request) else redirect(url)


def render_game(
    request: HttpRequest, template: str, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    """The whole page, or for htmx just its #game, which it would not swap in if the status were an error."""
    if is_fragment(request):
        return render(request, template, context | {"fragment": True})
    return render(request, template, context, status=422 if refused else 200)

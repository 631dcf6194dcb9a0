from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def is_fragment(request: HttpRequest) -> bool:
    """Whether htmx sent it, and so wants only the part of the page that changes."""
    return bool(getattr(request, "htmx", False))


def render_game(
    request: HttpRequest, template: str, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    """The whole page, or for htmx just its #game, which it would not swap in if the status were an error."""
    if is_fragment(request):
        return render(request, template, context | {"fragment": True})
    return render(request, template, context, status=422 if refused else 200)

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.ui.fragments import is_fragment


def render_game(
    request: HttpRequest, template: str, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    """The whole page, or for htmx just its #game, which it would not swap in if the status were an error."""
    if is_fragment(request):
        return render(request, template, context | {"fragment": True})
    return render(request, template, context, status=422 if refused else 200)

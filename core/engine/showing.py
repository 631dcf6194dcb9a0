"""How a game's page answers."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.engine.forms import Sitting
from core.engine.log import Line, read_log
from core.engine.models import Game
from core.ui.fragments import is_fragment


def show_game(
    request: HttpRequest, template: str, context: dict[str, Any], refused: bool = False
) -> HttpResponse:
    """The whole page, or for htmx just its #game, which it would not swap in if the status were an error."""
    if is_fragment(request):
        return render(request, template, context | {"fragment": True})
    return render(request, template, context, status=422 if refused else 200)


def was_refused(sitting: Sitting[Any, Any, Any]) -> bool:
    return bool(sitting.refusal or sitting.refused_form)


def recent_log(request: HttpRequest, game: Game, names: Sequence[str], turn: int) -> tuple[list[Line], bool]:
    """This turn and the last, or with `?log` every turn; and whether that is the whole log.

    A long battle writes thousands of lines, and every tap draws the page again.
    """
    whole = "log" in request.GET or turn <= 1
    return read_log(game, names, since=0 if whole else turn - 1), whole

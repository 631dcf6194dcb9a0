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
    if "page" not in context and "shown" in context:  # TRANSITIONAL
        from core.accounts.identity import find_player
        from core.engine.presenter import Presenter

        class Old(Presenter):
            may_abandon, takes_both = context.get("may_abandon"), context.get("takes_both")

        side = context["shown"].seen.viewer
        page = Old(
            None,
            request.resolver_match.namespace,
            context["game"],
            None if side is None else find_player(request),
        )
        page.side, page.names, link = side, context["shown"].names, context.get("invitation")
        context = context | {"page": page, "invitations": [(Game(), link)] if link else []}
        context["abandon_title"] = "" if page.game.kind == "pregame" else "Abandon this battle"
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

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from core.engine import services
from core.engine.game import Refused
from core.engine.views.game import GameView
from pregame.game_type import PREGAME_TYPE
from pregame.presenters.page import PregamePage


@require_POST
def judge(request: HttpRequest, id: str) -> HttpResponse:
    """Says whether a move would stand, without making it, while its piece is being dragged."""
    page = PREGAME_TYPE.as_player(request, id)
    moves = GameView[PregamePage](game_type=PREGAME_TYPE).moves(page)
    try:
        if page.cover or moves is None:
            raise services.MovedOn
        form = moves.bind(request.POST)
        if not form.is_valid():
            field = next(field for field in form if field.errors)
            raise Refused("pregame.bad-field", label=str(field.label), error=str(field.errors[0]))
        services.try_out(page.rules, page.game, moves.side, form.action())
    except Refused as refusal:
        return render(request, "pregame/verdict.html", {"refusal": refusal})
    return render(request, "pregame/verdict.html")

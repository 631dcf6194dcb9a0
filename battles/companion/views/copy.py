"""The page that a device keeps of a battle, and shows in its place with no signal."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from battles.companion.presenters.offline import BattleCopy, OpenCopy
from battles.companion.presenters.page import BattlePage
from core.engine.views.game import GameView
from core.offline.device import wants_copy
from core.ui.fragments import go_to


class CopyView(GameView[BattlePage]):
    """It is found by the battle's own id, since its address falls back to the pregame and its secrets."""

    http_method_names = ["get", "head"]
    template = "offline/copy"

    def get(self, request: HttpRequest, id: str = "", key: str = "", **parts: Any) -> HttpResponse:
        live = self.game_type.as_player(request, id)
        if not wants_copy(request):
            return go_to(request, live.url)
        if live.ended or live.board.step != "battle":
            raise Http404  # The device then drops its copy.
        kind = BattleCopy if "secrets" in request.GET and not live.game.one_device else OpenCopy
        page = kind(live.rules, live.namespace, live.game, live.player, is_copy=True)
        return self.show(page, self.moves(page))

"""The page on which a game is played or watched."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views import View
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from core.engine import passing, services
from core.engine.forms import MoveForm, MoveForms, Repeat
from core.engine.game import Refused
from core.engine.game_type import GameType, Page
from core.engine.live import stream_path
from core.engine.taps import tap_context
from core.ui.fragments import is_fragment, render_game
from core.ui.links import link_to


class GameView(View, Generic[Page]):
    """A live page with moves. A game with more than one subclasses it, and routes each by `page_routes`."""

    http_method_names = ["get", "head", "post"]
    game_type: GameType[Page] = None  # type: ignore[assignment]
    # In the game's folder of templates.
    template = "game"

    def form_types(self, page: Page) -> Sequence[type[MoveForm[Any, Any]]]:
        return self.game_type.forms_for(page)

    def about(self, page: Page) -> Any:
        return page.about

    def context(self, page: Page) -> dict[str, Any]:
        return self.game_type.page_context(self.request, page)

    def get(self, request: HttpRequest, id: str = "", key: str = "", **parts: Any) -> HttpResponse:
        page = self.game_type.as_spectator(key) if key else self.game_type.as_player(request, id)
        if services.catch_up(page.rules, page.game):
            return self.get(request, id, key, **parts)
        return self.show(page, self.moves(page))

    def post(self, request: HttpRequest, id: str, **parts: Any) -> HttpResponse:
        game_type, moves = self.game_type, None
        try:
            with transaction.atomic():
                page = game_type.as_player(request, id, lock=True)
                back, state = request.path + game_type.anchor(request, page), page.game.state
                if passing.change_hands(request, page.game):
                    return passing.clear_back_cache(redirect(back))
                if "abandon" in request.POST:
                    game_type.abandon(request, page, request.POST["abandon"])
                    return redirect(request.path)
                if page.cover or (moves := self.moves(page)) is None:
                    return self.show(page, None)
                moves.play(request.POST)
                game_type.after_move(page)
        except Refused:
            if page.game.state is not state:  # A game that is tied to it refused, after it was changed.
                page.game.refresh_from_db()
            return self.show(page, moves)
        except Repeat:
            pass
        page = replace(page)  # A new one, without what it had worked out before the move.
        if not page.held:
            index = reverse(f"{game_type.namespace}:index")
            return HttpResponseClientRedirect(index) if is_fragment(request) else redirect(index)
        if not is_fragment(request):
            return redirect(back)
        return self.show(page, self.moves(page))

    def moves(self, page: Page) -> MoveForms | None:
        if page.player is None or page.side is None:
            return None
        return MoveForms(
            page.rules, self.form_types(page), page.game, page.side, page.player, page.seen, self.about(page)
        )

    def show(self, page: Page, moves: MoveForms | None) -> HttpResponse:
        request = self.request
        if page.cover:
            side, task = page.cover
            cover = {
                "names": page.names[:2],
                "side": side,
                "task": task,
                "stream": stream_path(page.game.pk, None),
            }
            return passing.clear_back_cache(render_game(request, "engine/cover.html", cover))
        context = {"game_type": self.game_type, "page": page, "game": page.game, "stream": page.stream}
        if moves:
            invitations = [(seat, link_to(request, page.invitation_url(seat))) for seat in page.free_seats]
            context |= tap_context(moves) | {
                "invitations": invitations,
                "spectators": link_to(request, page.watch_url),
            }
        template = f"{self.game_type.templates}/{self.template}.html"
        return render_game(request, template, context | self.context(page), bool(moves and moves.was_refused))


@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def abandon(request: HttpRequest, game_type: GameType[Any], id: str) -> HttpResponse:
    """For a game that asks on a page of its own before it is abandoned."""
    page = game_type.as_player(request, id, lock=request.method == "POST")
    if request.method == "POST":
        game_type.abandon(request, page, request.POST.get("abandon", "yes"))
    elif page.may_abandon:
        return render(request, game_type.template("abandon"), {"page": page, "game": page.game})
    return redirect(page.url)

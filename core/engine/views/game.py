"""The page on which a game is played or watched."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views import View
from django.views.decorators.http import require_http_methods

from core.accounts.identity import current_player
from core.engine import passing, services
from core.engine.forms import MoveForm, MoveForms, Repeat, request_key
from core.engine.game import Refused
from core.engine.game_type import EARLIER, GameType, Page, sharing
from core.engine.live import stream_path
from core.engine.taps import tap_context
from core.ui.fragments import go_to, is_fragment, render_game, shown_game
from core.ui.links import link_to


class GameView(View, Generic[Page]):
    """A live page with moves. A game with more than one subclasses it, and routes each by `page_routes`."""

    http_method_names = ["get", "head", "post"]
    game_type: GameType[Page] = None  # type: ignore[assignment]
    # In the game's folder of templates.
    template = "game"
    # The game's own page, at which the game that follows it is shown too.
    is_address = False

    def dispatch(self, request: HttpRequest, *arguments: Any, **parts: Any) -> HttpResponseBase:
        part, field = ("key", "spectator_key") if "key" in parts else ("id", "pk")
        for game_type in sharing(self.game_type.prefix) if self.is_address else [self.game_type]:
            if found := game_type.at_address(request, field, parts[part]):
                self.game_type = game_type
                return super().dispatch(request, *arguments, **parts | {part: found})
        raise Http404

    def form_types(self, page: Page) -> Sequence[type[MoveForm[Any, Any]]]:
        return self.game_type.forms_for(page)

    def about(self, page: Page) -> Any:
        return page.about

    def context(self, page: Page) -> dict[str, Any]:
        return self.game_type.page_context(self.request, page)

    def get(self, request: HttpRequest, id: str = "", key: str = "", **parts: Any) -> HttpResponse:
        page = self.game_type.as_spectator(key) if key else self.game_type.as_player(request, id)
        if self.is_outdated(page):
            return self.reload()
        if not is_fragment(request) and self.path_of(page) != request.path:
            return redirect(page.url + request.get_full_path().removeprefix(request.path))
        if services.catch_up(page.rules, page.game):
            return self.get(request, id, key, **parts)
        return self.show(page, self.moves(page))

    def post(self, request: HttpRequest, id: str, **parts: Any) -> HttpResponse:
        game_type, moves = self.game_type, None
        try:
            with transaction.atomic():
                page = game_type.as_player(request, id, lock=True)
                if self.is_outdated(page):
                    if not page.game.receipts.filter(key=request_key(current_player(request), request.POST)):
                        messages.error(request, str(services.MovedOn().message))
                    return self.reload()
                here = self.path_of(page) + (f"?{EARLIER}" if EARLIER in request.GET else "")
                back, state = here + game_type.anchor(request, page), page.game.state
                if passing.change_hands(request, page.game):
                    return passing.clear_back_cache(redirect(back))
                if "abandon" in request.POST:
                    game_type.abandon(request, page, request.POST["abandon"])
                    return redirect(here)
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
            return go_to(request, reverse(f"{game_type.namespace}:index"))
        if not is_fragment(request):
            return redirect(back)
        return self.show(page, self.moves(page))

    def path_of(self, page: Page) -> str:
        """A game that follows another answers to its own id too, but is shown at the other's address."""
        return page.url if self.is_address and page.address is not page.game else self.request.path

    def is_outdated(self, page: Page) -> bool:
        """Whether the request is from, or has found, a game that is no longer the one at this address."""
        if not self.is_address:
            return False
        shown = shown_game(self.request)
        is_another = shown not in (None, (page.game.kind, page.game.pk))
        if shown and "id" in self.kwargs:
            is_another |= self.kwargs["id"] not in (page.game.pk, page.address.pk)
        return is_another or any(
            each.has_taken_over(self.request, page) for each in sharing(self.game_type.prefix)
        )

    def reload(self) -> HttpResponse:
        """As a whole page, since each kind of game has its own styles and scripts."""
        return go_to(self.request, self.request.path)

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
            context |= tap_context(moves) | {"invitations": invitations}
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

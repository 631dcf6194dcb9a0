"""The routes that the engine gives each game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path

from core.accounts.access import open_to_all
from core.engine.game_type import GameType, sharing
from core.engine.models import Game
from core.engine.views import entry, game, invitation

# A game's `paths` changes these. `{}` stands for its `prefix`.
PATHS: dict[str, str | None] = {
    "index": "{}",
    "new": "{}new/",
    "invitation": "{}join/<slug:key>/",
    "watch": "{}watch/<slug:key>/",
    "game": "{}<slug:id>/",
    "rematch": "{}<slug:id>/rematch/",
    "abandon": None,
}
VIEWS: dict[str, Callable[..., HttpResponse]] = {
    "index": entry.index,
    "new": entry.new,
    "invitation": invitation.invitation,
    "rematch": entry.rematch,
    "abandon": game.abandon,
}


def urls_of(game_type: GameType[Any]) -> URLResolver:
    return path("", include(game_type.urlconf or (routes(game_type), game_type.namespace)))


def routes(game_type: GameType[Any], page: type[game.GameView[Any]] = game.GameView) -> list[URLPattern]:
    """List them after the game's own, since `game` matches any one word after the prefix."""
    paths, given = _paths(game_type), {"game_type": game_type}
    views = {name: _by_kind(view) for name, view in VIEWS.items()}
    found = [path(paths[name], view, given, name) for name, view in views.items() if name in paths]
    return found + page_routes(game_type, "", page, "")


def page_routes(
    game_type: GameType[Any], tail: str, page: type[game.GameView[Any]], name: str, spectators: bool = True
) -> list[URLPattern]:
    """A page under the game's own, as `name`, and its twin under the spectators' link, as `watch_name`."""
    paths = _paths(game_type)
    given = {"game_type": game_type, "is_address": not tail}
    played = path(paths["game"] + tail, page.as_view(**given), name=name or "game")
    watched = open_to_all(page.as_view(**given, http_method_names=["get", "head"]))
    twin = path(paths["watch"] + tail, watched, name=f"watch_{name}" if name else "watch")
    return [twin, played] if spectators else [played]


def _by_kind(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Where kinds of game share a route, the id says which answers, or else the first."""

    @wraps(view)
    def answer(request: HttpRequest, game_type: GameType[Any], **parts: str) -> HttpResponse:
        kinds = {each.kind: each for each in sharing(game_type.prefix)}
        if view is entry.index:
            game_type = next(iter(kinds.values()))
        elif "id" in parts and len(kinds) > 1:
            kind = Game.objects.filter(pk=parts["id"]).values_list("kind", flat=True).first()
            game_type = kinds.get(kind or "", game_type)
        return view(request, game_type, **parts)

    return answer


def _paths(game_type: GameType[Any]) -> dict[str, str]:
    return {
        name: each.format(game_type.prefix) for name, each in {**PATHS, **game_type.paths}.items() if each
    }

"""What the server tells a browser about the copies that it keeps."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac

from core.accounts.identity import find_player
from core.accounts.models import Player
from core.ui.fragments import is_fragment

COPY_HEADER = "Sengoku-Copy"
PLAYER_HEADER = "Sengoku-Player"
MARK_SALT = "sengoku.offline.device"  # With another, every device would drop its copies.


def can_keep(request: HttpRequest) -> bool:
    """Return whether the browser allows a worker. It sends this header only then: on HTTPS or localhost."""
    return "Sec-Fetch-Site" in request.headers


def wants_copy(request: HttpRequest) -> bool:
    return COPY_HEADER in request.headers


def clearing_url(address: str) -> str:
    """Return a URL that leads on to `address`. The worker drops its copies there, even with no signal.

    Clear-Site-Data would erase the dice seeds too, and Safari 16 ignores it.
    """
    return reverse("offline:clear", query={"next": address})


class OfflineCopiesMiddleware:
    """Copies belong to one player, and go when that player does.

    A post that signs a player out has the worker clear them. Each page also bears a mark of who it was
    drawn for, by which the worker notices any other change, such as a session that has expired.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not can_keep(request) or is_fragment(request):
            return self.get_response(request)
        before = find_player(request) if request.method == "POST" else None
        response = self.get_response(request)
        if response.status_code >= 500:  # The database may be what failed.
            return response
        if before and "Location" in response and before != find_player(request):
            response["Location"] = clearing_url(response["Location"])
        if response.get("Content-Type", "").startswith("text/html"):
            response[PLAYER_HEADER] = _mark(find_player(request))
        return response


def owner_mark(player: Player) -> str:
    """Names a player's queued moves, on a device that another may sign in to. It never reads as a number."""
    return f"p{_mark(player)}"


def _mark(player: Player | None) -> str:
    if player is None:
        return "nobody"
    # With the time, since a restored database may give an id to somebody else.
    return salted_hmac(MARK_SALT, f"{player.pk} {player.created}", algorithm="sha256").hexdigest()[:32]

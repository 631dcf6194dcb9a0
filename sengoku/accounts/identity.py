"""Which player a request comes from."""

from typing import Any

from django.http import Http404, HttpRequest
from django.utils import timezone

from sengoku.accounts.models import Player, User
from sengoku.guards.allowances import GUESTS, spend
from sengoku.queries import Table

GUEST_KEY = "guest"
LAST_SEEN = "seen"
PLAYERS = Table(Player)


def find_player(request: HttpRequest) -> Player | None:
    """The player behind a request, or None for a stranger."""
    if "_player" not in vars(request):
        player = _account_player(request.user) if isinstance(request.user, User) else _guest(request)
        if player:
            _renew(request)
        vars(request)["_player"] = player
    found: Player | None = vars(request)["_player"]
    return found


def current_player(request: HttpRequest) -> Player:
    """The player behind a request to a closed view."""
    player = find_player(request)
    if player is None:
        raise Http404
    return player


def player_or_new_guest(request: HttpRequest) -> Player:
    """For the posts by which a stranger first makes something. Reading a page never makes a guest."""
    return find_player(request) or sign_in_guest(request, Player())


def sign_in_guest(request: HttpRequest, guest: Player) -> Player:
    spend(GUESTS)
    if guest.pk is None:
        guest.save()
    request.session.cycle_key()
    request.session[GUEST_KEY] = guest.guest_key
    _renew(request)
    vars(request)["_player"] = guest
    return guest


def sign_out_guest(request: HttpRequest) -> None:
    request.session.flush()
    forget_player(request)


def forget_player(request: HttpRequest, **signal: Any) -> None:
    """The rest of this request must find its player afresh."""
    vars(request).pop("_player", None)


def take_over_guest(request: HttpRequest, user: User, **signal: Any) -> None:
    """On signing in or up, the account gets what this browser's guest made."""
    if guest := _guest(request):
        _account_player(user).take_over(guest)
    request.session.pop(GUEST_KEY, None)
    forget_player(request)


def _account_player(user: User) -> Player:
    found = next(iter(PLAYERS.where("user_id = %s", user.pk)), None)
    return found or Player.objects.get_or_create(user=user)[0]


def _guest(request: HttpRequest) -> Player | None:
    key = request.session.get(GUEST_KEY)
    return next(iter(PLAYERS.where("guest_key = %s AND user_id IS NULL", key)), None) if key else None


def _renew(request: HttpRequest) -> None:
    # A changed session is saved with a fresh expiry, so the year runs from the last visit.
    today = timezone.now().date().isoformat()
    if request.session.get(LAST_SEEN) != today:
        request.session[LAST_SEEN] = today

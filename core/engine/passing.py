"""On one device, whose turn it is to look."""

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

from core.accounts.models import new_token
from core.engine.models import Game
from core.engine.seats import tell_everyone

HAND_COOKIE = "hand"

# Sent with the `game` when its device has changed hands.
handed = Signal()


@transaction.atomic
def hand_to(game: Game, side: int | None) -> None:
    """Shows that side's secrets, or with None covers them all. Other tabs are told, and so follow."""
    game.holder = side
    if Game.objects.filter(pk=game.pk, one_device=True).exclude(holder=side).update(holder=side):
        tell_everyone(game)
        handed.send(Game, game=game)


def change_hands(request: HttpRequest, game: Game) -> bool:
    """Obeys a post from the cover or from a Hide button, and says whether this request was one."""
    if not (game.one_device and "hand" in request.POST):
        return False
    sides = {str(seat.side): seat.side for seat in game.seated}
    hand_to(game, sides.get(request.POST["hand"]))
    return True


def clear_back_cache(response: HttpResponse) -> HttpResponse:
    """Changes a cookie, at which Chrome drops no-store pages from its back/forward cache."""
    response.set_cookie(HAND_COOKIE, new_token(), httponly=True, samesite="Lax")
    return response

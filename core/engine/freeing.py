"""Freeing a seat that the wrong person took. The host's button posts to that seat's invitation."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.accounts.identity import find_player
from core.accounts.models import Player
from core.engine.game import Refused, Rules
from core.engine.models import Game, Seat
from core.engine.seats import locked_game, tell_everyone, vacate
from core.engine.services import forget_secrets


def freeable(game: Game, player: Player | None) -> list[Seat]:
    """The seats that the player may free. A host may free any taken by invitation, until the first roll."""
    invited = [seat for seat in game.seated if seat.invited]
    hosts = [seat.player_id for seat in game.seated if not seat.invited]
    if not invited or player is None or player.pk not in hosts:
        return []
    begun = game.abandoned_by is not None or game.roll_awaited_from is not None or game.roll_count
    return [] if begun else invited


def free_if_asked(
    request: HttpRequest, rules: Rules[Any, Any, Any], seat: Seat, unseat: Callable[[Seat], None]
) -> None:
    """A side that loses its last player loses its secrets, since the host can invite anybody to it."""
    if "free" not in request.POST:
        return
    try:
        with transaction.atomic():
            game = locked_game(seat.game_id)
            now = {each.invitation_key: each for each in freeable(game, find_player(request))}
            if seat.invitation_key not in now:
                raise Refused("engine.cannot-free")
            taken = now[seat.invitation_key]
            if all(each.is_free for each in game.sides[taken.side] if each != taken):
                unseat(taken)
                forget_secrets(rules, game.pk, taken.side)
            tell_everyone(game)
            vacate(taken)
            game.seats.filter(side=taken.side).update(seed="", seed_from_roll=1)
    except Refused as refusal:
        messages.error(request, str(refusal.message))
    else:
        messages.success(request, _("The seat is free, and has a new link. The old one is dead."))

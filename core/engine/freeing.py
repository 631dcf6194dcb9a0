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
from core.engine.teams import seats_changed


def freeable(game: Game, player: Player | None) -> list[Seat]:
    """The captains of the sides that came by invitation, which a host may free until the first roll.

    A side is freed whole. The host has no say in who its partners are.
    """
    teams = [game.team(side) for side in range(len(game.sides))]
    invited = [team[0] for team in teams if team and all(seat.invited for seat in team)]
    hosts = [seat.player_id for seat in game.seated if not seat.invited]
    if not invited or player is None or player.pk not in hosts:
        return []
    begun = game.abandoned_by is not None or game.roll_awaited_from is not None or game.roll_count
    return [] if begun else invited


def free_if_asked(
    request: HttpRequest, rules: Rules[Any, Any, Any], seat: Seat, unseat: Callable[[Seat], None]
) -> None:
    """The side loses all its players, codes and secrets, since the host can invite anybody to it."""
    if "free" not in request.POST:
        return
    try:
        with transaction.atomic():
            game = locked_game(seat.game_id)
            now = {each.invitation_key: each for each in freeable(game, find_player(request))}
            if seat.invitation_key not in now:
                raise Refused("engine.cannot-free")
            taken = now[seat.invitation_key]
            unseat(taken)
            forget_secrets(rules, game.pk, taken.side)
            game.drafts.filter(side=taken.side).delete()
            tell_everyone(game)
            for place, each in enumerate(game.sides[taken.side]):
                each.seed, each.seed_from_roll, each.withdrawn = "", 1, each.withdrawn and place > 0
                vacate(each)
            game.refresh_from_db()
            seats_changed(game)
    except Refused as refusal:
        messages.error(request, str(refusal.message))
    else:
        messages.success(request, _("The seat is free, and has a new link. The old one is dead."))

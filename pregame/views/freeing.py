"""The wrong person took the seat with a list, so the opening dice fell before the host could free it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from core.engine import running
from core.engine.models import Seat
from core.engine.seeds import take_seed
from core.engine.storing import locked_game
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.state import HOST, enemy
from pregame.views.ending import bring_again
from pregame.views.seating import WRONG_PERSON, Visit, as_player


def restart_url(visit: Visit) -> str | None:
    """Offered to the host until their bids are sealed. It grants no more than abandoning the game does."""
    board, other = visit.shown.board, visit.seats[enemy(HOST)]
    opening = visit.game.roll_awaited_from is not None and board.step == "muster"
    bidding = board.step == "allocation" and HOST in board.awaited
    if visit.viewer == HOST and other.invited and not visit.shown.ended and (opening or bidding):
        return reverse("pregame:invitation", args=[other.invitation_key])
    return None


@transaction.atomic
def restart(request: HttpRequest, game_id: str) -> HttpResponse:
    """A new game with the host's list and terms, since the dice so far rest on the other player's seed."""
    locked_game(game_id)
    visit = as_player(request, game_id)
    if not restart_url(visit):
        messages.error(request, "Only the host can free the seat, and only before sealing their bids.")
        return redirect("pregame:game", game_id)
    earlier, board, host = visit.game, visit.shown.board, visit.seats[HOST]
    seats = [Seat(player_id=host.player_id, name=host.name), Seat()]
    state = new_pregame(board.terms, board.catalogue)
    game = running.start(PREGAME, state, seats, real_dice=earlier.real_dice)
    take_seed(game, HOST, request.POST)
    bring_again(earlier, game, HOST)
    earlier.closed_because = WRONG_PERSON
    running.stop(earlier, HOST, HOST, "calls the game off.")
    messages.success(request, "The seat is free, and has a new link. The old one is dead.")
    return redirect("pregame:game", game.pk)

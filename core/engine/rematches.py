"""The game that follows another between the same players."""

from collections.abc import Callable

from django.db import transaction

from core.engine import live
from core.engine.fair import ROLLERS
from core.engine.game import Refused
from core.engine.models import Game, Rematch
from core.engine.passing import hand_to
from core.engine.seats import locked_game


def rematch_of(earlier: Game) -> Rematch | None:
    return Rematch.objects.filter(earlier=earlier).select_related("game").first()


@transaction.atomic
def open_rematch(earlier: Game, asker: int, start: Callable[[], Game]) -> Game:
    """Made by `start` if there is none yet. Refused if a player has left, if only this instant."""
    seats = locked_game(earlier.pk).seated
    if any(seat.departed for seat in seats if seat.side in ROLLERS):
        raise Refused("engine.opponent-left")
    # Back leads to the earlier game, whose secrets may be the same.
    hand_to(earlier, None)
    if found := rematch_of(earlier):
        return found.game
    game = start()
    Rematch.objects.create(earlier=earlier, game=game, asked_by=asker)
    live.signal(earlier.pk, [seat.listener for seat in seats])
    return game

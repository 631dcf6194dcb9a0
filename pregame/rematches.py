"""The game that follows another between the same two players, of whatever kind."""

from collections.abc import Callable

from django.db import transaction

from pregame.models import Rematch
from sengoku.play import live
from sengoku.play.fair import ROLLERS
from sengoku.play.game import Refused
from sengoku.play.models import Game
from sengoku.play.passing import hand_to
from sengoku.play.storing import locked_game


def rematch_of(earlier: Game) -> Rematch | None:
    return Rematch.objects.filter(earlier=earlier).select_related("game").first()


@transaction.atomic
def open_rematch(earlier: Game, asker: int, start: Callable[[], Game]) -> Game:
    """Made by `start` if there is none yet. Refused if a player has left, if only this instant."""
    seats = locked_game(earlier.pk).seated
    if any(seats[number].departed for number in ROLLERS):
        raise Refused("Your opponent has left.")
    # Back leads to the earlier game, whose secrets may be the same.
    hand_to(earlier, None)
    if found := rematch_of(earlier):
        return found.game
    game = start()
    Rematch.objects.create(earlier=earlier, game=game, asked_by=asker)
    live.signal(earlier.pk, [seat.listener for seat in seats])
    return game

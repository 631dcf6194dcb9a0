"""Fighting a battle again. One that followed a pregame has its rematch there."""

from django.db import transaction
from django.http import QueryDict

from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import new_battle
from battles.companion.rules.state import SIDES, THIRD_SEAT, Board
from battles.models import Sequel
from pregame.models import Rematch
from sengoku.play import running
from sengoku.play.game import Viewer
from sengoku.play.models import Game
from sengoku.play.passing import hand_to
from sengoku.play.seats import seats_like, tell_everyone
from sengoku.play.seeds import take_seed


def allows_rematch(game: Game, board: Board, viewer: Viewer) -> bool:
    return (
        (board.step == "over" or game.abandoned_by is not None)
        and (viewer in SIDES or (game.one_device and viewer == THIRD_SEAT))
        and all(seat.player_id for seat in game.seated[:THIRD_SEAT])
        and not Sequel.objects.filter(battle=game).exists()
    )


@transaction.atomic
def open_rematch(earlier: Game, board: Board, side: int, posted: QueryDict) -> Game:
    """The same players and terms, at the muster. A battle has one at most, whoever asks and however often."""
    Game.objects.select_for_update(no_key=True).get(pk=earlier.pk)
    if found := Rematch.objects.filter(earlier=earlier).first():
        game = found.game
    else:
        state = new_battle(board.terms, earlier.one_device)
        seats = seats_like(earlier)
        if not earlier.one_device:
            # A referee is invited afresh: a seat that is held cannot be given up.
            seats[THIRD_SEAT].player_id = None
        game = running.start(BATTLE, state, seats, real_dice=earlier.real_dice, one_device=earlier.one_device)
        Rematch.objects.create(earlier=earlier, game=game, asked_by=side)
        # Back leads to the earlier battle, whose stratagems may be the same.
        hand_to(earlier, None)
        tell_everyone(earlier)
    take_seed(game, side, posted)
    return game

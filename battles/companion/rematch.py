"""Fighting a battle again. One that followed a pregame has its rematch there."""

from django.db import transaction
from django.http import QueryDict

from battles.companion.rules.muster import new_battle
from battles.companion.rules.state import SIDES, THIRD_SEAT, Board
from battles.companion.starting import start_with_sides
from battles.models import Sequel
from core.engine.game import Viewer
from core.engine.models import Game
from core.engine.rematches import open_rematch
from core.engine.seats import seats_like
from core.engine.seeds import take_seed


def allows_rematch(game: Game, board: Board, viewer: Viewer) -> bool:
    return (
        (board.step == "over" or game.abandoned_by is not None)
        and (viewer in SIDES or (game.one_device and viewer == THIRD_SEAT))
        and all(seat.player_id for seat in game.seated[:THIRD_SEAT])
        and not Sequel.objects.filter(battle=game).exists()
    )


@transaction.atomic
def fight_again(earlier: Game, board: Board, side: int, posted: QueryDict) -> Game:
    """The same players and terms, at the muster. May raise Refused."""
    game = open_rematch(earlier, side, lambda: _start(earlier, board))
    take_seed(game, side, posted)
    return game


def _start(earlier: Game, board: Board) -> Game:
    """A referee is invited afresh: a seat that is held cannot be given up."""
    state, sides = new_battle(board.terms, earlier.one_device), seats_like(earlier)[:THIRD_SEAT]
    return start_with_sides(state, sides, earlier.real_dice, earlier.one_device)

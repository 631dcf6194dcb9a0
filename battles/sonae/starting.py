"""Seats the players at a battle, or at the same one again."""

from collections.abc import Sequence

from django.db import transaction
from django.http import QueryDict

from battles.sonae.rules.actions import SetAutomatic
from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.scenario import Army, Lord, Scenario, sekigahara
from battles.sonae.rules.state import BASES, Board, Sonae
from core.engine import running
from core.engine.models import Game, Seat
from core.engine.rematches import open_rematch
from core.engine.seats import seats_like
from core.engine.seeds import take_seed

# What each seat is called when nobody has given a name.
UNNAMED = ("Player 1", "Player 2")


@transaction.atomic
def start_battle(
    state: Board, seats: Sequence[Seat], host: int, posted: QueryDict, *, real_dice: bool, one_device: bool
) -> Game:
    """The computer sits down last, or it would roll before the host's seed had a part in the dice."""
    computers = [number for number, seat in enumerate(seats) if seat.computer]
    for number, seat in enumerate(seats):
        seat.computer = False
        if seat.name in UNNAMED:
            seat.name = UNNAMED[number]
    game = running.start(SONAE, state, seats, real_dice=real_dice, one_device=one_device)
    take_seed(game, host, posted)
    if computers:
        game.seats.filter(number__in=computers).update(computer=True)
        # The computer only ever answers an action, and this one changes nothing.
        side = state.sides[host]
        running.act(SONAE, game.pk, host, SetAutomatic(side.automatic_picks, side.automatic_reactions))
    return game


def play_again(earlier: Game, asker: int, changing_sides: bool, posted: QueryDict) -> Game:
    """May raise Refused."""

    def start() -> Game:
        seats = seats_like(earlier)
        return start_battle(
            _afresh(running.view_of(SONAE, earlier, None).board),
            seats[::-1] if changing_sides else seats,
            1 - asker if changing_sides else asker,
            posted,
            real_dice=earlier.real_dice,
            one_device=earlier.one_device,
        )

    return open_rematch(earlier, asker, start)


def _afresh(board: Board) -> Board:
    if any(each.waverer for each in board.sonae):
        return new_battle(sekigahara(), mapped=board.mapped, lower_loses=board.lower_loses)
    first, second = (
        Army(side.name, tuple(_lord(each) for each in board.sonae if each.side == seat))
        for seat, side in enumerate(board.sides)
    )
    battle = Scenario(board.title, (first, second), board.table, board.terrain, board.last_turn)
    return new_battle(battle, mapped=board.mapped, lower_loses=board.lower_loses, deploying=board.mapped)


def _lord(sonae: Sonae) -> Lord:
    samurai, ashigaru, arquebus, bow = ((sonae.bases + sonae.lost).count(base) for base in BASES)
    return Lord(sonae.lord, samurai, ashigaru, arquebus, bow, sonae.quality, sonae.commander)

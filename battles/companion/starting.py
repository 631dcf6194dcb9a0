"""Starting a battle, on its own or after a pregame."""

from django.db import transaction

from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import new_battle
from battles.companion.rules.state import SIDES, State, Terms
from battles.models import Sequel
from core.accounts.models import Player
from core.engine import endings, running
from core.engine.game import Refused
from core.engine.log import add_line, dice_so_far
from core.engine.models import Game, Seat
from core.engine.passing import hand_to
from core.engine.play_mode import PlayMode
from core.engine.seats import seats_like, tell_everyone
from core.engine.storing import locked_game
from pregame.rules.game import PREGAME


def start_battle(terms: Terms, manner: PlayMode, host: Player) -> Game:
    state = new_battle(terms, manner.one_device)
    return start_with_sides(state, manner.seats(host), manner.real_dice, manner.one_device)


def sequel_to(pregame: Game) -> Game | None:
    """An abandoned battle does not count: it can be begun afresh."""
    return Game.objects.filter(sequel_of__pregame=pregame, abandoned_by=None).first()


def carried_on(player: Player | None) -> set[str]:
    """The ids of the player's pregames that have gone on to a battle."""
    if player is None:
        return set()
    sequels = Sequel.objects.filter(pregame__seats__player=player, battle__abandoned_by=None)
    return set(sequels.values_list("pregame_id", flat=True))


@transaction.atomic
def open_sequel(pregame_id: str) -> Game:
    """The pregame's battle, made if there is none yet. May raise Refused."""
    pregame = locked_game(pregame_id, PREGAME.kind)
    if battle := sequel_to(pregame):
        return battle
    views = [running.view_of(PREGAME, pregame, side) for side in SIDES]
    if pregame.abandoned_by is not None:
        raise Refused(pregame.ending or "This game was abandoned.")
    if views[0].board.step == "over":
        raise Refused("This game already has its result.")
    if views[0].board.step != "battle":
        raise Refused("The battle can begin once both armies are deployed.")
    seats = seats_like(pregame)
    state = battle_after(views, alone=pregame.one_device, computer=any(seat.computer for seat in seats))
    battle = start_with_sides(state, seats, pregame.real_dice, pregame.one_device)
    if last := Game.objects.filter(sequel_of__pregame=pregame).first():
        text = f"The battle is begun afresh. The last was abandoned after {dice_so_far(last)}."
        for game in pregame, battle:
            add_line(game, "restart", None, text)
        Sequel.objects.filter(pregame=pregame).delete()
    endings.play_on(pregame, None)
    Sequel.objects.create(battle=battle, pregame=pregame)
    # Or Back would lead from the battle to the secrets of whoever held the device last.
    hand_to(pregame, None)
    tell_everyone(pregame)
    return battle


def start_with_sides(state: State, sides: list[Seat], real_dice: bool, one_device: bool) -> Game:
    third = Seat(player_id=sides[0].player_id if one_device else None)
    return running.start(BATTLE, state, [*sides, third], real_dice=real_dice, one_device=one_device)

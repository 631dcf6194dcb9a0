"""Starting a battle, after its pregame."""

from django.db import transaction

from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.state import NEUTRAL, SIDES
from battles.companion.rules.tray import begun_with
from battles.models import Sequel
from core.accounts.models import Player
from core.engine import endings, services
from core.engine.game import Refused
from core.engine.log import add_line, dice_so_far
from core.engine.models import Game, Seat
from core.engine.passing import hand_to
from core.engine.seats import held_by, locked_game, seats_like, tell_everyone
from core.text.messages import Message
from pregame.rules.deployment import Deployed
from pregame.rules.game import PREGAME


def sequel_to(pregame: Game) -> Game | None:
    """The pregame's battle, unless it was abandoned and so can be begun afresh."""
    return Game.objects.filter(sequel_of__pregame=pregame, abandoned_by=None).first()


def last_sequel(pregame: Game) -> Game | None:
    return Game.objects.filter(sequel_of__pregame=pregame).first()


@transaction.atomic
def go_to_battle(pregame_id: str, player: Player) -> None:
    """Says that the player's armies are deployed, and opens the battle once both are. May raise Refused."""
    pregame = locked_game(pregame_id, PREGAME.kind)
    for side in held_by(player, pregame):
        if Deployed in PREGAME.moves(services.view_of(PREGAME, pregame, side)):
            services.run_action(PREGAME, pregame, side, Deployed())
    if services.view_of(PREGAME, pregame, None).board.step != "deployment":
        open_sequel(pregame_id)


@transaction.atomic
def open_sequel(pregame_id: str) -> Game:
    """The pregame's battle, made if there is none yet. May raise Refused."""
    pregame = locked_game(pregame_id, PREGAME.kind)
    # Or Back would lead from the battle to the secrets of whoever held the device last.
    hand_to(pregame, None)
    if battle := sequel_to(pregame):
        return battle
    views = [services.view_of(PREGAME, pregame, side) for side in SIDES]
    if pregame.abandoned_by is not None:
        raise Refused(pregame.ending or "engine.was-abandoned")
    if views[0].board.step == "over":
        raise Refused("battle.has-result")
    if views[0].board.step != "battle":
        raise Refused("battle.not-deployed")
    seats = seats_like(pregame, keep_spare=True)
    state = battle_after(views, alone=pregame.one_device, computer=any(seat.computer for seat in seats))
    state = begun_with(state, pregame.real_dice)
    seats = with_neutral_seat(seats, pregame.one_device)
    battle = services.start(BATTLE, state, seats, real_dice=pregame.real_dice, one_device=pregame.one_device)
    if last := last_sequel(pregame):
        for game in pregame, battle:
            add_line(game, Message("battle.restart", dice=dice_so_far(last)))
        Sequel.objects.filter(pregame=pregame).delete()
    endings.play_on(pregame, None)
    Sequel.objects.create(battle=battle, pregame=pregame)
    tell_everyone(pregame)
    return battle


def with_neutral_seat(players: list[Seat], one_device: bool) -> list[Seat]:
    """Adds the referee's seat. On one device the host holds it, for the view that both players share."""
    return [*players, Seat(side=NEUTRAL, player_id=players[0].player_id if one_device else None)]

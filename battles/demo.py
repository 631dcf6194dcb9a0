"""A sample battle in mid-fight, made by playing it."""

import random

from django.db import transaction

from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from battles.companion.rules import random_player
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import BringList
from battles.companion.rules.state import SIDES, Terms
from battles.companion.starting import start_battle
from core.accounts.models import Player
from core.engine import running
from core.engine.models import Game
from core.engine.play_mode import PlayMode
from core.engine.seats import take_seat

TURN = 3


@transaction.atomic
def add_battle(host: Player, guest: Player) -> Game:
    game, rng = start_battle(Terms(), PlayMode(), host), random.Random()
    take_seat(game.seats.get(number=1), guest)
    for side, starter in zip(SIDES, ("takeda", "tokugawa"), strict=True):
        running.act(BATTLE, game.pk, side, BringList(starters()[starter], standard_catalogue()))
    while True:
        game.refresh_from_db()
        side = rng.choice(SIDES)
        seen = running.view_of(BATTLE, game, side)
        if seen.board.turn == TURN or seen.board.result:
            return game
        if (action := random_player.choose(seen, rng)) is not None:
            running.act(BATTLE, game.pk, side, action)

"""A sample battle in mid-fight, made by playing it."""

import random

from django.db import transaction

from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from battles.companion.rules import random_player
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import BringList, new_battle
from battles.companion.rules.state import SIDES, Terms
from core.accounts.models import Player
from core.engine import services
from core.engine.models import Game

TURN = 3


@transaction.atomic
def add_battle(host: Player, guest: Player) -> Game:
    game, rng = services.start(BATTLE, new_battle(Terms(), alone=False), [host, guest, None]), random.Random()
    for side, starter in zip(SIDES, ("takeda", "tokugawa"), strict=True):
        services.act(BATTLE, game.pk, side, BringList(starters()[starter], standard_catalogue()))
    while True:
        game.refresh_from_db()
        side = rng.choice(SIDES)
        seen = services.view_of(BATTLE, game, side)
        if seen.board.turn == TURN or seen.board.result:
            return game
        if (action := random_player.choose(seen, rng)) is not None:
            services.act(BATTLE, game.pk, side, action)

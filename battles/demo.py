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
from sengoku.accounts.models import Player
from sengoku.play import running
from sengoku.play.manner import Manner
from sengoku.play.models import Game
from sengoku.play.seats import take_seat

TURN = 3


@transaction.atomic
def add_battle(host: Player, guest: Player) -> Game:
    game, rng = start_battle(Terms(), Manner(), host), random.Random()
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

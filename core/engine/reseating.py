"""Tells a game's rules when its seats change."""

from typing import Any

from django.dispatch import receiver

from core.engine import services, teams
from core.engine.game_type import type_of
from core.engine.models import Game


@receiver(teams.changed)
def tell_the_rules(game: Game, **signal: Any) -> None:
    services.reseat(type_of(game).rules, game)

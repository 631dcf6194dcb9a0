"""Links between a battle and the pregame before it."""

from dataclasses import dataclass

from django import template

from battles.companion import starting
from pregame.rules.game import PREGAME
from pregame.rules.terms import Occasion
from sengoku.play.models import Game
from sengoku.play.running import view_of

register = template.Library()
register.simple_tag(starting.sequel_to)


@dataclass(frozen=True)
class Before:
    game: Game
    occasion: Occasion | None


@register.simple_tag
def pregame_before(battle: Game) -> Before | None:
    pregame = Game.objects.filter(sequel__battle=battle).first()
    return Before(pregame, view_of(PREGAME, pregame, None).board.terms.occasion) if pregame else None

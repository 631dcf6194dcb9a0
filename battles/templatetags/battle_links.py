"""Links between a battle and the pregame before it, or the rematch after it."""

from dataclasses import dataclass
from functools import cached_property

from django import template

from battles.companion import starting
from battles.companion.rematch import allows_rematch
from core.engine.models import Game
from core.engine.rematches import rematch_of
from core.engine.running import view_of
from pregame.records import CAMPAIGN_WORD
from pregame.rules.game import PREGAME
from pregame.rules.terms import Occasion

register = template.Library()
register.simple_tag(starting.sequel_to)
register.simple_tag(allows_rematch)
register.simple_tag(rematch_of)


@dataclass(frozen=True)
class Before:
    game: Game
    occasion: Occasion | None

    @cached_property
    def campaign_word(self) -> str:
        latest = self.game.log.filter(kind=CAMPAIGN_WORD).last()
        return latest.text if latest else ""


@register.simple_tag
def pregame_before(battle: Game) -> Before | None:
    pregame = Game.objects.filter(sequel__battle=battle).first()
    return Before(pregame, view_of(PREGAME, pregame, None).board.terms.occasion) if pregame else None

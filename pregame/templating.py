"""What a list's own pages show of its pregames."""

from django.urls import reverse

from armies.models import ArmyList
from core.engine.models import Game
from core.engine.services import view_of
from core.ui.jinja import template_filter
from pregame.presenters.ready import keepable
from pregame.rules.game import PREGAME

template_filter(keepable)


@template_filter
def game_waiting(army_list: object) -> str:
    """The path of the game that a list was built for, while its owner can still bring a list there."""
    if not isinstance(army_list, ArmyList) or not army_list.for_game:
        return ""
    games = Game.objects.filter(pk=army_list.for_game, seats__player=army_list.owner_id, abandoned_by=None)
    game = games.first()
    if game is None or view_of(PREGAME, game, None).board.step != "muster":
        return ""
    return reverse("pregame:game", args=[game.pk])

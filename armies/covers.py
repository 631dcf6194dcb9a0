"""Covers the lists of a game on one device. They all belong to its owner, who could read either side's."""

from contextlib import suppress
from typing import Any

from armies.models import ArmyList, Cover
from core.accounts.models import Player
from core.engine import passing, services, waiting
from core.engine.game import Refused, Rules
from core.engine.game_type import game_types
from core.engine.models import Game, WaitingRoll
from core.engine.presenter import Presenter

SIDES = (0, 1)


def cover_lists_in(rules: Rules[Any, Any, Any]) -> None:
    """For a game whose views have `secrets.list_id`. Its covers follow each action and change of hands."""

    def after_action(acted: services.Acted[Any, Any], **signal: Any) -> None:
        _follow(rules, acted.game)

    def after_change(game: Game, **signal: Any) -> None:
        if game.kind == rules.kind:
            _follow(rules, Game.objects.get(pk=game.pk))  # The sender may have read it before its last move.

    services.acted.connect(after_action, weak=False)
    passing.handed.connect(after_change, weak=False)


def _follow(rules: Rules[Any, Any, Any], game: Game) -> None:
    if game.kind != rules.kind or not game.one_device:
        return
    brought, covers = _brought(rules, game), Cover.objects.filter(game=game)
    if dict(covers.values_list("side", "army_list")) != brought:
        covers.delete()
        for side, id in brought.items():
            if army_list := ArmyList.with_deleted.filter(pk=id).first():
                Cover.objects.create(game=game, side=side, army_list=army_list)


def _brought(rules: Rules[Any, Any, Any], game: Game) -> dict[int, str]:
    """Each side's list, counting one whose action still waits for real dice."""
    if rules.is_over(services.view_of(rules, game, None)):
        return {}
    ids = {side: services.view_of(rules, game, side).secrets.list_id for side in SIDES}
    for roll in WaitingRoll.objects.filter(game=game):
        with suppress(Refused):
            ids[roll.side] = getattr(waiting.action_of(rules, roll), "list_id", ids.get(roll.side))
    return {side: id for side, id in ids.items() if id}


def covered_lists(player: Player) -> dict[str, Presenter[Any]]:
    """By the id of each list that the player cannot open now, the game that covers it."""
    types = {each.kind: each for each in game_types()}
    covers = Cover.down().filter(army_list__owner=player).select_related("game").order_by("-game__created")
    return {each.army_list_id: types[each.game.kind].present(each.game, player) for each in covers}

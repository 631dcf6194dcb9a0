"""Covers the lists of a game on one device. They all belong to its owner, who could read either side's."""

from typing import Any

from armies.models import ArmyList, Cover
from core.accounts.models import Player
from core.engine import services
from core.engine.game import Rules
from core.engine.game_type import game_types
from core.engine.presenter import Presenter

SIDES = (0, 1)


def cover_lists_in(rules: Rules[Any, Any, Any]) -> None:
    """For a game whose views have `secrets.list_id`. Its covers then follow each action."""

    def follow(acted: services.Acted[Any, Any], **signal: Any) -> None:
        game = acted.game
        if game.kind != rules.kind or not game.one_device:
            return
        sides = () if rules.is_over(acted.after) else SIDES
        brought = {(side, services.view_of(rules, game, side).secrets.list_id) for side in sides}
        covers = Cover.objects.filter(game=game)
        if set(covers.values_list("side", "army_list")) != {each for each in brought if each[1]}:
            covers.delete()
            for side, id in brought:
                if army_list := ArmyList.with_deleted.filter(pk=id).first():
                    Cover.objects.create(game=game, side=side, army_list=army_list)

    services.acted.connect(follow, weak=False)


def covered_lists(player: Player) -> dict[str, Presenter[Any]]:
    """By the id of each list that the player cannot open now, the game that covers it."""
    types = {each.kind: each for each in game_types()}
    covers = Cover.down().filter(army_list__owner=player).select_related("game").order_by("-game__created")
    return {each.army_list_id: types[each.game.kind].present(each.game, player) for each in covers}

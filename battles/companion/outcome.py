"""A battle and its pregame have one result. With no pregame, it goes straight to each list's record."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.rules.game import BATTLE
from battles.companion.rules.state import SIDES, Result, enemy
from battles.companion.starting import sequel_to
from core.engine import endings, live, services
from core.engine.game import Refused
from core.engine.models import Game, Rematch
from core.engine.seats import tell_everyone
from core.engine.services import Acted
from core.text.messages import Message
from pregame.records import keep_record, winner_of
from pregame.rules import state as pregame
from pregame.rules.game import PREGAME
from pregame.rules.result import ConfirmResult, ReportResult, most_lost


@receiver(services.acted)
def hand_back(acted: Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind != BATTLE.kind or acted.after.board.step != "over":
        return
    result = acted.after.board.result
    locked = Game.objects.select_for_update(no_key=True, of=["self"])
    earlier = locked.filter(sequel__battle=acted.game).first()
    if earlier and earlier.abandoned_by is None:
        _report(earlier, result)
    elif earlier and earlier.ending:
        raise Refused(earlier.ending)
    else:
        _keep_records(acted.game, result)


@receiver(services.acted)
def close_after_a_result(acted: Acted[Any, Any], **signal: Any) -> None:
    is_result = acted.game.kind == PREGAME.kind and acted.after.board.step == "over"
    if is_result and (battle := sequel_to(acted.game)):
        endings.close(BATTLE, battle.pk, Message("battle.closed-by-pregame"))


@receiver(endings.stopped)
def follow_a_stop(game: Game, **signal: Any) -> None:
    if game.kind == PREGAME.kind and (battle := sequel_to(game)):
        endings.close(BATTLE, battle.pk, game.closed_because or Message("battle.pregame-ended"))
    elif earlier := Game.objects.filter(sequel__battle=game).first():
        tell_everyone(earlier)


@receiver(post_save, sender=Rematch)
def tell_of_a_rematch(instance: Rematch, **signal: Any) -> None:
    """It is the pregame's, but is asked for under the battle's result."""
    if battle := sequel_to(instance.earlier):
        live.signal(battle.pk, [seat.listener for seat in battle.seated])


def _report(earlier: Game, fought: Result) -> None:
    """Gives the pregame its result. It then keeps the records, and tells its campaign."""
    board = services.view_of(PREGAME, earlier, None).board
    if board.step != "battle":
        if (winner := winner_of(earlier)) != fought.winner:
            if winner is None:
                raise Refused("battle.pregame-drawn")
            raise Refused("battle.pregame-won", winner=earlier.side_names[winner])
        return
    # Units added in the battle can take the losses past what the pregame knows of.
    first, second = (min(fought.units_lost[side], most_lost(board, side)) for side in SIDES)
    result = pregame.Result(fought.winner, (first, second), fought.general_killed)
    services.act(PREGAME, earlier.pk, fought.reported_by, ReportResult(result))
    earlier.refresh_from_db()
    # The computer confirms by itself, and so does a report that matches one already waiting.
    if services.view_of(PREGAME, earlier, None).board.step == "battle":
        services.act(PREGAME, earlier.pk, enemy(fought.reported_by), ConfirmResult(result))


def _keep_records(game: Game, result: Result) -> None:
    names, url = BATTLE_TYPE.present(game, None).full_names, reverse("battles:game", args=[game.pk])
    for side in SIDES:
        outcome = {side: "won", enemy(side): "lost", None: "drawn"}[result.winner]
        seen = services.view_of(BATTLE, game, side)
        army = seen.board.sides[enemy(side)]
        faction = str(army.faction_name or army.name)
        for list_id in seen.secrets.list_id, *seen.secrets.partners_lists:
            keep_record(game, list_id, outcome, names[enemy(side)], faction, url, side)

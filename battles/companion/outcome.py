"""Where a battle's result goes: back to its pregame, or else straight to each list's record."""

from typing import Any

from django.urls import reverse

from battles.companion.rules.game import BATTLE
from battles.companion.rules.state import SIDES, Result, enemy
from battles.companion.views.seating import as_spectator
from pregame.records import keep_record
from pregame.rules import state as pregame
from pregame.rules.game import PREGAME
from pregame.rules.result import ConfirmResult, ReportResult, most_lost
from sengoku.play import running
from sengoku.play.models import Game
from sengoku.play.running import Acted


def hand_back(acted: Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind != BATTLE.kind or acted.after.board.step != "over":
        return
    result = acted.after.board.result
    locked = Game.objects.select_for_update(no_key=True, of=["self"])
    if earlier := locked.filter(sequel__battle=acted.game, abandoned_by=None).first():
        _report(earlier, result)
    else:
        _keep_records(acted.game, result)


def _report(earlier: Game, fought: Result) -> None:
    """The pregame then keeps the records, and tells its campaign. A result already confirmed there stands."""
    board = running.view_of(PREGAME, earlier, None).board
    if board.step != "battle":
        return
    # Units added in the battle can take the losses past what the pregame knows of.
    first, second = (min(fought.units_lost[side], most_lost(board, side)) for side in SIDES)
    result = pregame.Result(fought.winner, (first, second), fought.general_killed)
    running.act(PREGAME, earlier.pk, fought.reported_by, ReportResult(result))
    earlier.refresh_from_db()
    # The computer confirms by itself, and so does a report that matches one already waiting.
    if running.view_of(PREGAME, earlier, None).board.step == "battle":
        running.act(PREGAME, earlier.pk, enemy(fought.reported_by), ConfirmResult(result))


def _keep_records(game: Game, result: Result) -> None:
    names, url = as_spectator(game.spectator_key).shown.names, reverse("battles:game", args=[game.pk])
    for side in SIDES:
        outcome = {side: "won", enemy(side): "lost", None: "drawn"}[result.winner]
        seen = running.view_of(BATTLE, game, side)
        army = seen.board.sides[enemy(side)]
        opponent = f"{names[enemy(side)]} ({army.faction_name or army.name})"
        keep_record(game, seen.secrets.list_id, outcome, opponent, url, side)

"""A battle's page, while it is awaited and ever after."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from campaigns import fights
from campaigns.models import Fight
from campaigns.presenters.page import CampaignPage
from campaigns.presenters.stakes import AFTERMATH, ROUNDS, aftermath, rounds, stakes
from campaigns.presenters.status import battle_status, battle_task
from campaigns.rules import reports
from campaigns.rules.battles import table_feet
from campaigns.rules.state import Battle
from campaigns.rules.times import turn_name


def battle_context(
    page: CampaignPage, serial: int, battles: Sequence[Battle], battle: Battle
) -> dict[str, Any]:
    """What the page shows of one of the `battles` of the turn `serial`."""
    board, side = page.board, page.side
    live = serial == board.serial and battle in board.battles and not battle.applied
    unsettled = live and not battle.outcome
    yours = unsettled and side in reports.awaited(board, battle)
    return {
        "tab": "map" if live else "chronicle",
        "serial": serial,
        "turn": turn_name(serial),
        "battle": battle,
        "status": battle_status(board, battle),
        "task": yours and not board.paused and battle_task(battle),
        "feet": table_feet(board, battle),
        "stakes": unsettled and stakes(board, battle),
        "reports": [report and reports.describe(board, battle, report) for report in battle.reports],
        "limits": [fights.limit(board, battle, index) for index in (0, 1)],
        "date": battle.date and board.when(battle.date),
        "against_computer": any(map(board.run_by_computer, battle.sides)),
        "left_to_dice": not battle.outcome and reports.left_to_dice(board, battle),
        "aftermath": battle.applied and aftermath(battles, battle, page.read_log(serial, serial, AFTERMATH)),
        "rounds": battle.by_dice and rounds(board, battle, page.read_log(serial, serial, ROUNDS)),
        "pregame": _pregame_url(page, serial, battle),
        "can_fight": live and side is not None and fights.can_open(board, battle, side),
    }


def _pregame_url(page: CampaignPage, serial: int, battle: Battle) -> str | None:
    """The two who play the battle's pregame get their own page, and the rest the spectators' link."""
    found = Fight.objects.filter(campaign=page.game.pk, serial=serial, number=battle.number)
    if not (fight := found.filter(pregame__abandoned_by=None).select_related("pregame").first()):
        return None
    if page.player and fight.pregame.seats.filter(player=page.player).exists():
        return reverse("pregame:game", args=[fight.pregame_id])
    return reverse("pregame:watch", args=[fight.pregame.spectator_key])

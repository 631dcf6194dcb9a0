"""What other players wait for from a clan, though the turn does not: raids and contingents."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone

from campaigns.rules import contingents, raids, reports
from campaigns.rules.state import Board
from core.text.messages import Message


def requests(board: Board, clan: int) -> Iterator[tuple[tuple[object, ...], Message, datetime | None]]:
    """Each as a wait's key, task and deadline. The computer's offers come every turn, and are no news."""
    if board.paused:
        return
    for raider, raided in board.raid_offers:
        is_news = raided == clan and not board.run_by_computer(raider)
        if is_news and raider in raids.rivals(board, clan, timezone.now()):
            yield ("raid", raider), Message("campaign.notice.raid-offer", clan=board.clan_name(raider)), None
    for raid in board.open_raids:
        if raid.status != "open" and clan in reports.awaited(board, raid):
            reported = raid.status == "reported"
            code = "campaign.notice.answer-report" if reported else "campaign.notice.settle-dispute"
            yield (raid.number, reported and raid.reports), Message(code, city=raid.city), raid.due
    for battle in board.open_battles:
        if clan not in battle.parties and (host := contingents.would_help(board, battle, clan)) is not None:
            task = Message("campaign.notice.contingent", clan=board.clan_name(host), city=battle.city)
            yield ("contingent", board.serial, battle.number), task, None

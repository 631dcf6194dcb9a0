"""Finds a battle or a raid by the turn in which it was called and its number."""

from itertools import chain

from campaigns import services
from campaigns.models import Turn
from campaigns.rules.state import FIRST_RAID, Battle, Board


def find_battle(campaign_id: str, board: Board, serial: int, number: int) -> Battle | None:
    """It is as it stands, or as its turn left it. A raid that was never fought is not kept."""
    if number < FIRST_RAID:
        battles = services.battles_of(campaign_id, board, serial)
        return next((each for each in battles if each.number == number), None)
    recent = chain(board.raids, *(record.raids for record in board.records))
    if not (raid := next((each for each in recent if each.number == number), None)):
        turn = Turn.objects.filter(
            campaign=campaign_id, content__raids__contains=[{"number": number}]
        ).first()
        raid = next(each for each in turn.record.raids if each.number == number) if turn else None
    return raid if raid and raid.raid_turn == serial else None

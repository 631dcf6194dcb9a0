"""What a campaign is waiting for from each player. It reads only the board, which is open to all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from campaigns.notices.raids import requests
from campaigns.rules import reports, turn
from campaigns.rules.state import Board
from campaigns.rules.times import turn_name
from core.text.messages import Message

TASKS = {
    "gathering": "campaign.notice.muster",
    "muster": "campaign.notice.muster",
    "orders": "campaign.notice.orders",
    "spoils": "campaign.notice.spoils",
    "winter": "campaign.notice.winter",
    "ballot": "campaign.notice.ballot",
}
BATTLE_TASKS = {
    "open": "campaign.notice.fight",
    "reported": "campaign.notice.answer-report",
    "disputed": "campaign.notice.settle-dispute",
}


@dataclass(frozen=True)
class Wait:
    clan: int
    key: tuple[object, ...]  # It stays the same when the deadline moves.
    task: Message
    due: datetime | None


def waits(board: Board, clans: Iterable[int]) -> list[Wait]:
    awaited = () if board.paused else turn.awaited(board)
    clans = list(clans)
    found = [wait for clan in clans if clan in awaited for wait in _waits_for(board, clan)]
    return found + [Wait(clan, *request) for clan in clans for request in requests(board, clan)]


def _waits_for(board: Board, clan: int) -> Iterator[Wait]:
    if board.step != "battles":
        task = _in_turn(board, Message(TASKS[board.step]))
        yield Wait(clan, (board.serial, board.step), task, board.due)
        return
    for battle in board.open_battles:
        if clan in reports.awaited(board, battle):
            # An amended report is a new one to answer.
            key = (board.serial, battle.number, battle.status, battle.status == "reported" and battle.reports)
            task = Message(BATTLE_TASKS[battle.status], city=battle.city)
            meeting = battle.booking.meeting if battle.booking and battle.status == "open" else None
            if meeting:
                task = Message("campaign.notice.fight-at-meeting", city=battle.city, date=board.when(meeting))
            # A change of meeting is news, which a mere extension is not.
            yield Wait(clan, (*key, meeting), _in_turn(board, task), battle.due)


def _in_turn(board: Board, task: Message) -> Message:
    if board.step == "ballot" or not board.serial:
        return task
    return Message("campaign.notice.in-turn", turn=turn_name(board.serial), task=task)

"""Whose move it is, and by when."""

from typing import NamedTuple

from campaigns.rules import queue, reports
from campaigns.rules.clock import next_due
from campaigns.rules.gathering import LEAST_PLAYERS
from campaigns.rules.seats import free_clans
from campaigns.rules.stand_ins import may_judge
from campaigns.rules.state import Battle, Board, View
from campaigns.rules.times import turn_phrase
from campaigns.rules.turn import awaited
from core.text.messages import Message


class Progress(NamedTuple):
    yours: bool
    text: Message
    due: Message | None = None
    defaults: tuple[Message, ...] = ()  # What the deadline does for whoever has not answered.


def progress(seen: View) -> Progress:
    board, kyoto = seen.board, seen.board.map.kyoto
    waiting, due = awaited(board), next_due(board)
    if board.paused:
        return Progress(False, Message("campaign.status.paused", until=board.when(board.paused[1])))
    if board.step == "over":
        shogun = tuple(map(board.clan_name, board.shogun))
        return Progress(False, Message("campaign.status.over", clans=shogun))
    yours, step = seen.viewer in waiting, board.step.replace("gathering", "muster")
    if yours and step == "battles":
        battle = next(each for each in board.open_battles if seen.viewer in reports.awaited(board, each))
        text, due = battle_task(battle), battle.due
    elif yours and queue.in_force(seen):
        text = Message("campaign.your-move.queued")
    elif yours:
        text = Message(f"campaign.your-move.{step}", kyoto=kyoto)
    elif board.step == "gathering" and free_clans(board):
        enough = len(board.position.players) >= LEAST_PLAYERS
        code = "campaign.waiting.organiser" if enough else "campaign.waiting.players"
        yours = enough and seen.is_organiser
        text = Message("campaign.your-move.begin" if yours else code)
    elif waiting:
        clans = tuple(_awaited_name(board, side) for side in waiting)
        text = Message(f"campaign.waiting.{step}", clans=clans, kyoto=kyoto)
    else:
        text = Message("campaign.waiting.deadline")
    defaults = [] if board.step in ("gathering", "battles") else [Message(f"campaign.default.{step}")]
    if set(waiting) & set(board.vacant):
        defaults.append(Message("campaign.default.computer"))
    return Progress(yours, text, board.when(due) if due else None, tuple(defaults))


def dropped_orders(seen: View) -> list[Message]:
    return [
        Message("campaign.queue.dropped-march", city=order.march, turn=turn_phrase(order.serial))
        if order.march
        else Message("campaign.queue.dropped-hold", turn=turn_phrase(order.serial))
        for order in seen.secrets.dropped
        if not seen.board.shogun
    ]


def _awaited_name(board: Board, side: int) -> str | Message:
    clan = board.clan_name(side)
    return Message("campaign.new-player-of", clan=clan) if side in board.vacant else clan


def battle_task(battle: Battle) -> Message:
    return Message(f"campaign.your-move.{battle.status}", city=battle.city)


def battle_status(board: Board, battle: Battle) -> Message:
    if battle.outcome:
        code = "campaign.status.by-dice" if battle.by_dice else "campaign.status.settled"
        return Message(code, outcome=reports.describe(board, battle, battle.outcome))
    if board.paused:
        # Its deadline moves when the pause ends, so there is no date to give.
        return Message(f"campaign.paused.{'dice' if reports.left_to_dice(board, battle) else battle.status}")
    due = board.when(battle.due)
    if battle.status == "disputed" and not may_judge(board, battle, board.organiser):
        code = "campaign.status.jury" if reports.jurors(board, battle) else "campaign.status.no-jury"
        return Message(code, due=due)
    if battle.status == "open" and battle.date and len(battle.date_agreed_by) == 2:
        return Message("campaign.status.dated", date=board.when(battle.date), due=due)
    if battle.status == "open" and battle.booking and battle.booking.meeting:
        return Message("campaign.status.booked", date=board.when(battle.booking.meeting), due=due)
    return Message(f"campaign.status.{battle.status}", due=due)

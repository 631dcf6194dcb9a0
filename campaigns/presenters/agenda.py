"""What a member plays at the next meeting that they attend, or how they can get a game."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from campaigns.rules import meetings, raids
from campaigns.rules.nights import Attendee, Meeting
from campaigns.rules.state import Battle, Board
from core.text.messages import Message


class Item(NamedTuple):
    text: Message
    path: str | None = None  # From the campaign's page.
    is_game: bool = False


class Agenda(NamedTuple):
    start: datetime | None  # None for a player who is expected at no meeting.
    heading: Message
    items: list[Item]

    @property
    def has_raid(self) -> bool:
        return any(item.text.code == "campaign.agenda.raid" for item in self.items)


def agenda(board: Board, player: int, now: datetime) -> Agenda | None:
    ahead = [meeting for meeting in board.meetings if now < meeting.start + meetings.MEETING_LENGTH]
    if not ahead or not board.serial or board.paused:
        return None
    attended = ((each, person) for each in ahead for person in each.attendees if person.player == player)
    if not (found := next(attended, None)):
        return Agenda(None, Message("campaign.agenda.not-expected"), [])
    meeting, person = found
    at = meeting.start.astimezone(ZoneInfo(board.times.zone)).isoformat(timespec="minutes")
    heading = Message("campaign.agenda.meeting", at=at)
    items = list(_games(board, meeting, person)) or list(_ways_to_a_game(board, meeting, person, now))
    return Agenda(meeting.start, heading, items)


def _games(board: Board, meeting: Meeting, person: Attendee) -> Iterator[Item]:
    for battle in meetings.unfought(board):
        side = next((side for side in battle.parties if meetings.may_play(board, person, battle, side)), None)
        if side is None or not meetings.same_day(board, meeting.start, meetings.night_of(battle)):
            continue
        if side in battle.sides:
            code = "campaign.agenda.raid" if battle.is_raid else "campaign.agenda.battle"
            other = battle.enemy_of(side)
        else:
            code = "campaign.agenda.contingent"
            other = next(each.helps for each in battle.contingents if each.clan == side)
        text = Message(code, city=battle.city, clan=board.clan_name(side), other=board.clan_name(other))
        yield Item(text, _path(board, battle), is_game=True)


def _ways_to_a_game(board: Board, meeting: Meeting, person: Attendee, now: datetime) -> Iterator[Item]:
    """A game that could be brought to that night, a raid, or failing those whatever is left."""
    items = []
    for battle in meetings.unfought(board):
        if not battle.is_raid and any(
            meetings.may_play(board, person, battle, side) for side in battle.sides
        ):
            night = meetings.night_of(battle)
            code = "campaign.agenda.other-night" if night else "campaign.agenda.no-night"
            text = Message(code, city=battle.city, date=board.when(night or battle.due))
            items.append(Item(text, _path(board, battle)))
    free = [
        board.clan_name(other)
        for side in person.sides[:1]
        for other in raids.rivals(board, side, now)
        if meetings.can_meet(board, meeting, side, other)
    ]
    if free:
        yield Item(Message("campaign.agenda.offer-raid", clans=tuple(free[:3])), "#raids")
    elif board.step == "orders":
        yield Item(Message("campaign.agenda.march"))
    else:
        yield Item(Message("campaign.agenda.nothing"))
    yield from items


def _path(board: Board, battle: Battle) -> str:
    return f"battles/{battle.raid_turn or board.serial}-{battle.number}/"

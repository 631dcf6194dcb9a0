"""Keeps each campaign's copy of its club's next meetings true, which is what moves its battles' dates."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.rules import meetings
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.nights import Attendee, Meeting, Part
from campaigns.rules.state import CLOCK, Board, View
from campaigns.seating import people
from campaigns.services import board_of
from clubs.attendance import Attendance, upcoming
from clubs.models import Club
from core.engine import services as engine
from core.engine.models import Game
from core.engine.services import Acted

# The longest wait for a battle, and after it a monthly member's next meeting.
HORIZON = 2 * meetings.LONGEST_WAIT
MOST_MEETINGS = 45  # Six weeks of a club that meets daily.


def on_action(acted: Acted[Any, View], **signal: Any) -> None:
    """Follows open actions only. After a secret one, a refreshed copy would signal it to everybody."""
    if acted.game.kind != CAMPAIGN.kind or isinstance(acted.action, meetings.CopyMeetings):
        return
    before, after = acted.before.board, acted.after.board
    if replace(before, ready=after.ready) != after:
        copy(acted.game, acted.now)


def on_meetings_changed(club: Club, **signal: Any) -> None:
    for id in club.campaigns.order_by("pk").values_list("pk", flat=True):
        # The sender may hold another campaign's lock, so to wait for this one now could deadlock.
        if not _copy_to(id, skip_locked=True):
            transaction.on_commit(partial(_copy_to, id), robust=True)


@transaction.atomic
def _copy_to(id: str, skip_locked: bool = False) -> bool:
    game = Game.objects.select_for_update(skip_locked=skip_locked, no_key=True).filter(pk=id).first()
    if game:
        copy(game, timezone.now())
    return game is not None


def copy(game: Game, now: datetime) -> None:
    """Brings a locked campaign's copy up to date."""
    board = board_of(game)
    if board.shogun or not engine.is_running(game):
        return
    club = Club.objects.get(campaigns=game.pk)
    ahead = [each for each in upcoming(club, now) if each.meeting.starts <= now + HORIZON][:MOST_MEETINGS]
    stand_ins = _stand_ins(game, board) if ahead else {}
    found = tuple(_meeting(game, board, each, stand_ins) for each in ahead)
    if found != board.meetings:
        engine.run_action(CAMPAIGN, game, CLOCK, meetings.CopyMeetings(found), now=now)


def _stand_ins(game: Game, board: Board) -> dict[Part, int | None]:
    """The player who stands in for each part that has one."""
    return {
        meetings.part(board, battle, each.side): seat.player_id
        for battle in meetings.unfought(board)
        for each in battle.stand_ins
        for seat in people.fighters(game, board, each.side, battle)
    }


def _meeting(game: Game, board: Board, expected: Attendance, stand_ins: dict[Part, int | None]) -> Meeting:
    start, sides = expected.meeting.starts, defaultdict(list)
    for side in board.position.in_play:
        absence = board.absence(side)
        is_back = absence and absence.until <= start
        for seat in people.players_of(game, board, side) if is_back else people.fighters(game, board, side):
            sides[seat.player_id].append(side)
    attendees, involved = [], {*sides, *stand_ins.values(), *(seat.player_id for seat in game.seated)}
    for player in sorted(expected.players & involved):
        own = tuple(part for part, stand_in in stand_ins.items() if stand_in == player)
        relieved = tuple(part for part in stand_ins if part[2] in sides[player])
        attendees.append(Attendee(player, tuple(sides[player]), own, relieved))
    return Meeting(start, tuple(attendees))

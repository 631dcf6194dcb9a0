"""What a campaign posts to Discord: its log as it happens, each turn's gazette, and pings for the late."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.gazette.daimyo import DEATHS
from campaigns.gazette.headlines import DEALINGS
from campaigns.gazette.issue import Issue
from campaigns.notices.waits import Wait, waits
from campaigns.rules.state import Board
from campaigns.rules.turn import awaited
from campaigns.seating import people
from campaigns.services import board_of
from clubs.models import Member
from core.engine.context import Event
from core.engine.models import Game
from core.notices.models import Notice
from core.text.messages import Message

# How long before a deadline to remind: the first that leaves half as long again before the reminder.
LEADS = (timedelta(hours=24), timedelta(hours=3))
# The kinds of event that an issue's headlines or its map tell, and the dice behind them.
IN_THE_GAZETTE = {
    *DEATHS,
    *("muster", "march", "hold", "crossing", "sally", "stands-siege", "rank", "roll-off", "roll-off-tie"),
    *("ninja", "battle", "round", "flight", "result", "losses", "back-inside", "retreat", "destroyed"),
    *("city", "siege", "capital", "out", "starved", "quarters", "shogun", "rally", "contingent"),
    "raid-round",
}
RAID_RESULTS = ("campaign.raid.won", "campaign.raid.drawn")


def notices(game: Game, before: Board, after: Board, events: Sequence[Event]) -> list[Notice]:
    """An issue for each turn that has just ended, and then whatever it leaves untold."""
    ended = [record.serial for record in after.records if record not in before.records]
    found = [_gazette(Issue(game, after, serial)) for serial in ended]
    lines = [_line(after, each) for each in events if not (each.chapter in ended and _is_in_gazette(each))]
    if not after.paused and (clans := awaited(after)):
        lines.append(Message("campaign.notice.waiting-for", clans=tuple(map(after.clan_name, clans))))
    missed = any(event.message.code == "campaign.deadline.passed" for event in events)
    late = _discord_ids(game, awaited(before)) if missed else ()
    return [*found, _notice(game, after, lines, late)] if lines else found


def deadlines(board: Board) -> set[datetime]:
    return {wait.due for wait in _waits(board) if wait.due}


def reminder_times(game: Game, board: Board) -> list[datetime]:
    if not _discord_ids(game, range(len(board.position.clans))):
        return []
    return times_to_remind(_waits(board))


def times_to_remind(awaiting: Sequence[Wait]) -> list[datetime]:
    now, dues = timezone.now(), {wait.due for wait in awaiting if wait.due}
    leads = {due: [lead for lead in LEADS if due - now > lead * 1.5] for due in dues}
    return [due - fitting[0] for due, fitting in leads.items() if fitting]


def reminder(game: Game, board: Board, at: datetime) -> Notice | None:
    """The ping that was planned for that time, if anybody who asked for one is still awaited."""
    late = [
        each for each in _waits(board) if each.due and each.due - at in LEADS and each.due > timezone.now()
    ]
    if not (ids := _discord_ids(game, {wait.clan for wait in late})):
        return None
    return _notice(game, board, [task_line(board, wait) for wait in late], ids)


def task_line(board: Board, wait: Wait) -> Message:
    clan = board.clan_name(wait.clan)
    if wait.due is None:
        return Message("campaign.notice.task", clan=clan, task=wait.task)
    return Message("campaign.notice.task-due", clan=clan, task=wait.task, due=board.when(wait.due))


def _waits(board: Board) -> list[Wait]:
    return waits(board, board.people)


def _notice(game: Game, board: Board, lines: Sequence[Message], mentions: tuple[str, ...]) -> Notice:
    return Notice(board.name, tuple(lines), reverse("campaigns:game", args=[game.pk]), mentions=mentions)


def _gazette(issue: Issue) -> Notice:
    items = tuple(Message("gazette.item", title=each.title, details=each.details) for each in issue.headlines)
    path = reverse("campaigns:watch_turn", args=[issue.game.spectator_key, issue.serial])
    return Notice(issue.title, items, path, picture=str(issue.serial), thread_name=issue.board.name)


def _is_in_gazette(event: Event) -> bool:
    code = event.message.code
    return event.kind in IN_THE_GAZETTE or code in DEALINGS or code in RAID_RESULTS


def _discord_ids(game: Game, clans: Collection[int]) -> tuple[str, ...]:
    board = board_of(game)
    players = [seat.player_id for side in clans for seat in people.fighters(game, board, side)]
    members = Member.objects.filter(club__campaigns=game.pk, player__in=players).exclude(discord_id="")
    return tuple(dict.fromkeys(members.values_list("discord_id", flat=True)))


def _line(board: Board, event: Event) -> Message:
    line = event.message
    if event.side is not None:
        line = Message(line.code, **line.params, who=board.clan_name(event.side))
    faces = tuple(die.face for die in event.dice)
    return Message("campaign.notice.rolled", event=line, faces=faces) if faces else line

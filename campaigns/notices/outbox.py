"""Turns what happens in a campaign into notices. It reads the public board and log, and never the action."""

import logging
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.urls import reverse

from campaigns.notices.topic import clans_of, plan_reminders, public_board, topic_of
from campaigns.notices.waits import waits
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Board
from campaigns.rules.turn import awaited
from core.accounts.models import Player
from core.engine.context import Event
from core.engine.game import Refused
from core.engine.log import entry_for
from core.engine.models import Game
from core.engine.seats import locked_game, tell_everyone
from core.engine.services import Acted
from core.notices import posts, subscriptions
from core.notices.models import Notice, Subscription
from core.runtime.jobs import describe_safely
from core.text.messages import Message

log = logging.getLogger(__name__)


def on_action(acted: Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind != CAMPAIGN.kind:
        return
    before, after, events = acted.before.board, acted.after.board, acted.events
    if before == after and not events:
        return
    try:
        with transaction.atomic():
            _queue_mail(acted.game, acted.side, before, after, events)
            if events:
                _queue_post(acted.game, after, events)
    except Exception as error:
        log.error("Campaign %s went on without its notices: %s", acted.game.pk, describe_safely(error))


@transaction.atomic
def subscribe(game: Game, player: Player, address: str, origin: str) -> None:
    """Lock the campaign first, so that it cannot be deleted meanwhile and leave the address behind."""
    subscriptions.subscribe(topic_of(locked_game(game.pk).pk), player, address, origin)


@transaction.atomic
def set_webhook(game: Game, player: Player, path: str | None, origin: str) -> None:
    """Set the campaign's Discord webhook, or clear it with None, and say so in the log."""
    game = locked_game(game.pk)
    board = public_board(game)
    if not game.seats.filter(side=board.organiser, player=player).exists():
        raise Refused("campaign.notice.organiser-only")
    if posts.set_webhook(topic_of(game.pk), path, origin):
        message = Message("campaign.organiser.discord-on" if path else "campaign.organiser.discord-off")
        event = Event(message, board.organiser, chapter=board.serial)
        entry_for(game, event).save()
        tell_everyone(game)
        _queue_post(game, board, [event])


def _queue_mail(game: Game, actor: int, before: Board, after: Board, events: Sequence[Event]) -> None:
    for subscription in Subscription.objects.filter(topic=topic_of(game.pk)):
        if not (clans := clans_of(game, subscription)):
            subscription.delete()
            continue
        old, new = waits(before, clans), waits(after, clans)
        if not subscription.confirmed or old == new:
            continue
        plan_reminders(subscription, new)
        fresh = {wait.key for wait in new} - {wait.key for wait in old}
        # Whoever takes back their own "ready" needs no telling.
        own_doing = actor in clans and _stage(before) == _stage(after)
        if (fresh and not own_doing) or (new and any(event.kind in ("grace", "clock") for event in events)):
            subscription.mails.create()


def _stage(board: Board) -> tuple[object, ...]:
    return board.serial, board.step, len(board.battles)


def _queue_post(game: Game, board: Board, events: Sequence[Event]) -> None:
    lines = [_line(board, event) for event in events]
    if not board.paused and (late := awaited(board)):
        lines.append(Message("campaign.notice.waiting-for", clans=tuple(map(board.clan_name, late))))
    posts.queue(
        topic_of(game.pk), Notice(board.name, tuple(lines), reverse("campaigns:game", args=[game.pk]))
    )


def _line(board: Board, event: Event) -> Message:
    line = event.message
    if event.side is not None:
        line = Message(line.code, **line.params, who=board.clan_name(event.side))
    faces = tuple(die.face for die in event.dice)
    return Message("campaign.notice.rolled", event=line, faces=faces) if faces else line

"""Turns what happens in a campaign into notices. It reads the public board and log, and never the action."""

import logging
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from campaigns.notices import channel
from campaigns.notices.topic import clans_of, plan_reminders, topic_of
from campaigns.notices.waits import waits
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Board
from campaigns.services import board_of
from clubs.locking import lock
from clubs.models import Member
from core.accounts.models import Player
from core.engine.context import Event
from core.engine.game import Refused
from core.engine.log import entry_for
from core.engine.models import Game
from core.engine.seats import locked_game, tell_everyone
from core.engine.services import Acted
from core.notices import posts, subscriptions
from core.notices.models import Subscription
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
            _queue_posts(acted.game, before, after, events)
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
    board = board_of(game)
    if not game.seats.filter(side=board.organiser, player=player).exists():
        raise Refused("campaign.notice.organiser-only")
    if posts.set_webhook(topic_of(game.pk), path, origin):
        message = Message("campaign.organiser.discord-on" if path else "campaign.organiser.discord-off")
        event = Event(message, board.organiser, chapter=board.serial)
        entry_for(game, event).save()
        tell_everyone(game)
        _queue_posts(game, board, board, [event])
        _plan_pings(game, board)


@transaction.atomic
def set_ping(member: Member, discord_id: str) -> None:
    """Ask for pings in each of the club's campaigns, or stop them with an empty ID."""
    lock(member.club_id)
    Member.objects.filter(pk=member.pk).update(discord_id=discord_id)
    for game in Game.objects.filter(campaign__club=member.club_id, pk__in=member.player.seats.values("game")):
        _plan_pings(game, board_of(game))


def _queue_mail(game: Game, actor: int, before: Board, after: Board, events: Sequence[Event]) -> None:
    for subscription in Subscription.objects.filter(topic=topic_of(game.pk)):
        if not (clans := clans_of(game, subscription)):
            subscription.delete()
            continue
        # All that a clan owes is news to its new deputy, and to its player who is back.
        kept = [clan for clan in clans if bool(before.absence(clan)) == bool(after.absence(clan))]
        old, new = waits(before, kept), waits(after, clans)
        if not subscription.confirmed or old == new:
            continue
        plan_reminders(subscription, new)
        fresh = {(wait.clan, wait.key) for wait in new} - {(wait.clan, wait.key) for wait in old}
        # Whoever takes back their own "ready" needs no telling.
        own_doing = actor in clans and (actor in kept or not after.absence(actor))
        own_doing &= _stage(before) == _stage(after)
        if (fresh and not own_doing) or (new and any(event.kind in ("grace", "clock") for event in events)):
            subscription.mails.create()


def _stage(board: Board) -> tuple[object, ...]:
    return board.serial, board.step, len(board.battles)


def _queue_posts(game: Game, before: Board, after: Board, events: Sequence[Event]) -> None:
    if not posts.is_posted(topic := topic_of(game.pk)):
        return
    if public := [event for event in events if event.audience is None]:
        for notice in channel.notices(game, before, after, public):
            posts.queue(topic, notice)
    if channel.deadlines(before) != channel.deadlines(after):
        _plan_pings(game, after)


def _plan_pings(game: Game, board: Board) -> None:
    if posts.is_posted(topic := topic_of(game.pk)):
        posts.plan_reminders(topic, channel.reminder_times(game, board))

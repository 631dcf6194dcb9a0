"""Turns an action into notices. It reads the public boards and the log, and never the deed."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.notices import posts
from campaigns.notices.models import Letter, Subscription, Webhook
from campaigns.notices.waits import Wait, waits
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Board
from core.engine.game import Event
from core.engine.models import Game
from core.engine.running import Acted
from core.runtime.jobs import without_values

# How long before a deadline to remind: the first that leaves half as long again before the reminder.
LEADS = (timedelta(hours=24), timedelta(hours=3))

log = logging.getLogger(__name__)


def write(acted: Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind != CAMPAIGN.kind or (acted.before == acted.after and not acted.events):
        return
    before, after = acted.before.board, acted.after.board
    try:
        with transaction.atomic():
            _write_letters(acted.game, acted.seat, before, after, acted.events)
            if acted.events and (
                hook := Webhook.objects.exclude(path="").filter(campaign=acted.game.pk).first()
            ):
                posts.write(hook, after, acted.events)
    except Exception as error:
        log.error("Campaign %s went on without its notices: %s", acted.game.pk, without_values(error))


def plan_reminders(subscription: Subscription, awaiting: Sequence[Wait]) -> None:
    subscription.letters.filter(kind=Letter.Kind.REMINDER).delete()
    for due in {wait.due for wait in awaiting if wait.due}:
        if lead := next((lead for lead in LEADS if due - timezone.now() > lead * 1.5), None):
            subscription.letters.create(kind=Letter.Kind.REMINDER, due=due - lead)


def _write_letters(game: Game, actor: int, before: Board, after: Board, events: Sequence[Event]) -> None:
    subscriptions = list(Subscription.objects.filter(campaign=game.pk))
    holders = list(game.seats.values_list("number", "player")) if subscriptions else []
    for subscription in subscriptions:
        seats = [seat for seat, player in holders if player == subscription.player_id]
        if not seats:
            subscription.delete()
            continue
        old, new = ([wait for seat in seats for wait in waits(board, seat)] for board in (before, after))
        if not subscription.confirmed or old == new:
            continue
        plan_reminders(subscription, new)
        fresh = {wait.matter for wait in new} - {wait.matter for wait in old}
        # Whoever takes back their own "ready" needs no telling.
        own_doing = actor in seats and _stage(before) == _stage(after)
        if (fresh and not own_doing) or (new and any(event.kind in ("grace", "clock") for event in events)):
            subscription.letters.create(kind=Letter.Kind.WAITING)


def _stage(board: Board) -> tuple[object, ...]:
    return board.serial, board.step, len(board.battles)

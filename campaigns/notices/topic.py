"""A campaign as a topic of notices: what its mail says, and when to remind."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.gazette.issue import Issue
from campaigns.models import Campaign
from campaigns.notices.channel import reminder, task_line, times_to_remind
from campaigns.notices.waits import Wait, waits
from campaigns.rules.state import Board
from campaigns.seating import people
from campaigns.services import board_of
from core.engine.models import Game
from core.engine.seats import locked_game
from core.notices import topics
from core.notices.models import Mail, Notice, Subscription
from core.text.messages import Message

KIND = "campaign"


class CampaignTopic(topics.TopicKind):
    page_title = _("Campaign mail")
    confirmation_mail = _(
        "Someone asked for this address to be told when a Sengoku campaign is waiting for them."
    )
    before_confirming = _(
        "Confirm it to get a mail when the campaign starts waiting for you, "
        "a reminder before the deadline, and word of unread letters."
    )
    after_confirming = _(
        "You will get a mail when the campaign starts waiting for you, "
        "a reminder before the deadline, and word of unread letters."
    )

    def describe(self, topic: str) -> dict[str, str]:
        return {"campaign": board_of(Game.objects.get(pk=_game_id(topic))).name}

    def on_confirmed(self, subscription: Subscription) -> None:
        game = locked_game(_game_id(subscription.topic))
        plan_reminders(subscription, waits(board_of(game), clans_of(game, subscription)))

    def current_notice(self, subscription: Subscription, is_reminder: bool) -> Notice | None:
        """Read the board afresh, so that a late mail never tells of a turn that is over."""
        game = Game.objects.get(pk=_game_id(subscription.topic))
        board = board_of(game)
        if not (
            lines := tuple(task_line(board, wait) for wait in waits(board, _runs(game, board, subscription)))
        ):
            return None
        code = "campaign.notice.reminder" if is_reminder else "campaign.notice.subject"
        return Notice(Message(code, campaign=board.name), lines, reverse("campaigns:game", args=[game.pk]))

    def reminder_post(self, topic: str, due: datetime) -> Notice | None:
        game = Game.objects.get(pk=_game_id(topic))
        return reminder(game, board_of(game), due)

    def picture(self, topic: str, name: str) -> bytes:
        game = Game.objects.get(pk=_game_id(topic))
        return Issue(game, board_of(game), int(name)).png()


topics.KINDS[KIND] = CampaignTopic()


def topic_of(campaign_id: str) -> str:
    return f"{KIND}/{campaign_id}"


def on_delete(instance: Campaign, **signal: Any) -> None:
    topics.forget(topic_of(instance.pk))


def clans_of(game: Game, subscription: Subscription) -> list[int]:
    return list(game.seats.filter(player=subscription.player_id).values_list("side", flat=True))


def plan_reminders(subscription: Subscription, awaiting: Sequence[Wait]) -> None:
    subscription.mails.filter(kind=Mail.Kind.REMINDER).delete()
    for due in times_to_remind(awaiting):
        subscription.mails.create(kind=Mail.Kind.REMINDER, due=due)


def _runs(game: Game, board: Board, subscription: Subscription) -> list[int]:
    """The reader's clans, but for one that they have left to a deputy."""
    return [
        side
        for side in clans_of(game, subscription)
        if any(seat.player_id == subscription.player_id for seat in people.fighters(game, board, side))
    ]


def _game_id(topic: str) -> str:
    return topic.removeprefix(f"{KIND}/")

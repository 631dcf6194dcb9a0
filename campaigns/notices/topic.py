"""A campaign as a topic of notices: what its mail says, and when to remind."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.notices.waits import Wait, waits
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Board
from core.engine.models import Game
from core.engine.seats import locked_game
from core.engine.services import view_of
from core.notices import topics
from core.notices.models import Mail, Notice, Subscription
from core.text.messages import Message

KIND = "campaign"
# How long before a deadline to remind: the first that leaves half as long again before the reminder.
LEADS = (timedelta(hours=24), timedelta(hours=3))


class CampaignTopic(topics.TopicKind):
    page_title = _("Campaign mail")
    confirmation_mail = _(
        "Someone asked for this address to be told when a Sengoku campaign is waiting for them."
    )
    before_confirming = _(
        "Confirm it to get a mail when the campaign starts waiting for you, "
        "and a reminder before the deadline."
    )
    after_confirming = _(
        "You will get a mail when the campaign starts waiting for you, and a reminder before the deadline."
    )

    def describe(self, topic: str) -> dict[str, str]:
        return {"campaign": public_board(Game.objects.get(pk=_game_id(topic))).name}

    def on_confirmed(self, subscription: Subscription) -> None:
        game = locked_game(_game_id(subscription.topic))
        plan_reminders(subscription, waits(public_board(game), clans_of(game, subscription)))

    def current_notice(self, subscription: Subscription, is_reminder: bool) -> Notice | None:
        """Read the board afresh, so that a late mail never tells of a turn that is over."""
        game = Game.objects.get(pk=_game_id(subscription.topic))
        board = public_board(game)
        if not (lines := tuple(_line(board, wait) for wait in waits(board, clans_of(game, subscription)))):
            return None
        code = "campaign.notice.reminder" if is_reminder else "campaign.notice.subject"
        return Notice(Message(code, campaign=board.name), lines, reverse("campaigns:game", args=[game.pk]))


topics.KINDS[KIND] = CampaignTopic()


def topic_of(campaign_id: str) -> str:
    return f"{KIND}/{campaign_id}"


def on_delete(instance: Campaign, **signal: Any) -> None:
    topics.forget(topic_of(instance.pk))


def public_board(game: Game) -> Board:
    return view_of(CAMPAIGN, game, None).board


def clans_of(game: Game, subscription: Subscription) -> list[int]:
    return list(game.seats.filter(player=subscription.player_id).values_list("side", flat=True))


def plan_reminders(subscription: Subscription, awaiting: Sequence[Wait]) -> None:
    subscription.mails.filter(kind=Mail.Kind.REMINDER).delete()
    for due in {wait.due for wait in awaiting if wait.due}:
        if lead := next((lead for lead in LEADS if due - timezone.now() > lead * 1.5), None):
            subscription.mails.create(kind=Mail.Kind.REMINDER, due=due - lead)


def _game_id(topic: str) -> str:
    return topic.removeprefix(f"{KIND}/")


def _line(board: Board, wait: Wait) -> Message:
    clan = board.clan_name(wait.clan)
    if wait.due is None:
        return Message("campaign.notice.task", clan=clan, task=wait.task)
    return Message("campaign.notice.task-due", clan=clan, task=wait.task, due=board.when(wait.due))

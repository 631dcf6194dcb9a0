"""A topic is any string. The part before its first slash is its kind, which an app may register."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _

from core.notices.models import Notice, Post, Subscription, Webhook


class TopicKind:
    """How one kind of topic's mail and posts are described and kept up to date. The defaults suit any."""

    page_title = _("Mail")
    confirmation_mail = _("Someone asked for notices from Sengoku to be sent to this address.")
    before_confirming = _("Confirm it to get the notices that you asked for.")
    after_confirming = _("You will get the notices that you asked for.")

    def describe(self, topic: str) -> dict[str, str]:
        """Name the topic in a player's download of their data."""
        return {"topic": topic}

    def on_confirmed(self, subscription: Subscription) -> None:
        """Run in the transaction that confirms an address, before the subscription's row is changed."""

    def current_notice(self, subscription: Subscription, is_reminder: bool) -> Notice | None:
        """Return what a mail that was queued without a notice should say now, or None to drop it."""
        return None

    def reminder_post(self, topic: str, due: datetime) -> Notice | None:
        """Return what the post that was planned for that time should say now, or None to drop it."""
        return None

    def picture(self, topic: str, name: str) -> bytes | None:
        """Draw a notice's picture, as a PNG."""
        return None


KINDS: dict[str, TopicKind] = {}


def kind_of(topic: str) -> TopicKind:
    return KINDS.get(topic.partition("/")[0], TopicKind())


def forget(topic: str) -> None:
    """Delete a topic's subscriptions, its webhook and all that waits to be sent."""
    for model in Subscription, Webhook, Post:
        model.objects.filter(topic=topic).delete()

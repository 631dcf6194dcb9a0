from dataclasses import dataclass

from django.db import models
from django.utils import timezone
from django.utils.translation import get_language
from pydantic import TypeAdapter

from core.accounts.models import Player, new_token
from core.fields import DataclassField, MessageField
from core.text.messages import Message

TOPIC_LENGTH = 100


@dataclass(frozen=True)
class Notice:
    """What a mail or a post says. Its messages are worded when it is sent, and its strings go as they are."""

    subject: Message | str
    lines: tuple[Message | str, ...]
    path: str = ""  # The page that it links to.
    # These three are for Discord.
    picture: str = ""  # What its topic is asked to draw.
    mentions: tuple[str, ...] = ()  # The user IDs to ping.
    thread_name: str = ""  # For a thread that it begins in a forum, if not its subject.


class NoticeField(DataclassField):
    adapter = TypeAdapter(Notice)


class Subscription(models.Model):
    """A player's request for mail. It is not unique, since an account may take over a guest who has one."""

    topic = models.CharField(max_length=TOPIC_LENGTH, db_index=True)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="subscriptions")
    address = models.EmailField()
    # The key goes only into the mail, so whoever has it reads that mailbox.
    key = models.CharField(max_length=32, unique=True, default=new_token)
    confirmed = models.BooleanField(default=False)
    origin = models.TextField()  # The site's address, as the player reached it.
    language = models.CharField(max_length=16, default=get_language)  # That of the page that asked for it.
    error = MessageField(null=True, blank=True)


class ConfirmationRequest(models.Model):
    """A request to confirm an address. It is kept for a day, so that requests can be counted."""

    mailbox = models.CharField(max_length=32)  # A digest.
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Mail(models.Model):
    """A mail in the outbox. Without a notice of its own, it gets its topic's current one when it is sent."""

    class Kind(models.TextChoices):
        CONFIRM = "confirm"
        NOTICE = "notice"
        REMINDER = "reminder"

    # With a constraint, a player who stopped their mail as a turn resolved would fail the turn's commit.
    subscription = models.ForeignKey(
        Subscription, on_delete=models.CASCADE, related_name="mails", db_constraint=False
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTICE)
    notice = NoticeField(null=True, blank=True)
    due = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)


class Webhook(models.Model):
    """A topic's Discord channel."""

    topic = models.CharField(max_length=TOPIC_LENGTH, unique=True)
    # Whoever has the path can post to the channel. It is empty once Discord has disowned it.
    path = models.TextField(blank=True)
    origin = models.TextField()
    thread = models.TextField(blank=True, default="")  # In a forum channel, the thread that it began.
    # Nothing is posted before this: a process is posting, or Discord asked for a wait, or it has failed.
    free_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    error = MessageField(null=True, blank=True)


class Post(models.Model):
    """A notice in the outbox of a topic's Discord channel. It outlives a webhook that is replaced."""

    topic = models.CharField(max_length=TOPIC_LENGTH, db_index=True)
    # A reminder has no notice until it is due, when its topic is asked for one.
    notice = NoticeField(null=True, blank=True)
    due = models.DateTimeField(null=True, blank=True)
    parts_sent = models.PositiveSmallIntegerField(default=0)  # A long notice takes several messages.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

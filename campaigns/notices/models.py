from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from core.accounts.models import Player, new_token


class Subscription(models.Model):
    """A player's wish for mail. Not unique, since an account may take over a guest who has one too."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="subscriptions")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="subscriptions")
    address = models.EmailField()
    # It goes only into the mail, so whoever has it reads that mailbox.
    key = models.CharField(max_length=32, unique=True, default=new_token)
    confirmed = models.BooleanField(default=False)
    origin = models.TextField()  # The site's address, as the player reached it.
    trouble = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Asking(models.Model):
    """A request to confirm an address, remembered for a day so that they can be counted."""

    mailbox = models.CharField(max_length=32)  # A digest.
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"asking {self.pk}"


class Letter(models.Model):
    """A mail to send. It is worded when it is sent, so a late one never tells of a turn that is over."""

    class Kind(models.TextChoices):
        CONFIRM = "confirm"
        WAITING = "waiting"
        REMINDER = "reminder"

    # With a constraint, a player who stopped their mail as a turn resolved would fail the turn's commit.
    subscription = models.ForeignKey(
        Subscription, on_delete=models.CASCADE, related_name="letters", db_constraint=False
    )
    kind = models.CharField(max_length=10, choices=Kind)
    due = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} letter {self.pk}"


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="webhook")
    # Whoever has it can post to the channel. It is empty once Discord has disowned it.
    path = models.TextField(blank=True)
    origin = models.TextField()
    thread = models.TextField(blank=True, default="")  # In a forum channel, the thread that it began.
    # Nothing is posted before this: a process is posting, or Discord asked for a wait, or it has failed.
    free_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    trouble = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"webhook {self.pk}"


class Post(models.Model):
    """A message for a campaign's Discord channel."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="posts")
    content = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"post {self.pk}"

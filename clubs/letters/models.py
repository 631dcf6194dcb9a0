from django.db import models
from django.utils import timezone

from core.accounts.models import NAME_LENGTH, Player
from core.engine.models import Game

LONGEST = 2000  # Characters.
# A thread is one of these two, or the number of the side at its other end.
ALL, ALLIES = -1, -2


class Letter(models.Model):
    """Its id counts other people's private letters, so pages show only its key."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="letters", db_index=False)
    key = models.CharField(max_length=32)
    author = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="letters")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    side = models.PositiveSmallIntegerField()
    thread = models.SmallIntegerField()
    # The other sides that got a private letter.
    to = models.JSONField(default=list)
    text = models.TextField()
    sent = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_letter_a_request")]
        indexes = [models.Index(fields=["game", "thread", "-id"], name="letters_by_thread")]


class Copy(models.Model):
    """One person's copy, made as a letter is sent. Nobody reads a private letter without one.

    Any player may read a letter to all, so its copies last only until they are read.
    """

    letter = models.ForeignKey(Letter, on_delete=models.CASCADE, related_name="copies")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="copies", db_index=False)
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    # The side that they read it for, and the thread that it is in from there.
    side = models.PositiveSmallIntegerField()
    thread = models.SmallIntegerField()
    unread = models.BooleanField(default=True)
    # When to mail them if it is still unread, and when that was done.
    mail_due = models.DateTimeField(null=True)
    mailed = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "game", "side", "thread"], name="copies_by_thread"),
            models.Index(
                fields=["player", "game", "side"], condition=models.Q(unread=True), name="unread_copies"
            ),
            models.Index(
                fields=["mail_due"], condition=models.Q(mail_due__isnull=False), name="copies_to_mail"
            ),
        ]

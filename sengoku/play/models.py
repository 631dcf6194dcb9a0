from django.db import models

from sengoku.accounts.models import NAME_LENGTH, Player, new_token


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    kind = models.CharField(max_length=20)
    format = models.PositiveSmallIntegerField()
    # Holds every player's secrets. Only sengoku.play.running reads it.
    state = models.JSONField()
    spectator_key = models.CharField(max_length=32, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)
    # The players roll dice of their own, and type them in.
    real_dice = models.BooleanField(default=False)
    # One player holds every seat, and the device is passed round.
    one_device = models.BooleanField(default=False)
    # On one device, the seat whose secrets may be shown now. With none, they are all covered.
    holder = models.PositiveSmallIntegerField(null=True, blank=True)
    abandoned_by = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Seat(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.PROTECT, related_name="seats")
    invitation_key = models.CharField(max_length=32, unique=True, default=new_token)
    # How often it has been vacated.
    tenure = models.PositiveIntegerField(default=0)
    computer = models.BooleanField(default=False)
    # For a seat that does not go by its player's name: the computer's, or one of two on one device.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number")]

    def __str__(self) -> str:
        return self.name or (self.player.name if self.player else "") or f"Player {self.number + 1}"

    @property
    def is_free(self) -> bool:
        return self.player_id is None and not self.computer

    @property
    def listener(self) -> int | str:
        """Whom its live signals are for. A former player's stream hears nothing of the next one's moves."""
        return f"{self.number}-{self.tenure}" if self.tenure else self.number


class LogEntry(models.Model):
    """An event as it happened. Entries are only ever added."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="log", db_index=False)
    chapter = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=40)
    seat = models.PositiveSmallIntegerField(null=True)
    text = models.TextField()
    dice = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["game", "chapter"], name="log_by_chapter")]

    def __str__(self) -> str:
        return self.text


class Receipt(models.Model):
    """A request that has had its effect, so that a repeat of it has none."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_effect_a_request")]

    def __str__(self) -> str:
        return self.key

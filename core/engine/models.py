from functools import cached_property
from typing import Any

from django.db import models

from core.accounts.models import NAME_LENGTH, Player, new_token
from core.engine.fair import commitment_to
from core.queries import Table, rows

DEPARTED_NAME = "A former player"


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    kind = models.CharField(max_length=20)
    format = models.PositiveSmallIntegerField()
    # Holds every player's secrets. Only `running` and `forgetting` read it.
    state = models.JSONField()
    spectator_key = models.CharField(max_length=32, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)
    # The players roll dice of their own, and type them in.
    real_dice = models.BooleanField(default=False)
    # One player holds every seat, and the device is passed round.
    one_device = models.BooleanField(default=False)
    # On one device, the seat whose secrets may be shown now. With none, they are all covered.
    holder = models.PositiveSmallIntegerField(null=True, blank=True)
    # Set for any game that has stopped short of its rules' own end, also one conceded or closed.
    abandoned_by = models.PositiveSmallIntegerField(null=True, blank=True)
    conceded = models.BooleanField(default=False, db_default=False)
    closed_because = models.TextField(blank=True, default="", db_default="")
    # The seat that has asked to abandon a game in which that takes both players.
    abandon_asked_by = models.PositiveSmallIntegerField(null=True, blank=True)
    # The server's, for dice that can be checked. It foretells every roll, so it is secret until revealed.
    seed = models.CharField(max_length=64, blank=True)
    seed_revealed = models.BooleanField(default=False)
    # The seeds that each restore retired, as `checking.Stretch` reads them. They are revealed with the last.
    earlier_seeds = models.JSONField(default=list, db_default=[], blank=True)
    # The seat that must now enter a real roll, or confirm one.
    roll_awaited_from = models.PositiveSmallIntegerField(null=True, blank=True)

    # True only of the object that `running.start` returns: nobody has been shown its commitment yet.
    just_started = False
    # In place of `state`: its text, if `storing` fetched the game, and its value, once `running` has that.
    state_text = ""
    loaded: Any = None

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    def refresh_from_db(self, *arguments: Any, **options: Any) -> None:
        vars(self).pop("seated", None)
        self.state_text, self.loaded = "", None
        super().refresh_from_db(*arguments, **options)

    @cached_property
    def seated(self) -> list["Seat"]:
        """Its seats in order, each with its player's name."""
        [(found,)] = rows(f"SELECT {SEATED} FROM (SELECT %s::text AS id) AS play_game", self.pk)
        return self.seats_from(found)

    def seats_from(self, found: list[list[Any]] | None) -> list["Seat"]:
        """Reads what SEATED gives."""
        seats = []
        for row in found or ():
            seats.append(seat := SEATS.read(row))
            seat.game = self
            if seat.player_id:
                seat.player = Player.from_db(seat._state.db, ["id", "name"], [seat.player_id, row[-1]])
        return seats

    @property
    def commitment(self) -> str:
        return self.seed and commitment_to(self.seed)

    @property
    def ending(self) -> str:
        """Why it stopped short, as a sentence. Empty if it goes on, or if one player just abandoned it."""
        if self.conceded and self.abandoned_by is not None:
            return f"{self.seated[self.abandoned_by]} conceded."
        return self.closed_because


class Seat(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.PROTECT, related_name="seats")
    invitation_key = models.CharField(max_length=32, unique=True, default=new_token)
    # How often it has been vacated.
    tenure = models.PositiveIntegerField(default=0)
    computer = models.BooleanField(default=False)
    # Its player has deleted themselves, and nobody may take it.
    departed = models.BooleanField(default=False, db_default=False)
    # Its player came by an invitation, and may be the wrong person.
    invited = models.BooleanField(default=False, db_default=False)
    # The name that it is played under, whatever its player is called later.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # What its player's browser added to the dice, and the first roll in which that had a part.
    seed = models.CharField(max_length=64, blank=True)
    seed_from_roll = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number")]

    def __str__(self) -> str:
        if self.departed:
            return DEPARTED_NAME
        return self.name or (self.player.name if self.player else "") or f"Player {self.number + 1}"

    @property
    def is_free(self) -> bool:
        return self.player_id is None and not self.computer and not self.departed

    @property
    def listener(self) -> int | str:
        """Whom its live signals are for. A former player's stream hears nothing of the next one's moves."""
        return f"{self.number}-{self.tenure}" if self.tenure else self.number


SEATS = Table(Seat)
# A game's seats as one value, so that they can come in its row.
SEATED = f"""(
    SELECT json_agg(json_build_array({SEATS.columns}, accounts_player.name) ORDER BY number)
    FROM play_seat LEFT JOIN accounts_player ON accounts_player.id = player_id WHERE game_id = play_game.id
)"""


class LogEntry(models.Model):
    """An event as it happened. Entries are only ever added."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="log", db_index=False)
    chapter = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=40)
    seat = models.PositiveSmallIntegerField(null=True)
    message = models.JSONField(null=True)
    text = models.TextField()
    dice = models.JSONField(default=list)
    # For each of the dice, the number of its Roll, where the game keeps them.
    rolls = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["game", "chapter"], name="log_by_chapter")]

    def __str__(self) -> str:
        return self.text


class Roll(models.Model):
    """One die, numbered from 1 in its game. Rolls are public, and only ever added."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="rolls", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    purpose = models.TextField()
    sides = models.PositiveIntegerField()
    face = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_roll_a_number")]

    def __str__(self) -> str:
        return f"{self.face} for {self.purpose}"


class WaitingRoll(models.Model):
    """The real dice that a game waits for, and the action that they will carry on."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="+")
    # Who acted, and how. It may be a secret. The action is JSON as text, which keeps the order of its keys.
    seat = models.PositiveSmallIntegerField()
    action_type = models.TextField()
    action = models.TextField()
    so_far = models.JSONField(default=list)
    number = models.PositiveIntegerField()
    roller = models.PositiveSmallIntegerField()
    purpose = models.TextField()
    sides = models.PositiveIntegerField()
    count = models.PositiveSmallIntegerField()
    # Faces that the other player has yet to confirm.
    entered = models.JSONField(default=list)
    rejections = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.purpose

    @property
    def asked(self) -> str:
        """Names the question, so that an answer to an earlier one is not taken for it."""
        return f"{self.number}-{self.rejections}-{'confirm' if self.entered else 'enter'}"


class SpentOffer(models.Model):
    """A form's nonce whose seed a game has taken. It outlives the game, so that no other takes it."""

    nonce = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.nonce


class OfferSalt(models.Model):
    """Goes into the seeds that forms offer. A restore forgets which offers were spent, so it changes this."""

    salt = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return "the salt of offered seeds"


class Receipt(models.Model):
    """A request that has had its effect, so that a repeat of it has none."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_effect_a_request")]

    def __str__(self) -> str:
        return self.key

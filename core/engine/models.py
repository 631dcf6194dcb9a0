from collections.abc import Sequence
from typing import Any

from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.models import NAME_LENGTH, Player, new_token
from core.engine.fair import commitment_to
from core.fields import MessageField
from core.text.messages import Message, listed

DEPARTED_NAME = gettext_lazy("A former player")


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    kind = models.CharField(max_length=20)
    format = models.PositiveSmallIntegerField()
    # Holds every side's secrets. Only `services` reads it. JSON as text is quicker to store than jsonb.
    state = models.TextField()
    spectator_key = models.CharField(max_length=32, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)
    # The players roll dice of their own, and type them in.
    real_dice = models.BooleanField(default=False)
    # One player holds every seat, and the device is passed round.
    one_device = models.BooleanField(default=False)
    # On one device, the side whose secrets may be shown now. With none, they are all covered.
    holder = models.PositiveSmallIntegerField(null=True, blank=True)
    # A side. Set for any game that has stopped short of its rules' own end, also one conceded or closed.
    abandoned_by = models.PositiveSmallIntegerField(null=True, blank=True)
    conceded = models.BooleanField(default=False, db_default=False)
    closed_because = MessageField(null=True, blank=True)
    # The side that has asked to abandon a game in which that takes both players.
    abandon_asked_by = models.PositiveSmallIntegerField(null=True, blank=True)
    # The server's, for dice that can be checked. It foretells every roll, so it is secret until revealed.
    seed = models.CharField(max_length=64, blank=True)
    seed_revealed = models.BooleanField(default=False)
    # The seeds that each restore retired, as `checking.Stretch` reads them. They are revealed with the last.
    earlier_seeds = models.JSONField(default=list, db_default=[], blank=True)
    # The side that must now enter a real roll, or confirm one.
    roll_awaited_from = models.PositiveSmallIntegerField(null=True, blank=True)

    # True only of the object that `services.start` returns: nobody has been shown its commitment yet.
    just_started = False
    # The stored state and its typed value, so that one request parses it once.
    parsed: tuple[Any, Any] = (None, None)
    # What its last action added to the log, so that the answer need not read it back.
    just_logged: Sequence["LogEntry"] = ()

    def refresh_from_db(self, *arguments: Any, **options: Any) -> None:
        if options.get("fields"):  # Deferred fields come in one query, and not in one each.
            options["fields"] = {*options["fields"], *self.get_deferred_fields()}
        self.forget_seats()
        vars(self).pop("roll_count", None)
        self.just_logged = ()
        super().refresh_from_db(*arguments, **options)

    def forget_seats(self) -> None:
        vars(self).pop("seated", None)

    @cached_property
    def seated(self) -> list["Seat"]:
        """The game's seats in order, with their players."""
        return list(self.seats.select_related("player"))

    @property
    def sides(self) -> list[list["Seat"]]:
        """The seats of each side."""
        count = max((seat.side + 1 for seat in self.seated), default=0)
        return [[seat for seat in self.seated if seat.side == side] for side in range(count)]

    def team(self, side: int) -> list["Seat"]:
        """The seats of a side in which somebody sits. The first is its captain's."""
        return [seat for seat in self.seated if seat.side == side and not seat.is_free]

    def spare_seats(self, side: int) -> list["Seat"]:
        """The seats of a side that wait for a player."""
        return [seat for seat in self.seated if seat.side == side and seat.is_spare]

    def side_name(self, side: int) -> str:
        taken = self.team(side) or self.sides[side][:1]
        return listed(taken) if taken[1:] else str(taken[0])

    @property
    def side_names(self) -> list[str]:
        return [self.side_name(side) for side in range(len(self.sides))]

    @cached_property
    def roll_count(self) -> int:
        """How many dice the game has rolled. `rolls.write_log` keeps it up."""
        return self.rolls.count()

    @property
    def commitment(self) -> str:
        return self.seed and commitment_to(self.seed)

    @property
    def ending(self) -> Message | None:
        """Why the game stopped short. None if it goes on, or if one player just abandoned it."""
        if self.conceded and self.abandoned_by is not None:
            return Message("engine.conceded", name=self.side_name(self.abandoned_by))
        because: Message | None = self.closed_because
        return because


class Seat(models.Model):
    """One person's place on a side. The seats of a side share its view, and each may act for it."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.PROTECT, related_name="seats")
    invitation_key = models.CharField(max_length=32, unique=True, default=new_token)
    # How often it has been vacated.
    tenure = models.PositiveIntegerField(default=0)
    computer = models.BooleanField(default=False)
    # Its player has deleted themselves, and nobody may take it.
    departed = models.BooleanField(default=False, db_default=False)
    # It is free, and its side wants nobody in it. It is kept for its number, and its side's seed.
    withdrawn = models.BooleanField(default=False, db_default=False)
    # Its player came by an invitation, and may be the wrong person.
    invited = models.BooleanField(default=False, db_default=False)
    # The name that it is played under, whatever its player is called later.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # On a side's first seat: what a browser of that side added to the dice, and from which roll on.
    seed = models.CharField(max_length=64, blank=True)
    seed_from_roll = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number")]

    def __str__(self) -> str:
        if self.departed:
            return str(DEPARTED_NAME)
        if self.computer:
            return _("The computer")
        return self.given_name or _("Player %(number)s") % {"number": self.number + 1}

    @property
    def no_name(self) -> str:
        """What `name` holds for a player who goes by none here, not even their usual one."""
        return f"Player {self.number + 1}"

    @property
    def given_name(self) -> str:
        name = self.name or (self.player.name if self.player else "")
        return "" if name == self.no_name else name

    @property
    def is_free(self) -> bool:
        return self.player_id is None and not self.computer and not self.departed

    @property
    def is_spare(self) -> bool:
        return self.is_free and not self.withdrawn

    @property
    def listener(self) -> int | str:
        """Whom its live signals are for. A former player's stream hears nothing of the next one's moves."""
        return f"{self.number}-{self.tenure}" if self.tenure else self.number


class OldInvitation(models.Model):
    """A key that a seat once had, so that its link can say what became of it."""

    key = models.CharField(primary_key=True, max_length=32)
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="old_invitations")
    side = models.PositiveSmallIntegerField()
    # A digest of the partner who left with the side's secrets, and so may not join another side.
    confidant = models.CharField(max_length=32, blank=True)
    retired = models.DateTimeField(auto_now_add=True)


class Draft(models.Model):
    """What a team has filled in of a move that it has not yet made. It is that side's secret."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="drafts", db_index=False)
    side = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=40)
    moment = models.TextField()
    # A digest of the form as it stood before the first edit.
    basis = models.CharField(max_length=32)
    # For each field's name, its values as they were posted.
    values = models.JSONField(default=dict)
    # Who edited it last.
    author = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "side", "move"], name="one_draft_a_move")]


class Rematch(models.Model):
    """The game that follows another. There is one at most, whoever asks and however often."""

    earlier = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="+")
    asked_by = models.PositiveSmallIntegerField()


class LogEntry(models.Model):
    """An event as it happened. Entries are only ever added."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="log", db_index=False)
    chapter = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=40)
    side = models.PositiveSmallIntegerField(null=True)
    # The only side that may read it, or null for everyone.
    audience = models.PositiveSmallIntegerField(null=True)
    message = MessageField(null=True)
    # Only for a line that was stored in English, by the first release. It is shown in place of the message.
    text = models.TextField(default="")
    dice = models.JSONField(default=list)
    # For each of the dice, the number of its Roll, where the game keeps them.
    rolls = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["game", "chapter"], name="log_by_chapter"),
            # Or the latest lines of an old game are sought through every newer game's.
            models.Index(fields=["game", "id"], name="log_in_order"),
        ]


class Roll(models.Model):
    """One die, numbered from 1 in its game. Rolls are public, and only ever added."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="rolls", db_index=False)
    number = models.PositiveIntegerField()
    roller = models.PositiveSmallIntegerField()
    purpose = MessageField()
    sides = models.PositiveIntegerField()
    face = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_roll_a_number")]


class WaitingRoll(models.Model):
    """The real dice that a game waits for, and the action that they will carry on."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="+")
    # Who acted, and how. It may be a secret. The action is JSON as text, which keeps the order of its keys.
    side = models.PositiveSmallIntegerField()
    action_name = models.TextField()
    action = models.TextField()
    # The dice that the action has had already, each a `rolls.RolledDie`.
    so_far = models.JSONField(default=list)
    number = models.PositiveIntegerField()
    roller = models.PositiveSmallIntegerField()
    purpose = MessageField()
    sides = models.PositiveIntegerField()
    count = models.PositiveSmallIntegerField()
    # Faces that the other player has yet to confirm.
    entered = models.JSONField(default=list)
    rejections = models.PositiveIntegerField(default=0)

    @property
    def asked(self) -> str:
        """Names the question, so that an answer to an earlier one is not taken for it."""
        return f"{self.number}-{self.rejections}-{'confirm' if self.entered else 'enter'}"


class SpentOffer(models.Model):
    """A form's nonce whose seed a game has taken. It outlives the game, so that no other takes it."""

    nonce = models.CharField(primary_key=True, max_length=64)


class OfferSalt(models.Model):
    """A salt for the seeds that forms offer. A restore changes it, having forgotten which were spent."""

    salt = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:  # Django's own would show the salt.
        return "the salt of offered seeds"


class Receipt(models.Model):
    """A request that has had its effect, so that a repeat of it has none."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_effect_a_request")]

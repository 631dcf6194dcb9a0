import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from core.fields import keys_to

NAME_LENGTH = 40

# With `player` and `guest`, before the guest's rows move. An app joins those that would clash.
merging = Signal()


def new_token() -> str:
    """Return 128 random bits, for a link or an id that must not be guessed."""
    return secrets.token_urlsafe(16)


class User(AbstractUser):
    """An account: a way to sign in as a player."""


class Player(models.Model):
    """A person who owns lists and holds seats. One with no account is a guest."""

    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.CASCADE)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # A guest's browsers hold this key and the carry-on link shows it, so a new key shuts out both.
    guest_key = models.CharField(max_length=32, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or _("Guest")

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @transaction.atomic
    def rename(self, name: str) -> None:
        """Change the name for games to come. Games so far keep the name that they were played under."""
        self._pin_seat_names()
        self.name = name
        self.save(update_fields=["name"])

    def shares_a_game_with(self, other: "Player") -> bool:
        return self.seats.filter(game__seats__player=other).exists()

    @transaction.atomic
    def take_over(self, guest: "Player") -> bool:
        """Make everything of a guest's this player's, and end the guest. Never if the two share a game."""
        # While they are locked, neither can take a seat.
        both = Player.objects.select_for_update().filter(pk__in=[self.pk, guest.pk]).order_by("pk")
        locked = {player.pk: player for player in both}
        if len(locked) < 2 or not locked[guest.pk].is_guest or self.shares_a_game_with(guest):
            return False
        guest._pin_seat_names()
        merging.send(Player, player=self, guest=guest)
        for key in keys_to(Player):
            key.model._base_manager.filter(**{key.name: guest}).update(**{key.name: self})
        if guest.name and not self.name:
            self.rename(guest.name)
        guest.delete()
        return True

    def _pin_seat_names(self) -> None:
        """A seat with no name of its own goes by its player's."""
        self.seats.filter(name="").update(name=self.name)


class Submission(models.Model):
    """A form's post that has had its effect, and the page that it led to."""

    key = models.CharField(primary_key=True, max_length=64)
    location = models.TextField()
    created = models.DateTimeField(auto_now_add=True, db_index=True)

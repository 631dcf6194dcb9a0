from collections.abc import Callable, Iterable

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from armies.models import LABEL, StoredCatalogue
from armies.rules.catalogue import Catalogue
from armies.rules.comparison import catalogue_changes
from armies.rules.phrases import Label
from core.accounts.models import Player, new_token
from core.text.messages import Message

# An app above this one may add a query for the share keys of a player's clubs' catalogues, foremost first.
CLUB_KEYS: list[Callable[[int], Iterable[str]]] = []


class ClubCatalogue(models.Model):
    """A line of versions with one keeper. Lists and games hold only a version, and so outlive it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    keeper = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="catalogues")
    newest = models.ForeignKey(StoredCatalogue, on_delete=models.PROTECT, related_name="+")
    # Empty while it is not shared.
    share_key = models.CharField(max_length=32, blank=True, db_index=True)
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-changed"]

    def get_absolute_url(self) -> str:
        return reverse("armies:catalogue", args=[self.id])

    @classmethod
    def known_to(cls, player_id: int) -> models.QuerySet["ClubCatalogue"]:
        """Returns those that a player keeps, and those whose link they or their club use, while it stands."""
        follows = Follower.objects.filter(club=OuterRef("pk"), player=player_id)
        known = Q(keeper=player_id) | Q(Exists(follows))
        for keys in CLUB_KEYS:
            known |= Q(share_key__in=keys(player_id))
        return cls.objects.filter(known).select_related("newest")

    @property
    def catalogue(self) -> Catalogue:
        return self.newest.catalogue

    @property
    def shared_path(self) -> str:
        return reverse("armies:shared_catalogue", args=[self.share_key])

    def publish(self, catalogue: Catalogue) -> None:
        """Makes this the newest version. The caller holds the row locked, if there is one yet."""
        changes = [] if self._state.adding else catalogue_changes(self.catalogue, catalogue)
        if not self._state.adding and catalogue.name != self.catalogue.name:
            changes.insert(0, Message("army.catalogue.named", name=catalogue.name))
        self.newest = StoredCatalogue.store(catalogue)
        self.save()
        stored = [LABEL.dump_python(change, mode="json") for change in changes]
        self.editions.create(number=catalogue.version, stored=self.newest, changes=stored)


class Edition(models.Model):
    """One numbered version of a club's catalogue."""

    club = models.ForeignKey(ClubCatalogue, on_delete=models.CASCADE, related_name="editions")
    number = models.PositiveIntegerField()
    stored = models.ForeignKey(StoredCatalogue, on_delete=models.PROTECT, related_name="+")
    # How it differs from the one before.
    changes = models.JSONField(default=list)
    saved = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_of_each_edition")]

    @property
    def change_labels(self) -> list[Label]:
        return [LABEL.validate_python(change) for change in self.changes]


class Follower(models.Model):
    """A player who has used a catalogue's link. Not unique: an account may take over a guest's twin row."""

    club = models.ForeignKey(ClubCatalogue, on_delete=models.CASCADE, related_name="followers")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

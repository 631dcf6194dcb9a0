from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from armies.rules.army import Army, highest_id
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.holdings import Holdings, Line
from armies.rules.phrases import Label
from armies.rules.repricing import PriceChange, price_changes
from armies.rules.restrictions import Summary
from core.accounts.models import Player, new_token
from core.engine.models import Game

EDIT_KEYS_KEPT = 100
ARMY = TypeAdapter(Army)
# A change is stored as a message. Earlier releases stored its English text.
LABEL = TypeAdapter[Label](Label)


class StoredCatalogue(models.Model):
    """One version of a catalogue. It is named by its content, so a row never changes."""

    id = models.CharField(primary_key=True, max_length=32)
    standard = models.BooleanField()
    content = models.JSONField()

    @classmethod
    def store(cls, catalogue: Catalogue) -> "StoredCatalogue":
        defaults = {
            "standard": catalogue == standard_catalogue(),
            "content": catalogue.model_dump(mode="json"),
        }
        return cls.objects.get_or_create(id=catalogue.fingerprint, defaults=defaults)[0]

    @cached_property
    def catalogue(self) -> Catalogue:
        if self.id == standard_catalogue().fingerprint:
            return standard_catalogue()
        return Catalogue.model_validate(self.content)


class SavedList(models.Model):
    """A list's choices, and the version of the catalogue that its owner last saw them priced by."""

    built_on = models.ForeignKey(StoredCatalogue, on_delete=models.PROTECT, related_name="+")
    format = models.PositiveSmallIntegerField(default=1)
    choices = models.JSONField()

    _parsed: tuple[object, Army] | None = None

    class Meta:
        abstract = True

    @property
    def army(self) -> Army:
        """The choices as a value, parsed again only when `choices` is assigned."""
        if self._parsed is None or self._parsed[0] is not self.choices:
            self._parsed = self.choices, ARMY.validate_python(self.choices)
        return self._parsed[1]

    @property
    def catalogue(self) -> Catalogue:
        """What the list is priced by today: the standard catalogue moves on, and a club's own does not."""
        return standard_catalogue() if self.built_on.standard else self.built_on.catalogue

    @property
    def summary(self) -> Summary:
        return Summary(self.army, self.catalogue)


class Readable(models.Manager["ArmyList"]):
    """The lists that their owner can open now: neither deleted nor covered."""

    def get_queryset(self) -> models.QuerySet["ArmyList"]:
        return super().get_queryset().filter(deleted=None).exclude(pk__in=Cover.down().values("army_list"))


class ArmyList(SavedList):
    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="lists")
    built_on = models.ForeignKey(StoredCatalogue, on_delete=models.PROTECT, related_name="lists")
    # Ids are never used again, so a stale page cannot mistake a new unit for one that was removed.
    last_id = models.PositiveIntegerField(default=0)
    # The keys of the latest edits, so that one sent twice has one effect.
    edit_keys = models.JSONField(default=list)
    changed = models.DateTimeField(auto_now=True)
    # Counts its changes, so that a page can tell whether the list is still as it was shown.
    revision = models.PositiveIntegerField(default=0)
    deleted = models.DateTimeField(null=True, blank=True)
    # Empty while the list is not shared.
    share_key = models.CharField(max_length=32, blank=True, db_index=True)
    share_stratagems = models.BooleanField(default=False)
    # The id of the game that it was built for, so that its pages can lead back there.
    for_game = models.CharField(max_length=32, blank=True, default="", db_default="")

    objects = Readable()
    with_deleted = models.Manager["ArmyList"]()

    class Meta:
        ordering = ["-changed"]

    def __str__(self) -> str:
        return self.army.name

    def get_absolute_url(self) -> str:
        return reverse("armies:edit", args=[self.id])

    @classmethod
    def create(
        cls, owner: Player, army: Army, catalogue: Catalogue | None = None, for_game: str = ""
    ) -> "ArmyList":
        built_on = StoredCatalogue.store(catalogue or standard_catalogue())
        army_list = cls(owner=owner, built_on=built_on, for_game=for_game)
        army_list.army = army
        army_list.save(force_insert=True)
        return army_list

    @property
    def army(self) -> Army:
        return super().army

    @army.setter
    def army(self, army: Army) -> None:
        self.choices = ARMY.dump_python(army, mode="json")
        self._parsed = self.choices, army
        self.last_id = max(self.last_id, highest_id(army))

    def add_edit_key(self, key: str) -> None:
        self.edit_keys = [*self.edit_keys, key][-EDIT_KEYS_KEPT:]

    @property
    def price_changes(self) -> tuple[PriceChange, ...]:
        """What costs more or less than when its owner last looked."""
        before, now = self.built_on.catalogue, self.catalogue
        return () if before is now else price_changes(self.army, before, now)


class Cover(models.Model):
    """A list in a game on one device. It opens only while the side that brought it holds the device."""

    army_list = models.ForeignKey(ArmyList, on_delete=models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+", db_index=False)
    side = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_cover_a_side")]

    @classmethod
    def down(cls) -> models.QuerySet["Cover"]:
        return cls.objects.filter(game__abandoned_by=None).exclude(game__holder=models.F("side"))


class Version(SavedList):
    """A list as it was before a change."""

    class Way(models.TextChoices):
        UNDO = "undo"
        REDO = "redo"

    army_list = models.ForeignKey(ArmyList, on_delete=models.CASCADE, related_name="versions")
    revision = models.PositiveIntegerField()
    saved = models.DateTimeField()
    # The change that came next, or with `undone` the one that was taken back.
    label = models.JSONField(default=str)
    undone = models.BooleanField(default=False)
    # The button that leads back to it, if one does.
    way = models.CharField(max_length=4, choices=Way, blank=True)
    # It stood for a while, or a large change followed, so it outlasts the small steps around it.
    lasting = models.BooleanField(default=False)

    class Meta:
        ordering = ["-revision"]
        constraints = [models.UniqueConstraint(fields=["army_list", "revision"], name="one_of_each_revision")]

    @property
    def number(self) -> int:
        return self.revision + 1

    @property
    def change(self) -> Label:
        return LABEL.validate_python(self.label)


class Collection(models.Model):
    """The figures that a player owns.

    A player may have several rows, since signing in brings a guest's along. The next save joins them.
    """

    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="collections")
    # Each is by the key of a line of `Holdings`. Earlier releases stored only `counts`, in whole units.
    counts = models.JSONField()
    painted = models.JSONField(default=dict, db_default={})
    sizes = models.JSONField(default=dict, db_default={})
    boxes = models.PositiveSmallIntegerField(default=0, db_default=0)

    @property
    def holdings(self) -> Holdings:
        lines = {
            key: Line(self.counts.get(key, 0), self.painted.get(key), self.sizes.get(key))
            for key in self.counts | self.sizes
        }
        return Holdings(lines, self.boxes)

    @holdings.setter
    def holdings(self, holdings: Holdings) -> None:
        lines, self.boxes = holdings.lines.items(), holdings.boxes
        self.counts = {key: line.owned for key, line in lines if line.owned}
        self.painted = {key: line.painted for key, line in lines if line.painted is not None}
        self.sizes = {key: line.size for key, line in lines if line.size}

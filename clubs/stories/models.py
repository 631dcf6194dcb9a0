from hashlib import sha256

from django.db import models
from django.urls import reverse

from clubs.models import Member
from core.accounts.models import new_token
from core.engine.models import Game

LONGEST_TEXT = 2000
PHOTOS_A_STORY, PHOTOS_A_CLUB = 6, 1000


def stamp_of(text: str) -> str:
    """Tells which wording a page showed."""
    return sha256(text.encode()).hexdigest()[:16]


class Story(models.Model):
    """One member's account of one battle. It goes with their membership."""

    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    author = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="stories")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="stories", db_index=False)
    # The turn, the battle in it, and the side for which the author fought.
    serial = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    city = models.TextField()
    is_raid = models.BooleanField()
    text = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created", "id"]
        indexes = [models.Index(fields=["game", "serial"], name="stories_by_turn")]


class Photo(models.Model):
    """Both sizes are WebP. They are in the database so that every process and every backup has them."""

    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    story = models.ForeignKey(Story, on_delete=models.CASCADE, related_name="photos", db_index=False)
    # Of the file as it came, so that one that is sent twice is kept once.
    digest = models.CharField(max_length=64)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    full = models.BinaryField()
    small = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created", "id"]
        constraints = [models.UniqueConstraint(fields=["story", "digest"], name="each_photo_once")]

    @property
    def url(self) -> str:
        return reverse("stories:photo", args=[self.pk])

    @property
    def small_url(self) -> str:
        return reverse("stories:small_photo", args=[self.pk])

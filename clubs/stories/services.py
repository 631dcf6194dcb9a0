"""Writes, reads and removes stories, within their quotas."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from clubs.models import Club, Member
from clubs.stories.models import PHOTOS_A_CLUB, PHOTOS_A_STORY, Photo, Story, stamp_of
from clubs.stories.photos import BadPhoto, name_of, read_photo
from core.engine import live
from core.engine.models import Game
from core.limits.responses import OverLimit, grouped


class ChangedElsewhere(Exception):
    """The text was changed on another page, after the one that is now sent was shown."""


@dataclass(frozen=True)
class Byline:
    """Who tells of which battle. See `Story` for the fields."""

    author: Member
    game: Game
    serial: int
    number: int
    side: int
    city: str
    is_raid: bool

    def story(self) -> Story | None:
        return self.author.stories.filter(game=self.game, serial=self.serial, number=self.number).first()


def stories_of(game_id: str) -> QuerySet[Story]:
    """A game's stories, with their authors, and their photos without the bytes."""
    photos = Prefetch("photos", Photo.objects.defer("full", "small"))
    return Story.objects.filter(game=game_id).select_related("author").prefetch_related(photos)


@transaction.atomic
def write(byline: Byline, text: str, shown: str | None = None) -> None:
    """`shown` is the stamp of the text that the author's page began with, if it is to be checked."""
    _lock(byline.author)
    story = byline.story()
    if story is None and text:
        story = Story.objects.create(**vars(byline), text=text)
    elif story is None or text == story.text or stamp_of(text) == shown:
        return
    elif shown is not None and story.text and stamp_of(story.text) != shown:
        raise ChangedElsewhere
    else:
        story.text = text
        story.save(update_fields=["text"])
    _changed(story)


def add_photos(byline: Byline, files: Sequence[UploadedFile]) -> list[str]:
    """Keeps each that it can, and returns a sentence for each that it cannot."""
    problems = []
    for file in files:
        try:
            _add_photo(byline, file)
        except BadPhoto as problem:
            problems.append(str(problem))
        except OverLimit as over:
            problems.append(_("%(name)s was left out. %(why)s") % {"name": name_of(file), "why": over.limit})
    return problems


def _add_photo(byline: Byline, file: UploadedFile) -> None:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    # Asked before the slow work, and again under the lock.
    if not _is_wanted(byline, file, digest.hexdigest()):
        return
    picture = read_photo(file)
    with transaction.atomic():
        _lock(byline.author)
        if _is_wanted(byline, file, digest.hexdigest()):
            story = byline.story() or Story.objects.create(**vars(byline))
            Photo.objects.create(story=story, digest=digest.hexdigest(), **vars(picture))
            _changed(story)


def _is_wanted(byline: Byline, file: UploadedFile, digest: str) -> bool:
    """False for a photo that the story has already. Refuses one for which there is no room."""
    story = byline.story()
    digests = list(story.photos.values_list("digest", flat=True)) if story else []
    if digest in digests:
        return False
    if len(digests) >= PHOTOS_A_STORY:
        refusal = _("%(name)s was left out: a story has room for %(most)s photos. Remove one first.")
        raise BadPhoto(refusal % {"name": name_of(file), "most": PHOTOS_A_STORY})
    if photos_left(byline.author) == 0:
        refusal = _("%(name)s was left out: the club has all its %(most)s photos. Remove an old one first.")
        raise BadPhoto(refusal % {"name": name_of(file), "most": grouped(PHOTOS_A_CLUB)})
    return True


def photos_left(member: Member) -> int:
    return max(0, PHOTOS_A_CLUB - Photo.objects.filter(story__author__club=member.club_id).count())


def may_remove(member: Member | None, story: Story) -> bool:
    return member is not None and (member.is_organiser or member.pk == story.author_id)


@transaction.atomic
def remove(story: Story, photo_id: str | None = None) -> None:
    """Removes one photo, or else the whole story."""
    _lock(story.author)
    if not (current := Story.objects.filter(pk=story.pk).first()):
        return
    if photo_id is None:
        current.text = ""
    photos = current.photos.only("pk")
    (photos if photo_id is None else photos.filter(pk=photo_id)).delete()
    _changed(current)


def _lock(author: Member) -> None:
    """The club, for its quota and against the author's leaving. Its campaigns can go on meanwhile."""
    list(Club.objects.select_for_update(no_key=True).filter(pk=author.club_id).values_list("pk"))
    if not Member.objects.filter(pk=author.pk).exists():
        raise Http404


def _changed(story: Story) -> None:
    """Drops a story of which nothing is left, and tells the pages that may show it."""
    listeners: list[live.Listener] = [seat.listener for seat in story.game.seated]
    live.signal(story.game_id, [*listeners, None] if story.author.club.is_open else listeners)
    if not story.text and not story.photos.exists():
        story.delete()

"""Clears idle guests who own nothing, and rows that have expired. Any number of processes may do so at once.

An idle guest's sessions are ended in one round, and the guest is deleted in a later one, once no request
that began before can still be running. One who comes back meanwhile, by cookie or link, has a new session.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from armies.models import ArmyList
from armies.rules.edits import new_army
from clubs import personal as clubs
from core.accounts.identity import GUEST_KEY
from core.accounts.models import Player
from core.engine.seeds import lapsed_offers
from core.fields import keys_to
from core.notices.models import ConfirmationRequest
from core.runtime import clock

IDLE = timedelta(days=30)
# Far longer than any request runs.
SETTLING = timedelta(hours=1)
BATCH = 200


class CacheEntry(models.Model):
    """A row of Django's database cache, which has no model of its own."""

    cache_key = models.CharField(primary_key=True, max_length=255)
    expires = models.DateTimeField()

    class Meta:
        apps = Apps()  # It belongs to no app, and so has no migration.
        app_label = "django_cache"
        db_table = str(settings.CACHES["default"]["LOCATION"])


def clear() -> None:
    clock.watch()
    now = timezone.now()
    if clock.steady_for(IDLE):
        clubs.clear(now)
        _clear_guests(now)
        _delete_unlocked(Session.objects.filter(expire_date__lt=now - SETTLING))
        _delete_unlocked(lapsed_offers())
    _delete_unlocked(ConfirmationRequest.objects.filter(at__lt=now - timedelta(days=1)))
    # Django waits until the table is full.
    _delete_unlocked(CacheEntry._default_manager.filter(expires__lt=now))


def _clear_guests(now: datetime) -> None:
    empty = _owning_nothing(Player.objects.filter(user=None, created__lt=now - IDLE))
    if not empty:
        return
    # Each day's first visit renews a session, so its expiry tells when it was last used.
    lifetime = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    sessions, gone = _sessions_by_guest(expiring_after=now - SETTLING), []
    for guest in empty:
        own = sessions.get(guest.guest_key, {})
        if not own:
            gone.append(guest.pk)
        elif max(own.values()) < now + lifetime - IDLE:
            # A request now under way renews its session, before this or after, and so keeps its guest.
            unused = Session.objects.filter(pk__in=own, expire_date__range=(now, max(own.values())))
            unused.update(expire_date=timezone.now())
    for start in range(0, len(gone), BATCH):
        _delete_guests(gone[start : start + BATCH], renewed_after=now + lifetime - SETTLING)


@transaction.atomic
def _delete_guests(ids: Collection[int], renewed_after: datetime) -> None:
    """Check each guest again under a lock, since a private link may have just let one back in."""
    claimed = Player.objects.filter(pk__in=ids, user=None).select_for_update(skip_locked=True)
    empty = _owning_nothing(Player.objects.filter(pk__in=list(claimed.values_list("pk", flat=True))))
    back = _sessions_by_guest(expiring_after=renewed_after)
    Player.objects.filter(pk__in=[guest.pk for guest in empty if guest.guest_key not in back]).delete()


def _owning_nothing(players: QuerySet[Player]) -> list[Player]:
    """Any row of any model keeps a player, but for a list that is still as "New list" made it."""
    for key in keys_to(Player):
        rows = key.model._base_manager.filter(**{key.name: OuterRef("pk")})
        if key.model is ArmyList:
            rows = rows.exclude(revision=0, share_key="", built_on__standard=True, records=None)
        players = players.exclude(Exists(rows))
    found = list(players)
    unedited = ArmyList.with_deleted.filter(owner__in=players).prefetch_related("built_on")
    keepers = {each.owner_id for each in unedited.iterator(BATCH) if not _is_blank(each)}
    return [player for player in found if player.pk not in keepers]


def _is_blank(army_list: ArmyList) -> bool:
    """An imported list, or a copy of a starter, is unedited too, but may well be in use."""
    army, catalogue = army_list.army, army_list.built_on.catalogue
    return army == new_army(army.faction, army.limit, catalogue)


def _sessions_by_guest(expiring_after: datetime) -> dict[str, dict[str, datetime]]:
    found: dict[str, dict[str, datetime]] = defaultdict(dict)
    for session in Session.objects.filter(expire_date__gt=expiring_after).iterator():
        if key := session.get_decoded().get(GUEST_KEY):
            found[key][session.pk] = session.expire_date
    return found


@transaction.atomic
def _delete_unlocked(rows: QuerySet[Any]) -> None:
    rows.filter(pk__in=rows.select_for_update(skip_locked=True).values("pk")).delete()

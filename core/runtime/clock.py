"""Notices when the machine's clock jumps, so that a wrong date signs nobody out and clears nothing.

A long break looks the same as a clock that runs ahead, and is treated alike.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.utils import timezone

# The cache is left out of backups, so a restore counts as a jump too.
READING = "clock"
# A club's laptop is off for a week at a time, and two servers' clocks differ a little.
LONGEST_GAP, LONGEST_STEP_BACK = timedelta(days=15), timedelta(minutes=10)


def watch() -> None:
    """Read the clock, and put right what a jump since the last reading has spoiled."""
    now = timezone.now()
    since = _steady_since(now)
    if since is None:
        Session.objects.update(expire_date=now + timedelta(seconds=settings.SESSION_COOKIE_AGE))
        if cache.has_key(READING):
            # Wrong passwords that were counted in the future would bar their account until then.
            cache.clear()
    cache.set(READING, (since or now, now), timeout=None)


def steady_for(span: timedelta) -> bool:
    """Return whether the clock has gone this long without a jump."""
    now = timezone.now()
    return now - (_steady_since(now) or now) >= span


def _steady_since(now: datetime) -> datetime | None:
    since, last = cache.get(READING, (None, now))
    return since if -LONGEST_STEP_BACK <= now - last <= LONGEST_GAP else None

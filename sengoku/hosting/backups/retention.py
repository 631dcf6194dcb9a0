"""Which of the routine backups are worth keeping."""

from collections.abc import Collection
from datetime import datetime, timedelta

ALL_KEPT_FOR = timedelta(days=1)
LATEST = 3
# How many days, weeks and months keep their last backup. Only those that have one are counted,
# so neither a long break nor a clock that runs ahead makes the others look old.
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 8, "%Y-%m": 12}


def expired(times: Collection[datetime], now: datetime) -> set[datetime]:
    """Return the backups that can go. One from the future stays, since today's clock may be wrong."""
    past = sorted(time for time in times if time <= now)
    kept = {*past[-LATEST:], *(time for time in past if now - time < ALL_KEPT_FOR)}
    for period, count in PERIODS.items():
        last_of_each = {f"{time:{period}}": time for time in past}
        kept.update(list(last_of_each.values())[-count:])
    return set(past) - kept

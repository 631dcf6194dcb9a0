"""Which of the routine backups are worth keeping."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

ALL_KEPT_FOR = timedelta(days=1)
LATEST = 3
# How many days, weeks and months keep their last backup. Only those that have one are counted,
# so neither a long break nor a clock that runs ahead makes the others look old.
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 8, "%Y-%m": 12}
# In bytes. Each backup has every photo, so a year of them could weigh 25 times the database.
BUDGET = 2 * 2**30


def expired(times: Collection[datetime], now: datetime) -> set[datetime]:
    """Return the backups that can go. One from the future stays, since today's clock may be wrong."""
    past = sorted(time for time in times if time <= now)
    kept = {*past[-LATEST:], *(time for time in past if now - time < ALL_KEPT_FOR)}
    for period, count in PERIODS.items():
        last_of_each = {f"{time:{period}}": time for time in past}
        kept.update(list(last_of_each.values())[-count:])
    return set(past) - kept


def over_budget(sizes: Mapping[datetime, int], now: datetime) -> set[datetime]:
    """Return those that must go for the rest to fit. The oldest and the latest few always stay."""
    kept = sorted(time for time in sizes if time <= now)
    past = set(kept)
    while sum(sizes[time] for time in kept) > BUDGET and len(kept) > LATEST + 1:
        # The one that leaves the least gap for its age.
        places = range(1, len(kept) - LATEST)
        del kept[min(places, key=lambda n: (kept[n + 1] - kept[n - 1]) / (now - kept[n]))]
    return past - set(kept)

"""Photos make backups heavy, so the routine ones have a budget."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from sengoku.hosting.backups import automatic, retention
from tests.sengoku.test_backup import host  # noqa: F401

NOW = datetime(2027, 2, 28, tzinfo=UTC)


def test_a_year_of_heavy_backups_fits_the_budget_and_still_spans_the_year():
    sizes = {}
    for day in range(400):
        now = NOW + timedelta(days=day)
        sizes[now] = retention.BUDGET // 9
        sizes = {time: sizes[time] for time in sizes.keys() - retention.expired(sizes, now)}
        sizes = {time: sizes[time] for time in sizes.keys() - retention.over_budget(sizes, now)}
    ages = sorted((now - time).days for time in sizes)
    assert len(ages) <= 9 and ages[:3] == [0, 1, 2] and ages[-1] > 300
    assert any(7 <= age <= 60 for age in ages)


def test_the_oldest_and_the_last_three_stay_whatever_they_weigh(host, monkeypatch):  # noqa: F811
    monkeypatch.setattr(retention, "BUDGET", 1)
    for day in range(5):
        monkeypatch.setattr(timezone, "now", lambda day=day: NOW + timedelta(days=day))
        automatic.daily()
    assert sorted((automatic.time_of(path) - NOW).days for path in automatic.folder().iterdir()) == [
        0,
        2,
        3,
        4,
    ]

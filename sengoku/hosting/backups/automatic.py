"""The backups that Sengoku takes unasked, in the data folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import Error
from django.utils import timezone

from core.runtime.host import data_folder, make_folder
from sengoku.hosting import schema
from sengoku.hosting.backups import archive, retention
from sengoku.hosting.backups.atomic_files import DRAFT
from sengoku.hosting.backups.saving import database_name, save
from sengoku.hosting.database import BACKED_UP

ROUTINE = ("daily", "at-stop")
# These are rare, and each may be the only way back, so they are never thinned.
BEFORE_A_CHANGE = ("before-migration", "before-restore")
STAMP = "%Y-%m-%dT%H%M%SZ"
# A file in the data folder that names the last one taken. After a wrong clock, their dates do not tell.
LAST = "last-backup"


def folder() -> Path:
    return data_folder() / "backups"


def daily() -> None:
    with schema.locked():
        now, last = timezone.now(), _read_pointer(LAST)
        # Not those from the future, or a clock that was once wrong would stop the backups.
        has_one = any(now - timedelta(days=1) < time_of(path) <= now for path in _taken("daily"))
        if not has_one or (last and last.name.startswith("before-restore")):
            _take_routine("daily")


def at_stop() -> None:
    with schema.locked():
        backup = _take_routine("at-stop")
    # For the day when the machine is upgraded, and no PostgreSQL is left that can read the database.
    if backup and settings.PRIVATE_DATABASE:
        _write_pointer(BACKED_UP, backup)


@contextmanager
def before(change: str) -> Iterator[None]:
    """Back up before a migration or a restore."""
    with schema.locked():
        backup, migrations = _take(f"before-{change}"), schema.applied_migrations()
        is_needed = True
        try:
            yield
            is_needed = change == "restore" or schema.applied_migrations() != migrations
        except Exception:
            # A server that is restarted each time it fails must not fill the disk.
            with suppress(Error):
                is_needed = schema.applied_migrations() != migrations
            raise
        finally:
            if backup and is_needed:
                _write_pointer(LAST, backup)
            elif backup:
                backup.unlink()


def complete_backup() -> Path | None:
    return _read_pointer(BACKED_UP)


def newest() -> Path | None:
    """Return the last backup taken that is still whole."""
    last = _read_pointer(LAST)
    found = sorted(
        _taken(*ROUTINE, *BEFORE_A_CHANGE), key=lambda path: (path == last, time_of(path)), reverse=True
    )
    return next(filter(archive.is_whole, found), None)


def time_of(backup: Path) -> datetime:
    return datetime.strptime("-".join(backup.stem.split("-")[-3:]), STAMP).replace(tzinfo=UTC)


def _take(occasion: str) -> Path | None:
    if not schema.holds_data():
        return None
    for draft in make_folder(folder()).glob(f".*{DRAFT}"):
        draft.unlink()
    time = timezone.now()
    # A machine with no battery for its clock may start at the same second every time.
    while (path := folder() / f"{occasion}-{time:{STAMP}}.zip").exists():
        time += timedelta(seconds=1)
    save(path)
    return path


def _take_routine(occasion: str) -> Path | None:
    if backup := _take(occasion):
        _write_pointer(LAST, backup)
        # Not those of another database that was once served with this data folder.
        ours = [
            path
            for path in _taken(*ROUTINE)
            if (manifest := archive.manifest_of(path)) and manifest.database == database_name()
        ]
        expired = retention.expired(set(map(time_of, ours)), time_of(backup))
        sizes = {time_of(path): path.stat().st_size for path in ours if time_of(path) not in expired}
        expired |= retention.over_budget(sizes, time_of(backup))
        for path in ours:
            if time_of(path) in expired:
                path.unlink()
    return backup


def _write_pointer(pointer: str, backup: Path) -> None:
    with suppress(OSError):  # Without the pointer, the backups' dates are used.
        (data_folder() / pointer).write_text(backup.name)


def _read_pointer(pointer: str) -> Path | None:
    with suppress(OSError):
        if (backup := folder() / (data_folder() / pointer).read_text()).is_file():
            return backup
    return None


def _taken(*occasions: str) -> list[Path]:
    stamp = "####-##-##T######Z".replace("#", "[0-9]")
    return [path for occasion in occasions for path in folder().glob(f"{occasion}-{stamp}.zip")]

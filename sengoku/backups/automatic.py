"""The backups that Sengoku takes of its private database unasked."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import Error
from django.utils import timezone

from sengoku import schema
from sengoku.backups.drafts import DRAFT
from sengoku.backups.saving import save
from sengoku.database import BACKED_UP
from sengoku.host import data_folder, make_folder

KEPT = {"daily": 7, "at-stop": 3, "before-migration": 3, "before-restore": 3}
STAMP = "%Y-%m-%dT%H%M%SZ"


def folder() -> Path:
    return data_folder() / "backups"


def daily() -> None:
    with schema.held_still():
        # Not those from the future, or a clock that was once wrong would stop the backups.
        since, until = _path("daily", -timedelta(days=1)), _path("daily")
        if not any(since < path <= until for path in _taken("daily")):
            with kept("daily"):
                pass


def at_stop() -> None:
    """For the day when the machine is upgraded, and no PostgreSQL is left that can read the database."""
    with kept("at-stop") as backup:
        if backup:
            (data_folder() / BACKED_UP).write_text(backup.name)


def holding_everything() -> Path | None:
    with suppress(OSError):
        if (backup := folder() / (data_folder() / BACKED_UP).read_text()).is_file():
            return backup
    return None


def newest() -> Path | None:
    return max((path for occasion in KEPT for path in _taken(occasion)), key=time_of, default=None)


def time_of(backup: Path) -> datetime:
    return datetime.strptime("-".join(backup.stem.split("-")[-3:]), STAMP).replace(tzinfo=UTC)


@contextmanager
def kept(occasion: str) -> Iterator[Path | None]:
    """Back up before the block. Old ones go only if it succeeds, so failing again and again loses none."""
    if not settings.PRIVATE_DATABASE or not schema.holds_data():
        yield None
        return
    with schema.held_still():
        for draft in make_folder(folder()).glob(f".*{DRAFT}"):
            draft.unlink()
        save(new := _path(occasion))
        migrations = schema.applied_migrations()
        try:
            yield new
        except Exception:
            # Nothing was changed, and a server that is restarted each time it fails must not fill the disk.
            with suppress(Error):
                if schema.applied_migrations() == migrations:
                    new.unlink()
            raise
        older = [path for path in _taken(occasion) if path < new]
        for path in older[: 1 - KEPT[occasion]]:
            path.unlink()


def _path(occasion: str, shift: timedelta = timedelta()) -> Path:
    return folder() / f"{occasion}-{timezone.now() + shift:{STAMP}}.zip"


def _taken(occasion: str) -> list[Path]:
    return sorted(folder().glob(f"{occasion}-????-??-??T??????Z.zip"))

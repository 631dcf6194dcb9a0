"""Detects that the server's disk, or its database's, is full."""

import errno
import logging
import shutil
import time
from contextlib import suppress

import psycopg

from core.runtime.host import data_folder

FULL = "The server's disk is full, so nothing new can be saved."
LEAST_ROOM = 20 * 2**20  # PostgreSQL stops when it cannot add 16 MB to its log.
# A disk that we cannot see, such as another machine's, counts as full for this long after it refuses a write.
ASSUMED_FULL_SECONDS = 120

log = logging.getLogger(__name__)


class Disk:
    def __init__(self) -> None:
        self.assumed_full_until = 0.0
        self.logged = False

    def is_full(self) -> bool:
        """Return whether the disk is full, and log each change in that."""
        full = _has_no_room() or time.monotonic() < self.assumed_full_until
        if full != self.logged:
            self.logged = full
            if full:
                log.error("%s Free some space for %s and the database.", FULL, data_folder())
            else:
                log.warning("The disk has room again.")
        return full

    def explains(self, error: BaseException | None) -> bool:
        """Return whether a full disk caused the error. If so, that has been logged."""
        if not _is_disk_full_error(error):
            return False
        if not _has_no_room():
            self.assumed_full_until = time.monotonic() + ASSUMED_FULL_SECONDS
        self.is_full()
        return True


disk = Disk()


def _is_disk_full_error(error: BaseException | None) -> bool:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return True
    if isinstance(error, psycopg.errors.DiskFull):
        return True
    return error is not None and _is_disk_full_error(error.__cause__ or error.__context__)


def _has_no_room() -> bool:
    # The private database may be linked to another disk.
    for folder in data_folder(), data_folder() / "postgres":
        with suppress(OSError):
            usage = shutil.disk_usage(folder)
            if usage.total and usage.free < LEAST_ROOM:
                return True
    return False

"""What a server knows of its disk, or its database's, being full."""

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
DOUBT_SECONDS = 120

log = logging.getLogger(__name__)


class Disk:
    def __init__(self) -> None:
        self.doubted_until = 0.0
        self.told = False

    def is_full(self) -> bool:
        """Tells the host when that begins, and when it ends."""
        full = _has_no_room() or time.monotonic() < self.doubted_until
        if full != self.told:
            self.told = full
            if full:
                log.error("%s Free some space for %s and the database.", FULL, data_folder())
            else:
                log.warning("The disk has room again.")
        return full

    def explains(self, error: BaseException | None) -> bool:
        """Whether the error comes of a full disk. If so, the host has been told."""
        if not _is_for_want_of_room(error):
            return False
        if not _has_no_room():
            self.doubted_until = time.monotonic() + DOUBT_SECONDS
        self.is_full()
        return True


disk = Disk()


def _is_for_want_of_room(error: BaseException | None) -> bool:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return True
    if isinstance(error, psycopg.errors.DiskFull):
        return True
    return error is not None and _is_for_want_of_room(error.__cause__ or error.__context__)


def _has_no_room() -> bool:
    # The private database may be linked to another disk.
    for folder in data_folder(), data_folder() / "postgres":
        with suppress(OSError):
            usage = shutil.disk_usage(folder)
            if usage.total and usage.free < LEAST_ROOM:
                return True
    return False

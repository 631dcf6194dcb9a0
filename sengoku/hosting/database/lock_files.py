"""Tells whether the process that a PostgreSQL lock file names is still that cluster's server.

After a power cut the number may be another program's, even another PostgreSQL's, and in a container
with no init a killed server stays a zombie. PostgreSQL itself trusts any process of that number.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

import psutil

LONGEST_FOLDER = 85  # A socket's whole path must fit in about 100 bytes.


def socket_folder(home: Path) -> Path:
    """Return where a private cluster keeps its socket, and the socket's lock file."""
    path = os.fsencode(home)
    if len(path) <= LONGEST_FOLDER and re.fullmatch(rb"[\w/. -]+", path):
        return home
    return Path("/tmp") / f"sengoku-{hashlib.sha256(path).hexdigest()[:16]}"


def server_of(lock: Path, data: Path) -> psutil.Process | None:
    """Return the lock's process only if it is known to serve `data`, and so may be signalled."""
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(_pid_in(lock.read_text(errors="replace")))
        if _serves(process, data):
            return process
    return None


def remove_if_stale(lock: Path, data: Path) -> None:
    """Remove a lock that names another program. In doubt, or if the process has gone, PostgreSQL judges.

    Its shared memory still keeps a new server off data that an old one is using.
    """
    with suppress(OSError, ValueError, psutil.Error):
        text = lock.read_text(errors="replace")
        # A power cut can also leave the file empty.
        if not text or not _serves(psutil.Process(_pid_in(text)), data):
            lock.unlink()


def _pid_in(text: str) -> int:
    return abs(int(text.partition("\n")[0]))


def _serves(process: psutil.Process, data: Path) -> bool:
    """Return whether the process serves `data`. Raise `psutil.Error` if that cannot be told."""
    is_postgres = process.name().startswith(("postgres", "postmaster"))
    if not is_postgres or process.status() == psutil.STATUS_ZOMBIE:
        return False
    try:
        return data.samefile(process.cwd())
    except psutil.AccessDenied:
        # Root in a container may not see another user's working folder, but may read its command line.
        if f'"{socket_folder(data.parent.resolve())}"' in process.cmdline():
            return True
        if process.uids().effective != data.stat().st_uid:
            return False
        raise

"""Work that a server does between requests."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.db import Error, InterfaceError, OperationalError, connection

from core.runtime.disk import disk
from core.runtime.host import HostError

# After this many seconds a stop leaves a chore behind. PostgreSQL rolls back what it had not finished.
LONGEST_STOP = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[], None]
    rest: float  # Seconds between rounds.


@contextmanager
def doing(chores: Sequence[Job]) -> Iterator[None]:
    """Each in a thread of its own, so that a slow mail server cannot hold up a deadline."""
    stop = threading.Event()
    threads = [
        threading.Thread(target=_repeat, args=(chore, stop), name=chore.name, daemon=True) for chore in chores
    ]
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        stop.set()
        until = time.monotonic() + LONGEST_STOP
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(max(until - time.monotonic(), 0))


def without_values(error: Exception) -> str:
    """A fault for the log, less its message, which may quote a sealed order or a webhook."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__)).rstrip()}"


def _repeat(chore: Job, stop: threading.Event) -> None:
    told = None
    while not stop.is_set():
        fault = _attempt(chore)
        if fault and fault != told and not stop.is_set():
            log.error("%s failed, and will be tried again: %s", chore.name, fault)
        told = fault
        stop.wait(chore.rest)


def _attempt(chore: Job) -> str | None:
    try:
        chore.work()
    except Exception as error:
        return _in_words(error)
    finally:
        with suppress(Error):
            connection.close()  # Back to the pool, which replaces a broken one.
    return None


def _in_words(error: Exception) -> str | None:
    """None for a full disk, which is told once, however much fails because of it."""
    if disk.explains(error):
        return None
    if isinstance(error, OperationalError | InterfaceError):
        return None if disk.is_full() else "the database does not answer."
    if isinstance(error, HostError):
        return None if disk.is_full() else str(error)
    return without_values(error)

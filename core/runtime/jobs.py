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

# After this many seconds a stop leaves a job behind. PostgreSQL rolls back what it had not finished.
LONGEST_STOP = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[], None]
    rest: float  # Seconds between rounds.


@contextmanager
def run_in_background(jobs: Sequence[Job]) -> Iterator[None]:
    """Run each job in a thread of its own, so that a slow mail server cannot hold up a deadline."""
    stop = threading.Event()
    threads = [threading.Thread(target=_repeat, args=(job, stop), name=job.name, daemon=True) for job in jobs]
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        stop.set()
        until = time.monotonic() + LONGEST_STOP
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(max(until - time.monotonic(), 0))


def describe_safely(error: Exception) -> str:
    """Describe an error for the log without its message, which may quote a sealed order or a webhook."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__)).rstrip()}"


def _repeat(job: Job, stop: threading.Event) -> None:
    logged = None
    while not stop.is_set():
        failure = _attempt(job)
        if failure and failure != logged and not stop.is_set():
            log.error("%s failed, and will be tried again: %s", job.name, failure)
        logged = failure
        stop.wait(job.rest)


def _attempt(job: Job) -> str | None:
    try:
        job.work()
    except Exception as error:
        return _describe(error)
    finally:
        with suppress(Error):
            connection.close()  # Back to the pool, which replaces a broken one.
    return None


def _describe(error: Exception) -> str | None:
    """Return None for a full disk, which is logged once, however much fails because of it."""
    if disk.explains(error):
        return None
    if isinstance(error, OperationalError | InterfaceError):
        return None if disk.is_full() else "the database does not answer."
    if isinstance(error, HostError):
        return None if disk.is_full() else str(error)
    return describe_safely(error)

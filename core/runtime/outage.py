"""Records that the database is away. The live stream's connection is the first to find out."""

import threading

from django.db import InterfaceError, OperationalError, connection

# Seconds that a request waits for a connection meanwhile. With the usual wait, requests would pile up.
SHORT_WAIT = 0.05

away = threading.Event()


def is_outage(error: BaseException | None) -> bool:
    """Return whether the database gave no answer, lost the connection (class 08) or is stopping (57P)."""
    code = getattr(getattr(error, "__cause__", None), "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) and (
        not code or code.startswith(("08", "57P"))
    )


def begin() -> None:
    away.set()
    connection.pool.timeout = SHORT_WAIT  # type: ignore[attr-defined]


def end() -> None:
    pool = connection.pool  # type: ignore[attr-defined]
    # Or each dead connection in the pool would cost a request.
    if not pool.closed:
        pool.check()
    pool.timeout = connection.settings_dict["OPTIONS"]["pool"]["timeout"]
    away.clear()

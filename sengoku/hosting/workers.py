"""Further processes that answer on the server's socket. The first alone runs the background jobs."""

import multiprocessing
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connections

from core.live import stream
from sengoku.hosting.server import Server

LONGEST_STOP = 10  # Seconds.


@contextmanager
def more_workers(count: int, server: Server, listener: socket.socket) -> Iterator[None]:
    """Enter it before any thread is started, since it forks."""
    connections["default"].close_pool()  # type: ignore[attr-defined]
    workers = [
        multiprocessing.get_context("fork").Process(target=_work, args=(server, listener), daemon=True)
        for _ in range(count)
    ]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(LONGEST_STOP)
            worker.kill()


def _work(server: Server, listener: socket.socket) -> None:
    stream.log.disabled = True  # The first process tells of an outage.
    threading.Thread(target=_follow_parent, daemon=True).start()
    server.run(sockets=[listener])


def _follow_parent() -> None:
    """If the first process is killed, a worker must not keep the port from the next."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)

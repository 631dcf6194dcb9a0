"""Server-sent events, fed by the process's one LISTEN connection."""

import asyncio
import logging
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection

from core.live.topics import CHANNEL, topic_in
from core.runtime import outage

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

HEARTBEAT_SECONDS = 15  # Each wait is from 9 to 18. A page that hears nothing for 20 begins to poll.
RETRY_SECONDS = 0.5
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
CHANGED = b"retry: 2000\ndata: changed\n\n"
HEARTBEAT = b"event: heartbeat\ndata:\n\n"

log = logging.getLogger(__name__)


class Streams:
    def __init__(self) -> None:
        # By topic: how to wake each stream, and the name that its page goes by, if any.
        self.waiting: defaultdict[str, dict[asyncio.Event, str]] = defaultdict(dict)
        self.listener: asyncio.Task[None] | None = None
        self.tried = asyncio.Event()
        self.closed = False

    async def open(self) -> None:
        """Wait for the first try at listening, or a stream that came sooner would signal twice."""
        self.listener = asyncio.create_task(self._listen())
        self.listener.add_done_callback(lambda _: self.tried.set())
        await self.tried.wait()

    async def serve(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        topic = topic_in(scope["path"])
        if topic is None or scope["method"] != "GET":
            await send({"type": "http.response.start", "status": 404, "headers": []})
            await send({"type": "http.response.body"})
            return
        wake = asyncio.Event()
        wake.set()  # Missed signals are not replayed, so every connection begins with one.
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: wake.set())
        self.waiting[topic][wake] = scope["query_string"].decode("latin-1")[:50]
        try:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            while not self.closed:
                # At random, or all the streams that came back after a restart would beat at once.
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS * random.uniform(0.6, 1.2)):
                        await wake.wait()
                if gone.done() or self.closed:
                    break
                body = CHANGED if wake.is_set() else HEARTBEAT
                wake.clear()
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            gone.cancel()
            del self.waiting[topic][wake]
            if not self.waiting[topic]:
                del self.waiting[topic]

    async def close(self) -> None:
        self.closed = True
        self._wake(*self.waiting)
        if self.listener:
            self.listener.cancel()
            await asyncio.wait([self.listener], timeout=2)

    async def _listen(self) -> None:
        parameters: dict[str, Any] = connection.get_connection_params()
        del parameters["cursor_factory"]  # Django's is for blocking connections.
        while not self.closed:
            try:
                async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as database:
                    await database.execute(f"LISTEN {CHANNEL}")
                    if outage.away.is_set():
                        await asyncio.to_thread(outage.end)
                        log.warning("The database is back.")
                    self._wake(*self.waiting)
                    self.tried.set()
                    async for notice in database.notifies():
                        topic, _, sender = notice.payload.rpartition(" ")
                        self._wake(topic, skip=sender)
            except psycopg.Error as error:
                if not outage.away.is_set():
                    outage.begin()
                    log.warning("The database is away: %s", str(error).partition("\n")[0])
                self.tried.set()
                await asyncio.sleep(RETRY_SECONDS)

    def _wake(self, *topics: str, skip: str = "") -> None:
        for topic in topics:
            for wake, page in self.waiting.get(topic, {}).items():
                if not skip or page != skip:
                    wake.set()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass

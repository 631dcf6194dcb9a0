"""The web server: live streams go to their own handler, and all else to Django."""

import socket
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from core.limits import connections
from core.limits.addresses import behind_proxies, client_network
from core.limits.capacity import Capacity
from core.limits.responses import OverLimit
from core.live.stream import Streams
from core.live.topics import LIVE_PREFIX
from sengoku import wsgi
from sengoku.hosting.buffering import RequestBuffer
from sengoku.hosting.environment import THREADS

# For each of the players who may share an address, and in all. A page that is refused one polls instead.
STREAMS_EACH, MOST_STREAMS = 50, 5000
TICKS_A_SECOND = 10  # uvicorn's.


class Server(uvicorn.Server):
    def __init__(self) -> None:
        self.streams = Streams()
        self.open_streams = Capacity(
            _("%(amount)s live pages open"), STREAMS_EACH * settings.PLAYERS_PER_ADDRESS, MOST_STREAMS
        )
        self.buffer = RequestBuffer()
        # With no bound on the queue, a client that does not read its answer holds no thread.
        self.django = WSGIMiddleware(wsgi.application(), THREADS, send_queue_size=0)
        super().__init__(
            uvicorn.Config(
                behind_proxies(self.route),
                http=connections.Connection,
                h11_max_incomplete_event_size=connections.LARGEST_HEAD,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,  # Some paths are secret links.
                proxy_headers=False,  # Its own would trust loopback unasked.
                server_header=False,
                timeout_keep_alive=connections.IDLE_SECONDS,
                timeout_graceful_shutdown=5,
            )
        )

    async def route(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            connections.check_head(scope)
            if scope["path"].startswith(LIVE_PREFIX):
                await self._stream(scope, receive, send)
            else:
                await self.buffer.forward(self.django, scope, receive, send)
        except OverLimit as refusal:
            await refusal.answer(scope, send)

    async def _stream(self, scope: Any, receive: Any, send: Any) -> None:
        self.open_streams.take(address := client_network(scope), 1)
        try:
            await self.streams.serve(scope, receive, send)
        finally:
            self.open_streams.release(address, 1)

    async def on_tick(self, counter: int) -> bool:
        if counter % (connections.IDLE_SECONDS * TICKS_A_SECOND) == 0:
            connections.drop_idle(self.server_state.connections)
        return await super().on_tick(counter)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        connections.allow_open_files()
        await self.streams.open()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.streams.close()
        await super().shutdown(sockets)

"""The web server: live streams go to their own handler, and all else to Django."""

import socket
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings

from core.limits import heads
from core.limits.addresses import address_in, behind_proxies
from core.limits.refusals import OverLimit
from core.limits.room import Room
from core.live.stream import Streams
from core.live.topics import LIVE_PREFIX
from sengoku import wsgi
from sengoku.hosting.bodies import Bodies
from sengoku.hosting.environment import THREADS

# For each of the players who may share an address, and in all. A page that is refused one polls instead.
STREAMS_EACH, MOST_STREAMS = 50, 5000
TICKS_A_SECOND = 10  # uvicorn's.


class Server(uvicorn.Server):
    def __init__(self) -> None:
        self.streams = Streams()
        self.open_streams = Room("live pages open", STREAMS_EACH * settings.PLAYERS_PER_ADDRESS, MOST_STREAMS)
        self.bodies = Bodies()
        # With no bound on the queue, a client that does not read its answer holds no thread.
        self.django = WSGIMiddleware(wsgi.application(), THREADS, send_queue_size=0)
        super().__init__(
            uvicorn.Config(
                behind_proxies(self.route),
                http=heads.Connection,
                h11_max_incomplete_event_size=heads.LARGEST_HEAD,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,  # Some paths are secret links.
                proxy_headers=False,  # Its own would trust loopback unasked.
                server_header=False,
                timeout_keep_alive=heads.IDLE_SECONDS,
                timeout_graceful_shutdown=5,
            )
        )

    async def route(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            heads.check_head(scope)
            if scope["path"].startswith(LIVE_PREFIX):
                await self._stream(scope, receive, send)
            else:
                await self.bodies.pass_whole(self.django, scope, receive, send)
        except OverLimit as refusal:
            await refusal.answer(scope, send)

    async def _stream(self, scope: Any, receive: Any, send: Any) -> None:
        self.open_streams.take(address := address_in(scope), 1)
        try:
            await self.streams.serve(scope, receive, send)
        finally:
            self.open_streams.give_back(address, 1)

    async def on_tick(self, counter: int) -> bool:
        if counter % (heads.IDLE_SECONDS * TICKS_A_SECOND) == 0:
            heads.drop_idle(self.server_state.connections)
        return await super().on_tick(counter)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        heads.allow_open_files()
        await self.streams.open()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.streams.close()
        await super().shutdown(sockets)

"""The real server in a thread, since pytest-django's live_server cannot serve the stream."""

import asyncio
import os
import random
import socket
import threading

from sengoku.hosting.server import Server


class LaggingServer(Server):
    """Holds back each answer's head and body for up to `lag` seconds, to show a test that does not wait."""

    lag = float(os.environ.get("LAG", 0))

    holding = False

    def hold_back_one_post(self):
        """The next post has its effect, but its answer never comes."""
        self.holding, self.held_back = True, threading.Event()

    async def route(self, scope, receive, send):
        if self.holding and scope.get("method") == "POST":
            self.holding = False
            await super().route(scope, receive, asyncio.Queue().put)
            self.held_back.set()
            while (await receive())["type"] != "http.disconnect":
                pass
            return

        async def send_late(message):
            if message["type"] == "http.response.start" or message.get("body"):
                await asyncio.sleep(self.lag * random.uniform(0.5, 1))
            await send(message)

        await super().route(scope, receive, send_late if self.lag else send)


class Site:
    def __init__(self):
        self.port = 0

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.server = LaggingServer()
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()

    def stop(self):
        self.server.should_exit = True
        self.thread.join()
        self.server.django.executor.shutdown()

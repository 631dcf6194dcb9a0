"""How much of a process's time one address may take on the routes in `settings.SLOW_ROUTES`.

It is counted in memory, since each process has its own time to give.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from core.limits.addresses import network_of
from core.limits.responses import OverLimit

SECONDS_EACH = 1.0  # In a minute, for each of the players who may share an address.


class CpuTimeMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.lock = threading.Lock()
        self.taken: defaultdict[str, float] = defaultdict(float)
        self.minute_ends = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if working := vars(request).get("_working"):
            address, since = working
            with self.lock:
                self.taken[address] += time.thread_time() - since
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not request.resolver_match or request.resolver_match.view_name not in settings.SLOW_ROUTES:
            return None
        address, now = network_of(request.META.get("REMOTE_ADDR", "")), time.monotonic()
        with self.lock:
            if now >= self.minute_ends:
                self.taken.clear()
                self.minute_ends = now + 60
            taken, wait = self.taken[address], self.minute_ends - now
        if taken >= (most := SECONDS_EACH * settings.PLAYERS_PER_ADDRESS):
            limit = _(
                "One network may have %(seconds)g seconds of the server's time a minute "
                "for reading, checking, filling and exporting."
            )
            return OverLimit(429, limit % {"seconds": most}, wait).response(request.path)
        vars(request)["_working"] = address, time.thread_time()
        return None

"""Takes in a request's whole body before Django is given a thread for it.

Otherwise a few phones that lose their signal in mid-post would hold every thread, and a form
that was cut short would be acted on.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.limits.addresses import client_network
from core.limits.capacity import Capacity
from core.limits.responses import OverLimit
from core.runtime.disk import disk

MB = 2**20
# Far above any view's own limit, so that it is the view that explains a wrongly chosen file.
LARGEST_BODY = 64 * MB
LONGEST_WAIT = 120  # Seconds, for the whole of it.
# This much of a body stays in memory and needs no room, so that moves get through a flood of uploads.
CHUNK = 2**16


class RequestBuffer:
    def __init__(self) -> None:
        self.capacity = Capacity(
            gettext_lazy("%(amount)s MB of uploads under way"), 2 * LARGEST_BODY, 8 * LARGEST_BODY, unit=MB
        )

    async def forward(
        self, application: Callable[..., Awaitable[None]], scope: Any, receive: Any, send: Any
    ) -> None:
        _check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
        address, size, held, more = client_network(scope), 0, 0, True
        deadline = asyncio.get_running_loop().time() + LONGEST_WAIT
        try:
            with SpooledTemporaryFile(CHUNK) as body:
                while more:
                    message = await _receive_by(deadline, receive)
                    if message["type"] == "http.disconnect":
                        return
                    part, more = message.get("body", b""), message.get("more_body", False)
                    _check_size(size := size + len(part))
                    if size > CHUNK:
                        self.capacity.take(address, size - held)
                        held = size
                    _write(part, body)
                body.seek(0)

                async def replay() -> dict[str, Any]:
                    return {"type": "http.request", "body": body.read(CHUNK), "more_body": body.tell() < size}

                # Django reads as much as this header says, and a body sent in chunks has none.
                headers = [header for header in scope["headers"] if header[0] != b"content-length"]
                await application(
                    scope | {"headers": [*headers, (b"content-length", b"%d" % size)]}, replay, send
                )
        finally:
            if held:
                self.capacity.release(address, held)


async def _receive_by(deadline: float, receive: Any) -> Any:
    try:
        async with asyncio.timeout_at(deadline):
            return await receive()
    except TimeoutError:
        raise OverLimit(
            408, _("A request has %(seconds)s seconds to arrive.") % {"seconds": LONGEST_WAIT}
        ) from None


def _write(part: bytes, body: "SpooledTemporaryFile[bytes]") -> None:
    try:
        body.write(part)
        body.flush()
    except OSError as error:
        if not disk.explains(error):
            raise
        with suppress(OSError):
            body.close()  # It tries once more to write what it holds.
        raise OverLimit(
            507, _("Tell whoever hosts the site, and send it again once there is room.")
        ) from None


def _check_size(size: int) -> None:
    if size > LARGEST_BODY:
        raise OverLimit(413, _("A request may be %(size)g MB at most.") % {"size": LARGEST_BODY / MB})

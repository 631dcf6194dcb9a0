"""Where a request comes from."""

import ipaddress
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

Application = Callable[[Any, Any, Any], Awaitable[None]]
LOOPBACK_ORIGINS = (b"http://127.0.0.1", b"http://localhost", b"http://[::1]")


def network_of(address: str) -> str:
    """Return what an address is counted as. An IPv6 subscriber has a whole /64 to choose from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def client_network(scope: Any) -> str:
    return network_of(scope["client"][0]) if scope.get("client") else ""


def behind_proxies(application: Application) -> Application:
    """Read X-Forwarded-For and X-Forwarded-Proto from trusted proxies. Nothing else reads them."""
    if settings.TRUSTED_PROXIES:
        application = ProxyHeadersMiddleware(application, settings.TRUSTED_PROXIES)
    if not settings.SECURE_SSL_REDIRECT:
        return application

    async def over_https(scope: Any, receive: Any, send: Any) -> None:
        # The host has said that the proxy speaks HTTPS. Waiting to hear it from the proxy too
        # would redirect for ever behind one that is not trusted, or does not say.
        await application(scope | {"scheme": "https", "headers": _own_origin(scope)}, receive, send)

    return over_https


def _own_origin(scope: Any) -> list[tuple[bytes, bytes]]:
    """The host's own browser may come straight to the loopback address, and its forms are the site's."""
    headers = dict(scope["headers"])
    origin = headers.get(b"origin", b"")
    if origin == b"http://" + headers.get(b"host", b"") and origin.rpartition(b":")[0] in LOOPBACK_ORIGINS:
        ours = settings.PUBLIC_URL.encode()
        return [(name, ours if name == b"origin" else value) for name, value in scope["headers"]]
    return list(scope["headers"])

"""The answer to a request that meets a limit: our page for a browser, and JSON for a program."""

import math
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

TITLES = {
    408: "That took too long to arrive",
    413: "That is too large",
    414: "That address is too long",
    429: "Too many for now",
    431: "Your browser sent too much",
    503: "The server is busy",
    507: "The server's disk is full",
}
# A refusal may be made before Django's middleware, which adds these to any other page.
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class OverLimit(Exception):
    def __init__(self, status: int, limit: str, wait: float = 0) -> None:
        super().__init__(limit)
        self.status, self.limit, self.wait = status, limit, math.ceil(wait)

    def response(self, path: str = "") -> HttpResponse:
        headers = HEADERS | ({"Retry-After": str(self.wait)} if self.wait else {})
        if path.startswith("/api/"):
            return JsonResponse({"error": self.limit}, status=self.status, headers=headers)
        # Without the request, which may be unreadable, and without the database.
        context = {"title": TITLES[self.status], "limit": self.limit, "minutes": math.ceil(self.wait / 60)}
        return HttpResponse(render_to_string("ui/limit.html", context), status=self.status, headers=headers)

    async def answer(self, scope: Any, send: Any) -> None:
        response = self.response(scope["path"])
        await send({"type": "http.response.start", "status": self.status, "headers": _headers(response)})
        await send({"type": "http.response.body", "body": response.content})

    def as_http(self) -> bytes:
        """For a request that could not be parsed, and so has no `send`."""
        response = self.response()
        lines = [f"HTTP/1.1 {self.status} {HTTPStatus(self.status).phrase}".encode(), b"connection: close"]
        return b"\r\n".join([*lines, *map(b": ".join, _headers(response)), b"", response.content])


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's handler400, which is where its own limits on size end up."""
    limits: dict[type, str] = {
        RequestDataTooBig: f"A form may hold {in_megabytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)} of text.",
        TooManyFieldsSent: f"A request may have {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields.",
        TooManyFilesSent: f"A form may carry {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files.",
    }
    if limit := limits.get(type(exception)):
        return OverLimit(413, limit).response(request.path)
    page = render_to_string("400.html", {"unknown_host": isinstance(exception, DisallowedHost)})
    return HttpResponse(page, status=400)


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """allauth's handler429. It says neither which limit was met nor until when, but all run for a minute."""
    route = request.resolver_match.url_name if request.resolver_match else None
    limits: dict[str | None, str] = {
        "account_signup": f"One network may try to sign up {settings.SIGN_UPS_A_MINUTE:,} times a minute.",
        "account_login": f"One network may try to sign in {settings.SIGN_INS_A_MINUTE:,} times a minute.",
    }
    return OverLimit(
        429, limits.get(route, "A password may be tried only a few times a minute."), 60
    ).response()


def in_megabytes(size: int) -> str:
    return f"{size / 2**20:g} MB"


def _headers(response: HttpResponse) -> list[tuple[bytes, bytes]]:
    response["Content-Length"] = len(response.content)
    return [(name.lower().encode(), value.encode()) for name, value in response.items()]

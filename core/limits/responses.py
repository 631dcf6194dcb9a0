"""The answer to a request that meets a limit: our page for a browser, and JSON for a program."""

import math
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

TITLES = {
    408: gettext_lazy("That took too long to arrive"),
    413: gettext_lazy("That is too large"),
    414: gettext_lazy("That address is too long"),
    429: gettext_lazy("Too many for now"),
    431: gettext_lazy("Your browser sent too much"),
    503: gettext_lazy("The server is busy"),
    507: gettext_lazy("The server's disk is full"),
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
        """Return the raw response, for a request that could not be parsed and so has no `send`."""
        response = self.response()
        lines = [f"HTTP/1.1 {self.status} {HTTPStatus(self.status).phrase}".encode(), b"connection: close"]
        return b"\r\n".join([*lines, *map(b": ".join, _headers(response)), b"", response.content])


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Serve as Django's handler400, which is where its own limits on size end up."""
    sizes = {
        "size": f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g}",
        "fields": grouped(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS),
        "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    limits: dict[type, str] = {
        RequestDataTooBig: _("A form may hold %(size)s MB of text."),
        TooManyFieldsSent: _("A request may have %(fields)s fields."),
        TooManyFilesSent: _("A form may carry %(files)s files."),
    }
    if limit := limits.get(type(exception)):
        return OverLimit(413, limit % sizes).response(request.path)
    page = render_to_string("400.html", {"unknown_host": isinstance(exception, DisallowedHost)})
    return HttpResponse(page, status=400)


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """Serve as allauth's handler429, which is not told the limit or its end. All of them run for a minute."""
    match request.resolver_match and request.resolver_match.url_name:
        case "account_signup":
            limit = _("One network may try to sign up %(limit)s times a minute.")
            limit %= {"limit": grouped(settings.SIGN_UPS_A_MINUTE)}
        case "account_login":
            limit = _("One network may try to sign in %(limit)s times a minute.")
            limit %= {"limit": grouped(settings.SIGN_INS_A_MINUTE)}
        case _:
            limit = _("A password may be tried only a few times a minute.")
    return OverLimit(429, limit, 60).response()


def grouped(number: int) -> str:
    return number_format(number, force_grouping=True)


def _headers(response: HttpResponse) -> list[tuple[bytes, bytes]]:
    response["Content-Length"] = len(response.content)
    return [(name.lower().encode(), value.encode()) for name, value in response.items()]

"""The answer to a request that failed. None of these pages needs the database."""

import logging
import sys
from contextlib import suppress

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from sengoku.database import outage
from sengoku.guards import refusals

RETRY_SECONDS = 5

log = logging.getLogger(__name__)


def server_error(request: HttpRequest) -> HttpResponse:
    return _try_again(request) if _is_outage(sys.exception()) else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when a session cannot be saved, whatever the reason."""
    return _try_again(request) if _is_outage(exception) else refusals.bad_request(request, exception)


def _is_outage(error: BaseException | None) -> bool:
    return error is not None and (outage.is_outage(error) or _is_outage(error.__context__))


def _try_again(request: HttpRequest) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"error": "The database is away. Try again in a moment."}, status=503)
    else:
        context = {"posted": request.method == "POST", "fields": _to_send_again(request)}
        response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    # An outage is told once, and not with a traceback for each request.
    response._has_been_logged = True  # type: ignore[attr-defined]
    if not outage.away.is_set():
        log.warning("A request got no answer from the database.")
    return response


def _to_send_again(request: HttpRequest) -> list[tuple[str, str]]:
    """The form as it came. No CSRF token is added, so another site's post stays a forgery.

    A file cannot be written into a page and a password should not be: the browser must resend those.
    """
    with suppress(BadRequest, SuspiciousOperation, MultiPartParserError):
        if not request.FILES and not any("password" in name for name in request.POST):
            return [(name, value) for name, values in request.POST.lists() for value in values]
    return []

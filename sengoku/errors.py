"""The pages for a request that failed. None of them needs the database."""

import logging
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from core.limits import responses
from core.runtime import outage
from core.runtime.disk import FULL, disk
from core.ui.forms import fields_to_resend

RETRY_SECONDS = 5

log = logging.getLogger(__name__)


def server_error(request: HttpRequest) -> HttpResponse:
    return _try_again(request) if _is_temporary(sys.exception()) else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when a session cannot be saved, whatever the reason."""
    return _try_again(request) if _is_temporary(exception) else responses.bad_request(request, exception)


def _is_temporary(error: BaseException | None) -> bool:
    if error is None:
        return False
    return disk.explains(error) or outage.is_outage(error) or _is_temporary(error.__context__)


def _try_again(request: HttpRequest) -> HttpResponse:
    response: HttpResponse
    full = disk.is_full()
    if request.path.startswith("/api/"):
        reason = FULL if full else "The database is away. Try again in a moment."
        response = JsonResponse({"error": reason}, status=503)
    else:
        context = {"posted": request.method == "POST", "fields": fields_to_resend(request), "full": full}
        response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = RETRY_SECONDS
    if full:
        response["Sengoku-Disk"] = "full"  # For scripts, which word their own notice.
    add_never_cache_headers(response)
    # The cause is told once, and not with a traceback for each request.
    response._has_been_logged = True  # type: ignore[attr-defined]
    if not full and not outage.away.is_set():
        log.warning("A request got no answer from the database.")
    return response

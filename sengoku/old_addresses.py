"""Addresses from when pregames and battles had a tab each. They are in bookmarks, chats and records."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django_htmx.http import HttpResponseClientRedirect

from core.ui.fragments import is_fragment

# The first that fits is used.
MOVED = {
    "/battles/decks/": "/decks/",
    "/battles/new/": "/games/new/battle/",
    "/battles/": "/games/",
    "/pregames/": "/games/",
}


def moved(path: str) -> str | None:
    for old, new in MOVED.items():
        if f"{path}/".startswith(old):
            return new + path[len(old) :]
    return None


def old_addresses_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Sends a browser on, and answers anything else in place: a redirect would lose a post or a copy."""

    def answer(request: HttpRequest) -> HttpResponse:
        if path := moved(request.path_info):
            request.path = request.path_info = path
            if request.method == "GET" and is_fragment(request):
                # The open page has an earlier release's styles and scripts.
                return HttpResponseClientRedirect(request.get_full_path())
            if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
                return HttpResponsePermanentRedirect(request.get_full_path())
        return get_response(request)

    return answer

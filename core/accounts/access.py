"""Every view is closed to strangers unless it is marked `open_to_all`."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.backends.db import SessionStore
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from core.accounts import guest_cookie
from core.accounts.identity import find_player, is_meant_for_another, remember_guest

# Django's own mark, which allauth's sign-in views already carry.
open_to_all = login_not_required


class AccessMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL refuses to so much as compare text that holds a NUL.
        if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
            request.session = SessionStore()
        if "\0" in request.path:
            raise Http404
        response = self.get_response(request)
        if response.status_code < 500:  # The database may be what failed.
            remember_guest(request)
            guest_cookie.write(request, response)
        # So that a page's scripts can hold on to what was typed until its player is back.
        if response.status_code == 404 and find_player(request) is None:
            response["Sengoku-Signed-Out"] = "yes"
        # Django has no handler405, and would leave a browser on a blank page.
        if response.status_code == 405 and not response.content:
            response.content = render_to_string("405.html", {"opened": request.method == "GET"})
        # No page is kept by a browser or a proxy unless its view says so.
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        # Not by robots.txt, which would hide this header from a search engine, and shut out calendars.
        match = request.resolver_match
        if response.status_code != 200 or not match or match.captured_kwargs:  # type: ignore[attr-defined]
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        # The same answer whether or not the thing exists, so that a stranger learns nothing.
        if getattr(view, "login_required", True) and find_player(request) is None:
            raise Http404
        # A view that is exempt from CSRF may want the body unread.
        if not getattr(view, "csrf_exempt", False) and is_meant_for_another(request):
            messages.info(request, _("That page was for somebody who is no longer signed in here."))
            return redirect("home")
        return None

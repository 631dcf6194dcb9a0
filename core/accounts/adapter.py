from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from core.accounts import identity
from core.accounts.models import User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("you")

    def login(self, request: HttpRequest, user: User) -> None:
        """Open pages go on working, unless they were drawn for somebody else."""
        before, token = identity.find_player(request), request.META.get("CSRF_COOKIE")
        identity.remember_guest(request)
        super().login(request, user)
        request.session.pop(identity.GUEST_KEY, None)
        identity.forget_player(request)
        if token and before in (None, identity.find_player(request)):
            request.META["CSRF_COOKIE"] = token

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        if options["signup"] or not identity.guest_to_merge(request):
            return response
        return redirect(reverse("merge_guest", query={"next": response["Location"]}))

    def logout(self, request: HttpRequest) -> None:
        identity.end_session(request)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Such as ?next=http://[
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth counts wrong passwords for each Host header, which on a LAN is whatever the guesser likes.
        return str(credentials.get("username", "")).lower()

"""The cookie that names a browser's own guest. It outlasts sessions, so no sign-in can strand them.

A stranger gets it with their first form, as the promise of a key. The guest that the form makes takes that
key, and so is found again even if the answer to the form is lost.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

NAME = "sengoku_guest"
# Marks a key that no guest has had yet. One that was revoked must never be given to another.
PROMISED = "new."


def key(request: HttpRequest) -> str:
    return _value(request).removeprefix(PROMISED)


def promised_key(request: HttpRequest) -> str:
    return key(request) if _value(request).startswith(PROMISED) else ""


def keep(request: HttpRequest, key: str) -> None:
    """Have the response set the cookie to the key, or delete it if that is empty."""
    vars(request)[NAME] = key


def write(request: HttpRequest, response: HttpResponse) -> None:
    if value := vars(request).get(NAME):
        response.set_signed_cookie(
            NAME,
            value,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif value == "":
        response.delete_cookie(NAME, samesite="Lax")


def _value(request: HttpRequest) -> str:
    value: str | None = vars(request).get(NAME)
    return (request.get_signed_cookie(NAME, "") or "") if value is None else value

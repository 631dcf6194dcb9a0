"""Functions and filters for this app's templates."""

from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.html import format_html
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from core.accounts import identity
from core.accounts.models import Player
from core.ui.forms import fields_to_resend
from core.ui.jinja import render_part, template_filter, template_global


@template_filter
def must_sign_in(request: HttpRequest) -> bool:
    """A stranger at a closed view, or one whose form was drawn before they were signed out."""
    if request.method == "POST" and hasattr(request, "user") and identity.was_signed_out(request):
        return True
    view = request.resolver_match and request.resolver_match.func
    return bool(view and getattr(view, "login_required", True) and identity.find_player(request) is None)


@template_filter
def was_for_one_player(request: HttpRequest) -> bool:
    """Such as the second tap on Delete, which must not be told that nothing was changed."""
    return identity.MEANT_FOR in dict(fields_to_resend(request))


@template_filter
def is_guest(request: HttpRequest) -> bool:
    player = identity.find_player(request) if hasattr(request, "user") else None
    return player is not None and player.is_guest


@template_filter
def tell_signed_out(request: object) -> bool:
    """An error page may have no request, or one that has not reached the sessions."""
    if isinstance(request, HttpRequest) and hasattr(request, "user") and identity.was_signed_out(request):
        identity.note_told(request)
        return True
    return False


@template_filter
def belongings(player: Player) -> str:
    counts = {"list": player.lists.count(), "game": player.seats.values("game").distinct().count()}
    return " and ".join(f"{n} {what}{pluralize(n)}" for what, n in counts.items() if n) or "no lists or games"


@template_global
@pass_context
def for_this_player_only(context: Context) -> str:
    number = identity.player_number(context["request"])
    return format_html('<input type="hidden" name="{}" value="{}">', identity.MEANT_FOR, number)


@template_global
@pass_context
def send_again(context: Context) -> Markup:
    """Gets a fresh CSRF token, so it is only for a form that the browser says came from this site."""
    request = context["request"]
    ours = (settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}")
    fields = fields_to_resend(request) if request.headers.get("Origin", "none") in ours else []
    return render_part(
        "accounts/send_again.html",
        {
            "fields": [field for field in fields if field[0] != "csrfmiddlewaretoken"],
            "player": fields and identity.find_player(request),
        }
        | {"csrf_input": context["csrf_input"], "request": context["request"]},
    )

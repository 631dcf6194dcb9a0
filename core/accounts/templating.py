from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from jinja2 import pass_context
from jinja2.runtime import Context

from core.accounts import identity
from core.accounts.models import Player
from core.text.messages import listed
from core.ui.forms import fields_to_resend
from core.ui.jinja import template_filter, template_global


@template_filter
def must_sign_in(request: HttpRequest) -> bool:
    """Return whether a stranger is at a closed view, or sent a form from before they were signed out."""
    if request.method == "POST" and hasattr(request, "user") and identity.was_signed_out(request):
        return True
    view = request.resolver_match and request.resolver_match.func
    return bool(view and getattr(view, "login_required", True) and identity.find_player(request) is None)


@template_filter
def was_for_one_player(request: HttpRequest) -> bool:
    """Return whether the form named its player, as Delete does. Its first tap may have had its effect."""
    return identity.MEANT_FOR in dict(fields_to_resend(request))


@template_filter
def visitor(request: HttpRequest) -> Player | None:
    """An error page's request may not have reached the sessions."""
    return identity.find_player(request) if hasattr(request, "user") else None


@template_filter
def tell_signed_out(request: object) -> bool:
    """Return whether the browser was signed out from elsewhere, and note that it has now been told."""
    if isinstance(request, HttpRequest) and hasattr(request, "user") and identity.was_signed_out(request):
        identity.note_told(request)
        return True
    return False


@template_filter
def belongings(player: Player) -> str:
    lists, games = player.lists.count(), player.seats.values("game").distinct().count()
    owned = [
        lists and ngettext("%(count)s list", "%(count)s lists", lists) % {"count": lists},
        games and ngettext("%(count)s game", "%(count)s games", games) % {"count": games},
    ]
    return listed(filter(None, owned)) or _("no lists or games")


@template_global
@pass_context
def for_this_player_only(context: Context) -> str:
    number = identity.player_number(context["request"])
    return format_html('<input type="hidden" name="{}" value="{}">', identity.MEANT_FOR, number)


@template_filter
def own_site_fields(request: HttpRequest) -> list[tuple[str, str]]:
    """Return what was posted, if the browser says that it came from this site. It gets a fresh CSRF token."""
    ours = (settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}")
    fields = fields_to_resend(request) if request.headers.get("Origin", "none") in ours else []
    return [field for field in fields if field[0] != "csrfmiddlewaretoken"]

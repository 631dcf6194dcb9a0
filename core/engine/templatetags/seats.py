from typing import Any

from django import template
from django.urls import reverse

from core.accounts.identity import find_player
from core.engine.freeing import freeable

register = template.Library()


@register.inclusion_tag("engine/free_seats.html", takes_context=True)
def free_seats(context: Any) -> dict[str, Any]:
    """For a game's page, whose app has a route named `invitation`."""
    request = context.request
    route = f"{request.resolver_match.namespace}:invitation"
    seats = freeable(context["game"], find_player(request))
    return {"seats": [(seat, reverse(route, args=[seat.invitation_key])) for seat in seats]}

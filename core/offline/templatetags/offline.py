"""How a page asks to be kept. Every template has these without loading them."""

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from core.offline import device

register = template.Library()


@register.filter
def wants_copy(request: object) -> bool:
    """Whether the page is being drawn to be kept. An error page may have no request."""
    return isinstance(request, HttpRequest) and device.wants_copy(request)


@register.filter
def can_keep(request: object) -> bool:
    return isinstance(request, HttpRequest) and device.can_keep(request)


@register.simple_tag(takes_context=True)
def keep_offline(context: template.Context, copy: str, secret_copy: str, title: str, page: str = "") -> str:
    """Has the device keep the read-only page at `copy`, to show in place of it and of `page`.

    `secret_copy`, if any, is `copy` with a query that adds the player's secrets. It is kept only on request.
    """
    if wants_copy(context.get("request")):
        return ""
    return format_html(
        '<span id="keep-offline" hidden data-url="{}" data-secret-url="{}"'
        ' data-name="{}" data-page="{}"></span>',
        copy,
        secret_copy,
        title,
        page,
    )


@register.simple_tag(takes_context=True)
def offline_switch(context: template.Context, secrets: str) -> str:
    """Says that the page is kept, and offers to keep its `secrets`, such as "stratagems", too."""
    if wants_copy(context.get("request")):
        return ""
    return render_to_string("offline/switch.html", {"secrets": secrets})

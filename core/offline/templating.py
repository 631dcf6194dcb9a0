"""Functions and filters for this app's templates."""

from django.http import HttpRequest
from django.utils.html import format_html
from jinja2 import pass_context
from jinja2.runtime import Context

from core.offline import device
from core.ui.jinja import render_part, template_filter, template_global


@template_filter
def wants_copy(request: object) -> bool:
    """Whether the page is being drawn to be kept. An error page may have no request."""
    return isinstance(request, HttpRequest) and device.wants_copy(request)


@template_filter
def can_keep(request: object) -> bool:
    return isinstance(request, HttpRequest) and device.can_keep(request)


@template_global
@pass_context
def keep_offline(context: Context, copy: str, secret_copy: str, title: str, page: str = "") -> str:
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


@template_global
@pass_context
def offline_switch(context: Context, secrets: str) -> str:
    """Says that the page is kept, and offers to keep its `secrets`, such as "stratagems", too."""
    if wants_copy(context.get("request")):
        return ""
    return render_part("offline/switch.html", {"secrets": secrets})

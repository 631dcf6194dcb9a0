from django.http import HttpRequest

from core.offline import device
from core.ui.jinja import template_filter


@template_filter
def wants_copy(request: object) -> bool:
    """Return whether the page is being drawn to be kept. An error page may have no request."""
    return isinstance(request, HttpRequest) and device.wants_copy(request)


@template_filter
def can_keep(request: object) -> bool:
    return isinstance(request, HttpRequest) and device.can_keep(request)

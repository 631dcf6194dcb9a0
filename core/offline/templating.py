from typing import Any

from django.http import HttpRequest
from jinja2 import pass_context

from core.offline import device
from core.ui.jinja import template_filter, template_global


@template_filter
def wants_copy(request: object) -> bool:
    """Return whether the page is being drawn to be kept. An error page may have no request."""
    return isinstance(request, HttpRequest) and device.wants_copy(request)


@template_filter
def can_keep(request: object) -> bool:
    return isinstance(request, HttpRequest) and device.can_keep(request)


@template_global  # TRANSITIONAL
@pass_context
def keep_offline(context: Any, *arguments: Any, **options: Any) -> Any:
    macros = context.environment.get_template("offline/macros.html").make_module(context.get_all())
    return macros.keep_offline(*arguments, **options)


@template_global  # TRANSITIONAL
@pass_context
def offline_switch(context: Any, secrets: str) -> Any:
    macros = context.environment.get_template("offline/macros.html").make_module(context.get_all())
    return macros.offline_switch(f"Keep my {secrets} on this device too")

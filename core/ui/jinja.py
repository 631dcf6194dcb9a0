"""The Jinja2 environment. An app adds functions and filters to it in its `templating.py`."""

from collections.abc import Callable, MutableMapping
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.template import defaultfilters
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import autodiscover_modules
from django.utils.text import slugify
from jinja2 import ChainableUndefined, Environment
from markupsafe import Markup

from core.text.messages import listed

Function = TypeVar("Function", bound=Callable[..., Any])

_globals: dict[str, Any] = {
    "get_language": translation.get_language,
    "get_messages": get_messages,
    "now": timezone.now,
    "static": static,
}
_filters: dict[str, Any] = {
    "capfirst": defaultfilters.capfirst,
    "floatformat": defaultfilters.floatformat,
    "linebreaksbr": defaultfilters.linebreaksbr,
    "listed": listed,
    "slugify": slugify,
    "truncatechars": defaultfilters.truncatechars,
    "urlencode": defaultfilters.urlencode,
}


def template_global(function: Function) -> Function:
    _globals[function.__name__] = function
    return function


def template_filter(function: Function) -> Function:
    _filters[function.__name__] = function
    return function


@template_global
def url(route: str, *parts: object) -> str:
    return reverse(route, args=parts)


@template_filter
def date(moment: datetime, format: str) -> str:
    return defaultfilters.date(timezone.localtime(moment) if isinstance(moment, datetime) else moment, format)


@template_filter
def translated(text: str) -> str:
    """For prose from a data file. Unlike `_`, it takes the text for text, not HTML."""
    return text and translation.gettext(text)


def _gettext(html: str, /, **values: object) -> Markup:
    """Looks each text up once in a language. A long list asks for the same words thousands of times."""
    words = _translated(translation.get_language(), html)
    return words % values if "%" in words else words


@lru_cache(maxsize=10_000)
def _translated(language: str, html: str) -> Markup:
    return Markup(translation.gettext(html))


def csrf(request: HttpRequest) -> dict[str, Any]:
    """One token for all of a page's forms. Django's is masked afresh for each, by 32 calls to the kernel."""
    return {"csrf_input": SimpleLazyObject(lambda: csrf_input(request))}


class FixedGlobals(Environment):
    """Gives each template a plain dict. Jinja's ChainMap is walked key by key on every import and include."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    autodiscover_modules("templating")
    options |= {"undefined": ChainableUndefined, "extensions": ["jinja2.ext.i18n"]}
    made = FixedGlobals(lstrip_blocks=True, **options)
    made.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    made.policies["ext.i18n.trimmed"] = True
    made.globals |= _globals | {"_": _gettext, "gettext": _gettext}
    made.filters |= _filters
    return made

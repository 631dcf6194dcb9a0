"""Functions and filters for this app's templates."""

from functools import lru_cache
from urllib.parse import urlencode

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from jinja2 import pass_context
from jinja2.runtime import Context

from core.ui import glossary
from core.ui.jinja import template_filter, template_global


@template_filter
@lru_cache(maxsize=1024)
def explained(text: str) -> str:
    """Plain text, with each glossary term in it made a button that explains it."""
    parts = glossary.pattern().split(text)
    html: str = escape(parts[0])
    for spelling, after in zip(parts[1::2], parts[2::2], strict=True):
        term, rest = _term(spelling), after.lstrip(".,;:!?)”")
        # A line may break after any button, which would strand its full stop.
        if stop := after.removesuffix(rest):
            term = format_html('<span class="unbroken">{}{}</span>', term, stop)
        html += term + escape(rest)
    return mark_safe(html)


def _term(spelling: str) -> str:
    return format_html(
        '<button type="button" class="term" popovertarget="term-{}">{}</button>',
        glossary.by_spelling()[spelling.lower()].id,
        spelling,
    )


@template_global
def glossary_terms() -> tuple[glossary.Term, ...]:
    return glossary.terms()


@template_filter
def section(request: object) -> str:
    """The tab of the masthead that a page is under. An error page may have no request."""
    first = request.path.split("/")[1] if isinstance(request, HttpRequest) else ""
    return "battles" if first in ("sonae", "banzai") else first[:20]


@template_global
@lru_cache(maxsize=256)
def ruling_link(number: str) -> str:
    """A link to one of our rulings, such as R14."""
    return format_html(
        '<a class="ruling" href="{0}#{1}" title="Our ruling {1}">{1}</a>', reverse("rules"), number
    )


@template_global
@lru_cache(maxsize=256)  # It takes longer than all the rest of a page.
def qr_code(url: str) -> str:
    svg = segno.make_qr(url).svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff")
    return mark_safe(svg.replace("<svg ", '<svg role="img" aria-label="QR code of the link" ', 1))


@template_global
@pass_context
def querystring(context: Context, **changes: object) -> str:
    """This page's query, with those parameters set, or dropped if None."""
    query = context["request"].GET.dict() | changes
    return "?" + urlencode({name: value for name, value in query.items() if value is not None})

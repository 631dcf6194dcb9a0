"""Tags and filters that every template has without loading them."""

from functools import lru_cache

import segno
from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from core.ui import glossary

register = template.Library()


@register.filter
@lru_cache(maxsize=1024)
def explained(text: str) -> SafeString:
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


@register.simple_tag
def glossary_terms() -> tuple[glossary.Term, ...]:
    return glossary.terms()


@register.filter
def section(request: object) -> str:
    """The tab of the masthead that a page is under. An error page may have no request."""
    first = request.path.split("/")[1] if isinstance(request, HttpRequest) else ""
    return "battles" if first in ("sonae", "banzai") else first[:20]


@register.simple_tag
@lru_cache(maxsize=256)
def ruling(number: str) -> SafeString:
    """A link to one of our rulings, such as R14."""
    return format_html(
        '<a class="ruling" href="{0}#{1}" title="Our ruling {1}">{1}</a>', reverse("rules"), number
    )


@register.simple_tag
@lru_cache(maxsize=256)  # It takes longer than all the rest of a page.
def qr_code(url: str) -> SafeString:
    svg = segno.make_qr(url).svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff")
    return mark_safe(svg.replace("<svg ", '<svg role="img" aria-label="QR code of the link" ', 1))

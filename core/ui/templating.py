"""Functions and filters that any page may use."""

from functools import lru_cache
from urllib.parse import urlencode

import segno
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from core.text.chances import chance
from core.ui import glossary
from core.ui.jinja import template_filter, template_global

TERM = Markup('<button type="button" class="term" popovertarget="term-%s">%s</button>')

template_filter(chance)


@template_filter
def explained(text: object) -> str:
    """Plain text, with each glossary term in it made a button that explains it."""
    parts = glossary.pattern().split(str(text))
    html = escape(parts[0])
    for spelling, after in zip(parts[1::2], parts[2::2], strict=True):
        term = TERM % (glossary.by_spelling()[spelling.lower()].id, spelling)
        rest = after.lstrip(".,;:!?)”")
        # A line may break after any button, which would strand its full stop.
        if stop := after.removesuffix(rest):
            term = Markup('<span class="unbroken">{}{}</span>').format(term, stop)
        html += term + rest
    return html


@template_filter
def section(request: object) -> str:
    """The tab of the masthead that a page is under. An error page may have no request."""
    return request.path.split("/")[1] if isinstance(request, HttpRequest) else ""


@template_global
def ruling_link(number: str) -> str:
    """A link to one of our rulings, such as R14."""
    title = _("Our ruling %(number)s") % {"number": number}
    return Markup('<a class="ruling" href="/rules/#%s" title="%s">%s</a>') % (number, title, number)


@template_global
def why(*numbers: str) -> str:
    """The one link from a step to the rulings behind it. engine/why.js shows them without leaving a game."""
    link = Markup(' <a class="why" href="/rules/#%s" data-rulings="%s">%s</a>')
    return link % (numbers[0], " ".join(numbers), _("Why?"))


@template_global
def qr_code(url: str) -> str:
    named = format_html('<svg role="img" aria-label="{}" ', _("QR code of the link"))
    return mark_safe(_qr_svg(url).replace("<svg ", named, 1))


@lru_cache(maxsize=256)  # Encoding one takes longer than all the rest of a page.
def _qr_svg(url: str) -> str:
    return segno.make_qr(url).svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff")


@template_global
@pass_context
def querystring(context: Context, **changes: object) -> str:
    """This page's query, with those parameters set, or dropped if None."""
    query = context["request"].GET.dict() | changes
    return "?" + urlencode({name: value for name, value in query.items() if value is not None})
